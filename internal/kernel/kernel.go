// Package kernel holds the loops that run for every object. On amd64 each has an AVX2 form, chosen at
// run time. The plain Go twins in this file are the fallback, and the oracle of the tests.
package kernel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Block is how many objects a kernel takes at once: one for each bit of a mask.
const Block = 64

// Poses is a block of poses, column by column.
type Poses struct {
	Position *[Block]mgl32.Vec3
	Rotation *[Block]mgl32.Quat
	Scale    *[Block]mgl32.Vec3
}

// Composed sums up what Compose wrote.
type Composed struct {
	Mirrored uint64
	Valid    uint64   // The sphere is finite.
	Box      geom.Box // Around the valid spheres.
	_        float32  // The vector form stores the box as two overlapping vectors.
}

// Compose turns the first n poses, rounded up to a multiple of 8, into matrices and world bounds.
// Object i's own bounds are bounds[meshes[i]], and every such index must be in range.
func Compose(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, poses Poses, meshes *[Block]uint32, bounds []geom.Sphere, n int) {
	n = (n + 7) &^ 7
	if vector && n > 0 {
		composeVector(out, matrices, spheres, poses.Position, poses.Rotation, poses.Scale, meshes, &bounds[0], n)
		return
	}
	composePlain(out, matrices, spheres, poses, meshes, bounds, n)
}

func composePlain(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, poses Poses, meshes *[Block]uint32, bounds []geom.Sphere, n int) {
	*out = Composed{Box: geom.EmptyBox}
	for i := range n {
		scale, own := poses.Scale[i], bounds[meshes[i]]
		var matrix geom.Affine // matrices may be device memory, which is slow to read.
		matrix.Compose(&geom.Pose{Position: poses.Position[i], Rotation: poses.Rotation[i], Scale: scale})
		matrices[i] = matrix
		stretch := geom.Max(geom.Max(geom.Abs(scale[0]), geom.Abs(scale[1])), geom.Abs(scale[2]))
		spheres[i] = geom.Sphere{Center: matrix.Point(own.Center), Radius: own.Radius * stretch}
		if (scale[0] < 0) != (scale[1] < 0) != (scale[2] < 0) {
			out.Mirrored |= 1 << i
		}
		if spheres[i].Valid() {
			out.Valid |= 1 << i
			out.Box.Hold(&spheres[i])
		}
	}
}

// Cull returns a bit for each sphere that touches the volume. Invalid spheres may go either way.
func Cull(spheres *[Block]geom.Sphere, volume *geom.Volume) uint64 {
	if vector && volume.Count > 0 {
		return cullVector(spheres, &volume.Planes[0], volume.Count)
	}
	return cullPlain(spheres, volume)
}

func cullPlain(spheres *[Block]geom.Sphere, volume *geom.Volume) (visible uint64) {
	for i := range spheres {
		if volume.Touches(spheres[i]) {
			visible |= 1 << i
		}
	}
	return visible
}

// Turn multiplies each rotation by its step and normalises it. Both forms give the same bits.
func Turn(rotations, steps []mgl32.Quat) {
	steps = steps[:len(rotations)]
	n := 0
	if vector && len(rotations) >= 8 {
		n = len(rotations) &^ 7
		turnVector(&rotations[0], &steps[0], n)
	}
	turnPlain(rotations[n:], steps[n:])
}

func turnPlain(rotations, steps []mgl32.Quat) {
	for i := range rotations {
		a, b := &rotations[i], &steps[i]
		// The conversions forbid fused multiplication, which would round differently.
		w := float32(a.W*b.W) - float32(a.V[0]*b.V[0]) - float32(a.V[1]*b.V[1]) - float32(a.V[2]*b.V[2])
		x := float32(a.W*b.V[0]) + float32(a.V[0]*b.W) + float32(a.V[1]*b.V[2]) - float32(a.V[2]*b.V[1])
		y := float32(a.W*b.V[1]) + float32(a.V[1]*b.W) + float32(a.V[2]*b.V[0]) - float32(a.V[0]*b.V[2])
		z := float32(a.W*b.V[2]) + float32(a.V[2]*b.W) + float32(a.V[0]*b.V[1]) - float32(a.V[1]*b.V[0])
		k := 1 / geom.Sqrt(float32(w*w)+float32(x*x)+float32(y*y)+float32(z*z))
		a.W, a.V[0], a.V[1], a.V[2] = w*k, x*k, y*k, z*k
	}
}

// Lerp mixes two lists of numbers. out may be either of them.
func Lerp(out, a, b []float32, t float32) {
	a, b = a[:len(out)], b[:len(out)]
	n := 0
	if vector && len(out) >= 8 {
		n = len(out) &^ 7
		lerpVector(&out[0], &a[0], &b[0], n, t)
	}
	lerpPlain(out[n:], a[n:], b[n:], t)
}

func lerpPlain(out, a, b []float32, t float32) {
	for i := range out {
		out[i] = a[i] + (b[i]-a[i])*t
	}
}

// LerpRotations is geom.LerpQuat for a block.
func LerpRotations(out, a, b *[Block]mgl32.Quat, t float32) {
	if vector {
		lerpRotationsVector(out, a, b, t)
		return
	}
	lerpRotationsPlain(out, a, b, t)
}

func lerpRotationsPlain(out, a, b *[Block]mgl32.Quat, t float32) {
	for i := range out {
		out[i] = geom.LerpQuat(a[i], b[i], t)
	}
}

// Mul sets out to left × right. It may be either of them.
func Mul(out, left, right *geom.Affine) {
	if vector {
		mulVector(out, left, right)
		return
	}
	out.Mul(left, right)
}
