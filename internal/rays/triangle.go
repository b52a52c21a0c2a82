package rays

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Path is a sphere, which may be a point, that moves along a ray.
type Path struct {
	origin, direction vector
	radius            float64
}

// NewPath returns one whose distances are multiples of its direction.
func NewPath(origin, direction mgl32.Vec3, radius float32) Path {
	return Path{widen(&origin), widen(&direction), float64(radius)}
}

// Contact is where a path first touches a triangle.
type Contact struct {
	Distance float32
	Gap      float32 // From the centre to Point: the radius, or less for a sphere that starts in the triangle.
	Point    mgl32.Vec3
	Normal   mgl32.Vec3 // Of unit length, towards the side that the path came from.
}

func (p *Path) at(distance float64) vector { return p.origin.add(p.direction.mul(distance)) }

func (p *Path) nears(sphere geom.Sphere) bool {
	center, along := widen(&sphere.Center), 0.0
	if ahead := center.sub(p.origin).dot(p.direction); ahead > 0 {
		along = ahead / p.direction.dot(p.direction)
	}
	return p.at(along).sub(center).length() <= float64(sphere.Radius)+p.radius*(1+rounding)
}

type triangle struct {
	a, b, c vector
	normal  vector // Its length is twice the area.
}

// Meets tests one triangle, from either side. One without area is never met.
func (p *Path) Meets(corners *[3]mgl32.Vec3) (Contact, bool) {
	var t triangle
	t.a, t.b, t.c = widen(&corners[0]), widen(&corners[1]), widen(&corners[2])
	ab, ac := t.b.sub(t.a), t.c.sub(t.a)
	t.normal = ab.cross(ac)
	square := t.normal.dot(t.normal)
	if !(square > thinnest*ab.dot(ab)*ac.dot(ac)) {
		return Contact{}, false
	}
	if p.radius > 0 {
		return p.sweeps(&t)
	}
	// Cramer's rule, for the distance and two of the corners' weights.
	offset, facing := p.origin.sub(t.a), -p.direction.dot(t.normal)
	turn := offset.cross(p.direction)
	u, v := ac.dot(turn)/facing, -ab.dot(turn)/facing
	distance := offset.dot(t.normal) / facing
	const slack = 1e-6 // So that a ray through a shared edge hits one of its triangles.
	if !(u >= -slack && v >= -slack && u+v <= 1+slack && distance >= 0) || !(facing*facing > thinnest*square*p.direction.dot(p.direction)) {
		return Contact{}, false
	}
	normal := t.normal.mul(math.Copysign(1/math.Sqrt(square), facing))
	return Contact{Distance: float32(math.Abs(distance)), Point: p.at(distance).narrow(), Normal: normal.narrow()}, true
}

// thinnest is the squared sine of the least angle at which two directions are told apart.
const thinnest = 1e-18

func (p *Path) sweeps(t *triangle) (Contact, bool) {
	unit := t.normal.mul(1 / t.normal.length())
	height := p.origin.sub(t.a).dot(unit)
	if height < 0 {
		unit, height = unit.mul(-1), -height
	}
	if height <= p.radius {
		point := t.nearest(p.origin)
		if gap := p.origin.sub(point).length(); gap <= p.radius {
			return p.touch(0, point, unit, gap), true
		}
	} else {
		distance := (height - p.radius) / -p.direction.dot(unit)
		if !(distance >= 0 && distance <= math.MaxFloat32) {
			return Contact{}, false
		}
		if point := p.at(distance).sub(unit.mul(p.radius)); t.covers(point) {
			return Contact{float32(distance), float32(p.radius), point.narrow(), unit.narrow()}, true
		}
	}
	distance := min(p.meetsEdge(t.a, t.b), p.meetsEdge(t.b, t.c), p.meetsEdge(t.c, t.a))
	if !(distance <= math.MaxFloat32) {
		return Contact{}, false
	}
	return p.touch(distance, t.nearest(p.at(distance)), unit, p.radius), true
}

func (p *Path) touch(distance float64, point, normal vector, gap float64) Contact {
	const nearest = 1e-6 // Nearer than this share of the radius, the way to the centre is only rounding.
	if away := p.at(distance).sub(point); away.length() > nearest*p.radius {
		normal = away.mul(1 / away.length())
	}
	return Contact{float32(distance), float32(gap), point.narrow(), normal.narrow()}
}

// meetsEdge returns the distance to the cylinder round an edge or the sphere round its start, or infinity.
func (p *Path) meetsEdge(from, to vector) float64 {
	edge, offset := to.sub(from), p.origin.sub(from)
	across := func(v vector) vector { return v.sub(edge.mul(v.dot(edge) / edge.dot(edge))) }
	toSide := closes(across(offset), across(p.direction), p.radius)
	if along := p.at(toSide).sub(from).dot(edge); !(along >= 0 && along <= edge.dot(edge)) {
		toSide = math.Inf(1)
	}
	return min(toSide, closes(offset, p.direction, p.radius))
}

// closes returns when a moving point comes within a radius of zero from outside, or infinity.
func closes(point, velocity vector, radius float64) float64 {
	speed := velocity.dot(velocity)
	nearest := -point.dot(velocity) / speed
	miss := point.add(velocity.mul(nearest))
	if when := nearest - math.Sqrt((radius*radius-miss.dot(miss))/speed); when >= 0 {
		return when
	}
	return math.Inf(1)
}

// covers reports whether a point is over or under the triangle.
func (t *triangle) covers(point vector) bool {
	inside := func(from, to vector) bool { return to.sub(from).cross(point.sub(from)).dot(t.normal) >= 0 }
	return inside(t.a, t.b) && inside(t.b, t.c) && inside(t.c, t.a)
}

func (t *triangle) nearest(point vector) vector {
	if t.covers(point) {
		return point.sub(t.normal.mul(point.sub(t.a).dot(t.normal) / t.normal.dot(t.normal)))
	}
	best, least := t.a, math.Inf(1)
	for _, ends := range [...][2]vector{{t.a, t.b}, {t.b, t.c}, {t.c, t.a}} {
		edge := ends[1].sub(ends[0])
		on := ends[0].add(edge.mul(min(max(point.sub(ends[0]).dot(edge)/edge.dot(edge), 0), 1)))
		if gap := point.sub(on); gap.dot(gap) < least {
			best, least = on, gap.dot(gap)
		}
	}
	return best
}
