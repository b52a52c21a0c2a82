//go:build !purego

package kernel

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"

	"github.com/weft/weft/internal/geom"
)

var (
	vector = cpu.X86.HasAVX2
	// Processors from before VBMI slow their whole core down for 512-bit arithmetic.
	wide = vector && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VBMI
)

//go:noescape
func composeWide(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, position *[Block]mgl32.Vec3, rotation *[Block]mgl32.Quat, scale *[Block]mgl32.Vec3, meshes *[Block]uint32, bounds *geom.Sphere, stream bool)

//go:noescape
func composeVector(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, position *[Block]mgl32.Vec3, rotation *[Block]mgl32.Quat, scale *[Block]mgl32.Vec3, meshes *[Block]uint32, bounds *geom.Sphere, n int, stream *[Block]geom.Affine)

//go:noescape
func cullVector(spheres *[Block]geom.Sphere, planes *mgl32.Vec4, count int) uint64

//go:noescape
func turnVector(out, rotations, steps *mgl32.Quat, n int)

//go:noescape
func turnWide(out, rotations, steps *mgl32.Quat, n int)

//go:noescape
func lerpVector(out, a, b *float32, n int, t float32)

//go:noescape
func lerpRotationsVector(out, a, b *[Block]mgl32.Quat, t float32)

//go:noescape
func mulVector(out, left, right *geom.Affine)

//go:noescape
func multiplyVector(matrices *geom.Affine, products *Product, n int)

//go:noescape
func matricesVector(matrices *[Block]geom.Affine, position *[Block]mgl32.Vec3, rotation *[Block]mgl32.Quat, scale *[Block]mgl32.Vec3, n int, stream *[Block]geom.Affine) (sound bool)

//go:noescape
func boundVector(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, meshes *[Block]uint32, bounds *geom.Sphere, keep uint64, n int)

//go:noescape
func streamVector(to, from unsafe.Pointer, lines int)

//go:noescape
func streamRotationsVector(to, from *[Block]mgl32.Quat, least, most float32) (sound bool)

//go:noescape
func prefetchVector(memory unsafe.Pointer, lines int)

func fenceVector()

//go:noescape
func copyPointsVector(to, from *mgl32.Vec3, n int, box *geom.Box, stream bool) bool

//go:noescape
func packColorsVector(to *uint32, from *mgl32.Vec4, n int)
