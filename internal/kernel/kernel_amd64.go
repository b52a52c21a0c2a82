//go:build !purego

package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"

	"github.com/weft/weft/internal/geom"
)

var vector = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func composeVector(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, position *[Block]mgl32.Vec3, rotation *[Block]mgl32.Quat, scale *[Block]mgl32.Vec3, meshes *[Block]uint32, bounds *geom.Sphere, n int)

//go:noescape
func cullVector(spheres *[Block]geom.Sphere, planes *mgl32.Vec4, count int) uint64

//go:noescape
func turnVector(rotations, steps *mgl32.Quat, n int)

//go:noescape
func lerpVector(out, a, b *float32, n int, t float32)

//go:noescape
func lerpRotationsVector(out, a, b *[Block]mgl32.Quat, t float32)

//go:noescape
func mulVector(out, left, right *geom.Affine)
