package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Sphere bounds an object. One with a NaN in it bounds nothing and is never visible.
type Sphere struct {
	Center mgl32.Vec3
	Radius float32
}

// NoSphere bounds nothing.
var NoSphere = Sphere{Radius: float32(math.NaN())}

// Valid reports whether s is finite.
func (s *Sphere) Valid() bool { return Finite(s.Center[0] + s.Center[1] + s.Center[2] + s.Radius) }

// Transform makes s bound the image of own under a. Spheres go by pointer, because copying a small array just after
// its elements were written stalls the processor for longer than the arithmetic takes.
func (s *Sphere) Transform(own *Sphere, a *Affine) {
	x, y, z := own.Center[0], own.Center[1], own.Center[2]
	s.Center[0] = dot(a[0][0], a[0][1], a[0][2], x, y, z) + a[0][3]
	s.Center[1] = dot(a[1][0], a[1][1], a[1][2], x, y, z) + a[1][3]
	s.Center[2] = dot(a[2][0], a[2][1], a[2][2], x, y, z) + a[2][3]
	s.Radius = own.Radius * a.Stretch()
}

// Box is aligned to the axes.
type Box struct{ Min, Max mgl32.Vec3 }

// EmptyBox holds nothing, and grows to whatever is added.
var EmptyBox = Box{
	Min: mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	Max: mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

// Empty reports whether b holds nothing.
func (b *Box) Empty() bool { return b.Min[0] > b.Max[0] }

// Hold grows b to hold s, and reports whether it had to.
func (b *Box) Hold(s *Sphere) (grew bool) {
	for axis := range 3 {
		if low := s.Center[axis] - s.Radius; low < b.Min[axis] {
			b.Min[axis], grew = low, true
		}
		if high := s.Center[axis] + s.Radius; high > b.Max[axis] {
			b.Max[axis], grew = high, true
		}
	}
	return grew
}

// Merge grows b to hold other.
func (b *Box) Merge(other *Box) {
	for axis := range 3 {
		b.Min[axis], b.Max[axis] = Min(b.Min[axis], other.Min[axis]), Max(b.Max[axis], other.Max[axis])
	}
}

// Sphere bounds b.
func (b *Box) Sphere() Sphere {
	if b.Empty() {
		return NoSphere
	}
	half := b.Max.Sub(b.Min).Mul(0.5)
	return Sphere{b.Min.Add(half), half.Len()}
}

// Volume is convex: the points p with (p, 1)·plane >= 0 for every plane. Normals have unit length.
type Volume struct {
	Planes [10]mgl32.Vec4 // A frustum's six and four clip planes.
	Count  int
}

// Cut adds a plane of any length. One with no normal, such as a far plane at infinity, is left out.
func (v *Volume) Cut(plane mgl32.Vec4) {
	if length := plane.Vec3().Len(); length > 1e-20 {
		v.Planes[v.Count] = plane.Mul(1 / length)
		v.Count++
	}
}

// Frustum returns the volume that clip sees. Depth is reversed: 1 is near and 0 is far.
func Frustum(clip mgl32.Mat4) Volume {
	x, y, z, w := clip.Rows()
	var v Volume
	for _, plane := range [...]mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		v.Cut(plane)
	}
	return v
}

// Touches reports whether s may reach into v.
func (v *Volume) Touches(s Sphere) bool {
	for i := range v.Planes[:v.Count] {
		p := &v.Planes[i]
		if !(dot(p[0], p[1], p[2], s.Center[0], s.Center[1], s.Center[2])+p[3]+s.Radius >= 0) {
			return false
		}
	}
	return true
}

// Side is where a box lies.
type Side uint8

// A box that may cross a plane is Across.
const (
	Across Side = iota
	Inside
	Outside
)

// Classify places b relative to v.
func (v *Volume) Classify(b *Box) Side {
	if b.Empty() {
		return Outside
	}
	side := Inside
	for i := range v.Planes[:v.Count] {
		p := &v.Planes[i]
		// Corner by corner, not centre and extent: one far-flung object must not cost its neighbours their precision.
		nearest, farthest := p[3], p[3]
		for axis := range 3 {
			low, high := p[axis]*b.Min[axis], p[axis]*b.Max[axis]
			if p[axis] < 0 {
				low, high = high, low
			}
			nearest, farthest = nearest+low, farthest+high
		}
		if farthest < 0 {
			return Outside
		}
		if !(nearest >= 0) {
			side = Across
		}
	}
	return side
}

// AroundOrigin returns the sphere that s sweeps as it turns about the origin.
func (s Sphere) AroundOrigin() Sphere { return Sphere{Radius: s.Center.Len() + s.Radius} }
