//go:build !amd64 || purego

package kernel

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// With vector constant, the compiler drops every call of the functions below.
const vector, wide = false, false

const unreachable = "kernel: no vector form on this processor"

func composeWide(*Composed, *[Block]geom.Affine, *[Block]geom.Sphere, *[Block]mgl32.Vec3, *[Block]mgl32.Quat, *[Block]mgl32.Vec3, *[Block]uint32, *geom.Sphere, bool) {
	panic(unreachable)
}

func composeVector(*Composed, *[Block]geom.Affine, *[Block]geom.Sphere, *[Block]mgl32.Vec3, *[Block]mgl32.Quat, *[Block]mgl32.Vec3, *[Block]uint32, *geom.Sphere, int, *[Block]geom.Affine) {
	panic(unreachable)
}
func cullVector(*[Block]geom.Sphere, *mgl32.Vec4, int) uint64   { panic(unreachable) }
func turnWide(_, _, _ *mgl32.Quat, _ int)                       { panic(unreachable) }
func turnVector(_, _, _ *mgl32.Quat, _ int)                     { panic(unreachable) }
func lerpVector(_, _, _ *float32, _ int, _ float32)             { panic(unreachable) }
func lerpRotationsVector(_, _, _ *[Block]mgl32.Quat, _ float32) { panic(unreachable) }
func mulVector(_, _, _ *geom.Affine)                            { panic(unreachable) }
func multiplyVector(*geom.Affine, *Product, int)                { panic(unreachable) }
func prefetchVector(unsafe.Pointer, int)                        { panic(unreachable) }
func streamVector(_, _ unsafe.Pointer, _ int)                   { panic(unreachable) }
func fenceVector()                                              { panic(unreachable) }

func streamRotationsVector(_, _ *[Block]mgl32.Quat, _, _ float32) bool { panic(unreachable) }

func matricesVector(*[Block]geom.Affine, *[Block]mgl32.Vec3, *[Block]mgl32.Quat, *[Block]mgl32.Vec3, int, *[Block]geom.Affine) bool {
	panic(unreachable)
}

func boundVector(*Composed, *[Block]geom.Affine, *[Block]geom.Sphere, *[Block]uint32, *geom.Sphere, uint64, int) {
	panic(unreachable)
}

func copyPointsVector(_, _ *mgl32.Vec3, _ int, _ *geom.Box, _ bool) bool { panic(unreachable) }
func packColorsVector(*uint32, *mgl32.Vec4, int)                         { panic(unreachable) }
