// Package kernel holds the loops that run for every object. On amd64 each has an AVX2 form, chosen at
// run time. Its plain Go twin gives the same bits, and is the fallback and the oracle of the tests.
package kernel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Block is how many objects a kernel takes at once: one for each bit of a mask.
const Block = 64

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

// Turn sets out to each rotation times its step, normalised. It may be the rotations themselves.
func Turn(out, rotations, steps []mgl32.Quat) {
	rotations, steps = rotations[:len(out)], steps[:len(out)]
	n := 0
	switch {
	case wide && len(out) >= 16:
		n = len(out) &^ 15
		turnWide(&out[0], &rotations[0], &steps[0], n)
	case vector && len(out) >= 8:
		n = len(out) &^ 7
		turnVector(&out[0], &rotations[0], &steps[0], n)
	}
	turnPlain(out[n:], rotations[n:], steps[n:])
}

func turnPlain(out, rotations, steps []mgl32.Quat) {
	for i := range out {
		a, b := &rotations[i], &steps[i]
		// The conversions forbid fused multiplication, which would round differently.
		w := float32(a.W*b.W) - float32(a.V[0]*b.V[0]) - float32(a.V[1]*b.V[1]) - float32(a.V[2]*b.V[2])
		x := float32(a.W*b.V[0]) + float32(a.V[0]*b.W) + float32(a.V[1]*b.V[2]) - float32(a.V[2]*b.V[1])
		y := float32(a.W*b.V[1]) + float32(a.V[1]*b.W) + float32(a.V[2]*b.V[0]) - float32(a.V[0]*b.V[2])
		z := float32(a.W*b.V[2]) + float32(a.V[2]*b.W) + float32(a.V[0]*b.V[1]) - float32(a.V[1]*b.V[0])
		k := 1 / geom.Sqrt(float32(w*w)+float32(x*x)+float32(y*y)+float32(z*z))
		out[i] = mgl32.Quat{W: w * k, V: mgl32.Vec3{x * k, y * k, z * k}}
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
		out[i] = a[i] + float32((b[i]-a[i])*t)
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
