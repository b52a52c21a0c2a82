package simplify

import "math"

// vector is a struct, not an array, so that it stays in registers.
type vector struct{ x, y, z float32 }

func (a vector) minus(b vector) vector  { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) dot(b vector) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) squaredLength() float32 { return a.dot(a) }
func (a vector) length() float32        { return float32(math.Sqrt(float64(a.dot(a)))) }
func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// quadric gives a place's weighted squared distances from some planes. Single precision would lose a dense mesh's.
type quadric struct{ xx, yy, zz, xy, xz, yz, x, y, z, constant, weight float64 }

// plane is the quadric of the plane through a place. A normal of no length gives none.
func plane(normal, through vector, weight float32) quadric {
	length := normal.length()
	if !(length > 0) {
		return quadric{}
	}
	x := float64(normal.x / length)
	y := float64(normal.y / length)
	z := float64(normal.z / length)
	w := float64(weight)
	d := -x*float64(through.x) - y*float64(through.y) - z*float64(through.z)
	return quadric{w * x * x, w * y * y, w * z * z, w * x * y, w * x * z, w * y * z, w * x * d, w * y * d, w * z * d, w * d * d, w}
}

func (q *quadric) add(other *quadric) {
	q.xx += other.xx
	q.yy += other.yy
	q.zz += other.zz
	q.xy += other.xy
	q.xz += other.xz
	q.yz += other.yz
	q.x += other.x
	q.y += other.y
	q.z += other.z
	q.constant += other.constant
	q.weight += other.weight
}

// at returns the mean squared distance.
func (q *quadric) at(place vector) float32 {
	x, y, z := float64(place.x), float64(place.y), float64(place.z)
	sum := x*(q.xx*x+2*(q.xy*y+q.xz*z+q.x)) + y*(q.yy*y+2*(q.yz*z+q.y)) + z*(q.zz*z+2*q.z) + q.constant
	return float32(math.Abs(sum) / (q.weight + 1e-30))
}

// measure gives each point the planes of its triangles, and an upright one along each seam that holds its course.
func (s *simplifier) measure() {
	for i := 0; i < len(s.corners); i += 3 {
		a := s.placeOf(s.corners[i])
		normal := s.placeOf(s.corners[i+1]).minus(a).cross(s.placeOf(s.corners[i+2]).minus(a))
		q := plane(normal, a, normal.length())
		for _, vertex := range s.corners[i : i+3] {
			s.quadrics[s.pointOf[vertex]].add(&q)
		}
	}
	for point, here := range s.places {
		fan := s.gather(uint32(point))
		if len(fan) > largestFan || isWhole(fan) {
			continue
		}
		for _, w := range fan {
			if hasTwin(fan, w) {
				continue
			}
			edge := s.places[w.nextPoint].minus(here)
			q := plane(edge.cross(s.places[w.previousPoint].minus(here)).cross(edge), here, edge.squaredLength())
			s.quadrics[point].add(&q)
			s.quadrics[w.nextPoint].add(&q)
		}
	}
}
