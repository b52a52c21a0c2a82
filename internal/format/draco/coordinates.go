package draco

import "math"

// vector has the encoder's arithmetic, in which an overflow wraps round.
type vector struct{ x, y, z int64 }

func (v vector) plus(w vector) vector  { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) times(k int64) vector  { return vector{v.x * k, v.y * k, v.z * k} }
func (v vector) over(k int64) vector   { return vector{v.x / k, v.y / k, v.z / k} }
func (v vector) dot(w vector) int64    { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vector) cross(w vector) vector {
	return vector{v.y*w.z - v.z*w.y, v.z*w.x - v.x*w.z, v.x*w.y - v.y*w.x}
}

// at returns the position of a corner.
func (a *attribute) at(corner int32) vector {
	p := a.integers[3*int(a.order.entry[corner]):][:3]
	return vector{int64(p[0]), int64(p[1]), int64(p[2])}
}

// hasPositions fails unless there are positions to predict an attribute from.
func (d *decoder) hasPositions(a *attribute) bool {
	if d.positions == nil || d.positions == a || len(d.positions.integers) == 0 {
		d.fail(corrupt("attribute %d is predicted from integer positions, and none come before it", a.id))
	}
	return d.err == nil
}

// restoreCoordinates predicts that a face has the same shape in the texture as in space.
func (d *decoder) restoreCoordinates(a *attribute) {
	count := d.int32()
	if count < 0 || int(count) > a.entries || a.width != 2 {
		d.fail(corrupt("attribute %d cannot be predicted as texture coordinates", a.id))
	}
	same := d.readFlags()
	w := d.readWrap()
	if !d.hasWork(a) || !d.hasPositions(a) {
		return
	}
	// On which side of its known edge each face lies. They are used from the end.
	sides := make([]bool, count)
	side := true
	for i := range sides {
		side = side == same.next()
		sides[i] = side
	}
	values := a.integers
	coordinates := func(entry int32) vector { return vector{x: int64(values[2*entry]), y: int64(values[2*entry+1])} }
	for i, corner := range a.order.corners {
		entry := int32(i)
		after, before := neighbours(corner)
		one, other := a.order.entry[after], a.order.entry[before]
		var prediction vector
		if one < entry {
			prediction = coordinates(one)
		} else if entry > 0 {
			prediction = coordinates(entry - 1)
		}
		if one < entry && other < entry && prediction != coordinates(other) {
			origin := d.positions.at(after)
			if edge := d.positions.at(before).minus(origin); edge.dot(edge) != 0 {
				if count--; count < 0 {
					d.fail(corrupt("attribute %d has too few orientations", a.id))
					return
				}
				prediction = project(edge, d.positions.at(corner).minus(origin), prediction, coordinates(other), sides[count])
			}
		}
		values[2*i] = w.correct(int32(prediction.x), values[2*i])
		values[2*i+1] = w.correct(int32(prediction.y), values[2*i+1])
	}
}

// project returns the place that is to the line from one to other as tip is to edge.
func project(edge, tip, one, other vector, onRight bool) vector {
	// Both distances are in units of the edge's length, times its square.
	square, along := edge.dot(edge), edge.dot(tip)
	height := tip.minus(edge.times(along).over(square))
	aside := int64(squareRoot(uint64(height.dot(height) * square)))
	if !onRight {
		aside = -aside
	}
	u, v := other.x-one.x, other.y-one.y
	return vector{x: (one.x*square + u*along + v*aside) / square, y: (one.y*square + v*along - u*aside) / square}
}

// squareRoot rounds down, up to 2^62. From there the format's own iteration can overflow, and the encoder's result is what counts.
func squareRoot(number uint64) uint64 {
	if number < 1<<62 {
		root := uint64(int64(math.Sqrt(float64(int64(number))))) + 1
		for root*root > number {
			root--
		}
		return root
	}
	root := uint64(1) << (31 + number>>63)
	for {
		if root = (root + number/root) / 2; root*root <= number {
			return root
		}
	}
}
