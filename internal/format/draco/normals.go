package draco

import "math/bits"

// octahedron is the square grid on which normals are stored. Its value is the distance from the middle to a side.
// The diamond between the sides' middles is the half towards +X, and the other half is folded out into the corners.
type octahedron int32

func abs[T int32 | int64](x T) T { return max(x, -x) }

func (d *decoder) restoreNormals(a *attribute, method int8) {
	side := d.int32()
	d.int32() // The middle, which follows from the side.
	length := bits.Len32(uint32(side))
	if side%2 == 0 || length < 2 || length > 30 {
		d.fail(corrupt("attribute %d has normals on a grid of %d", a.id, side))
		return
	}
	grid := octahedron(1<<(length-1) - 1)
	values := a.integers
	if method == byDifference {
		var s, t int32
		for i := 0; i < len(values); i += 2 {
			s, t = grid.correct(s, t, values[i], values[i+1])
			values[i], values[i+1] = s, t
		}
		return
	}
	flipped := d.readFlags()
	if !d.hasWork(a) || !d.hasPositions(a) {
		return
	}
	for entry, sum := range d.sumFaceNormals(a) {
		s, t := grid.place(sum, flipped.next())
		values[2*entry], values[2*entry+1] = grid.correct(s, t, values[2*entry], values[2*entry+1])
	}
}

// sumFaceNormals weighs them by area. It goes by face, not around each vertex, so that each is worked out once.
func (d *decoder) sumFaceNormals(a *attribute) []vector {
	if d.normalSums == nil {
		d.normalSums = make([]vector, d.mesh.Points)
	} else {
		clear(d.normalSums)
	}
	sums, entries := d.normalSums[:a.entries], a.order.entry
	for corner := int32(0); int(corner) < len(entries); corner += 3 {
		origin := d.positions.at(corner)
		normal := d.positions.at(corner + 1).minus(origin).cross(d.positions.at(corner + 2).minus(origin))
		for _, entry := range entries[corner : corner+3] {
			sums[entry] = sums[entry].plus(normal)
		}
	}
	return sums
}

// taxicabLength stops at the largest integer.
func (v vector) taxicabLength() int64 {
	const most = 1<<63 - 1
	sum := min(uint64(abs(v.x))+uint64(abs(v.y)), most)
	return int64(min(sum+uint64(abs(v.z)), most))
}

// place returns where a direction is on the grid.
func (o octahedron) place(direction vector, flipped bool) (s, t int32) {
	const longest = 1 << 29
	half, side := int32(o), 2*int32(o)
	length := direction.taxicabLength()
	if length > longest {
		direction = direction.over(length / longest)
		length = direction.taxicabLength()
	}
	x, y, z := half, int32(0), int32(0)
	if length != 0 {
		x, y = int32(direction.x*int64(half)/length), int32(direction.y*int64(half)/length)
		if z = half - abs(x) - abs(y); direction.z < 0 {
			z = -z
		}
	}
	if flipped {
		x, y, z = -x, -y, -z
	}
	s, t = half+y, half+z
	if x < 0 {
		s = abs(z)
		if y >= 0 {
			s = side - s
		}
		t = abs(y)
		if z >= 0 {
			t = side - t
		}
	}
	// A direction on the square's rim has two places, or at the corners four, of which one is the proper one.
	switch {
	case s == 0 && (t == 0 || t == side), s == side && t == 0:
		return side, side
	case s == 0 && t > half, s == side && t < half:
		return s, side - t
	case t == side && s < half, t == 0 && s > half:
		return side - s, t
	}
	return s, t
}

// correct applies a correction that was measured with the prediction moved into the diamond's lower left quarter.
func (o octahedron) correct(s, t, alongS, alongT int32) (int32, int32) {
	half := int32(o)
	s, t = s-half, t-half
	outside := abs(s)+abs(t) > half
	if outside {
		s, t = o.mirror(s, t)
	}
	// The grid is symmetrical, so the correction can be turned back in place of the prediction being turned there.
	alongS, alongT = o.wrap(alongS), o.wrap(alongT)
	switch {
	case s >= 0 && t < 0:
		alongS, alongT = -alongT, alongS
	case s > 0:
		alongS, alongT = -alongS, -alongT
	case t > 0:
		alongS, alongT = alongT, -alongS
	}
	s, t = o.wrap(s+alongS), o.wrap(t+alongT)
	if outside {
		s, t = o.mirror(s, t)
	}
	return s + half, t + half
}

func (o octahedron) wrap(x int32) int32 {
	half := int32(o)
	if x > half {
		x -= 2*half + 1
	}
	if x < -half {
		x += 2*half + 1
	}
	return x
}

// mirror swaps the diamond's inside and outside, across its nearest edge. The middle is at 0.
func (o octahedron) mirror(s, t int32) (int32, int32) {
	half := int32(o)
	switch {
	case s >= 0 && t >= 0:
		return half - t, half - s
	case s <= 0 && t <= 0:
		return -half - t, -half - s
	case s > 0:
		return t + half, s - half
	}
	return t - half, s + half
}
