// Package bvh has trees of boxes, for finding what a ray may meet: one that is built once, and one that follows
// things that move. Any number of goroutines may read a tree while none changes it.
package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is its least corner and its greatest.
type Box [2]mgl32.Vec3

// Farthest bounds the coordinates in a tree, so that areas stay finite.
const Farthest = 1e18

// Empty holds nothing, and grows to whatever is merged in.
var Empty = Box{{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, {-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}}

// Merge grows b to hold other.
func (b *Box) Merge(other *Box) {
	for axis := range 3 {
		if other[0][axis] < b[0][axis] {
			b[0][axis] = other[0][axis]
		}
		if other[1][axis] > b[1][axis] {
			b[1][axis] = other[1][axis]
		}
	}
}

// Hold grows b to hold a point.
func (b *Box) Hold(point mgl32.Vec3) { b.Merge(&Box{point, point}) }

// Widen moves each side out.
func (b *Box) Widen(by float32) {
	for axis := range 3 {
		b[0][axis] -= by
		b[1][axis] += by
	}
}

func (b *Box) contains(other *Box) bool {
	for axis := range 3 {
		if other[0][axis] < b[0][axis] || other[1][axis] > b[1][axis] {
			return false
		}
	}
	return true
}

// area is half of the surface, which is how likely a ray is to meet the box.
func (b *Box) area() float32 {
	x, y, z := b[1][0]-b[0][0], b[1][1]-b[0][1], b[1][2]-b[0][2]
	return x*y + y*z + z*x
}

func (b *Box) areaWith(other *Box) float32 {
	both := *b
	both.Merge(other)
	return both.area()
}

func (b *Box) longest() (axis int, side float32) {
	for i := range 3 {
		if length := b[1][i] - b[0][i]; length > side {
			axis, side = i, length
		}
	}
	return axis, side
}

// Ray is a box that moves along a line. It errs towards meeting things, by more than its own rounding.
type Ray struct {
	near, far mgl32.Vec3 // The origin, moved so that each side of a box is that much further out.
	inverse   mgl32.Vec3
	side      [3]uint8 // The corner that it comes to first.
}

const rounding = 1e-6

// Miss is further than any limit.
var Miss = float32(math.Inf(1))

// Set starts the ray. reach is half the size of its box, and may be infinite.
func (r *Ray) Set(origin, direction, reach [3]float64) {
	for axis := range 3 {
		const slowest = 1e-30 // Any less would lead to 0 × infinity.
		step := math.Copysign(max(math.Abs(direction[axis]), slowest), direction[axis])
		ahead := math.Copysign(reach[axis]+rounding*math.Abs(origin[axis])+slowest, step)
		r.near[axis], r.far[axis] = float32(origin[axis]+ahead), float32(origin[axis]-ahead)
		r.inverse[axis], r.side[axis] = float32(1/step), 0
		if step < 0 {
			r.side[axis] = 1
		}
	}
}

// Enters returns a distance no greater than that at which the ray first touches a box, or Miss.
func (r *Ray) Enters(b *Box) float32 {
	x, y, z := r.side[0]&1, r.side[1]&1, r.side[2]&1
	in := max(order((b[x][0]-r.near[0])*r.inverse[0]), order((b[y][1]-r.near[1])*r.inverse[1]), order((b[z][2]-r.near[2])*r.inverse[2]))
	out := min(order((b[x^1][0]-r.far[0])*r.inverse[0]), order((b[y^1][1]-r.far[1])*r.inverse[1]), order((b[z^1][2]-r.far[2])*r.inverse[2]))
	const lastPlaces = 16
	if in = max(in, lastPlaces) - lastPlaces; in > out {
		in = order(Miss)
	}
	return math.Float32frombits(uint32(in))
}

// order keeps that of numbers that are not negative, and puts the rest before them. Go compares integers far faster.
func order(x float32) int32 { return int32(math.Float32bits(x)) }
