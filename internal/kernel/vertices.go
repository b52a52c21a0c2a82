package kernel

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// CopyPoints copies points and returns the box round them, or reports that one is not finite. The lists may be the same.
// With stream it may go past the caches, as Stream does, and needs a Fence.
func CopyPoints(to, from []mgl32.Vec3, stream bool) (box geom.Box, finite bool) {
	to, box, finite = to[:len(from)], geom.EmptyBox, true
	n := 0
	if vector && len(from) >= 8 {
		n = len(from) &^ 7
		finite = copyPointsVector(&to[0], &from[0], n, &box, stream && uintptr(unsafe.Pointer(&to[0]))%32 == 0)
	}
	finite = copyPointsPlain(to[n:], from[n:], &box) && finite
	return box, finite
}

func copyPointsPlain(to, from []mgl32.Vec3, box *geom.Box) (finite bool) {
	finite = true
	for i := range from {
		for axis, x := range &from[i] {
			to[i][axis] = x
			box.Min[axis], box.Max[axis] = geom.Min(box.Min[axis], x), geom.Max(box.Max[axis], x)
			finite = finite && geom.Finite(x)
		}
	}
	return finite
}

// PackColors is asset.PackColor for a list.
func PackColors(to []uint32, from []mgl32.Vec4) {
	to = to[:len(from)]
	n := 0
	if vector && len(from) >= 8 {
		n = len(from) &^ 7
		packColorsVector(&to[0], &from[0], n)
	}
	packColorsPlain(to[n:], from[n:])
}

// underHalf, added before truncating, rounds as a half would with no error in the sum.
const underHalf = 0.5 - 1.0/(1<<25)

func packColorsPlain(to []uint32, from []mgl32.Vec4) {
	level := func(x float32) uint32 { return uint32(float32(geom.Min(1, geom.Max(0, x))*255) + underHalf) }
	for i := range from {
		c := &from[i]
		to[i] = level(geom.Sqrt(c[0])) | level(geom.Sqrt(c[1]))<<8 | level(geom.Sqrt(c[2]))<<16 | level(c[3])<<24
	}
}
