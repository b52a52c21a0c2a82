package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// quantize rounds x × scale, after clamping x to [low, 1]. NaN becomes low.
func quantize(x, low, scale float32) int32 {
	return int32(math.Floor(float64(geom.Min(1, geom.Max(low, x))*scale) + 0.5))
}

// PackColor stores linear RGBA in four bytes. The colour is stored as its square root,
// which spends the bits about as sRGB does and costs a shader one multiplication.
func PackColor(c mgl32.Vec4) uint32 {
	channel := func(x float32) uint32 { return uint32(quantize(x, 0, 255)) }
	return channel(geom.Sqrt(c[0])) | channel(geom.Sqrt(c[1]))<<8 | channel(geom.Sqrt(c[2]))<<16 | channel(c[3])<<24
}

// UnpackColor is the reverse of PackColor.
func UnpackColor(packed uint32) (c mgl32.Vec4) {
	for i := range c {
		c[i] = float32(packed>>(8*i)&255) / 255
	}
	return mgl32.Vec4{c[0] * c[0], c[1] * c[1], c[2] * c[2], c[3]}
}

// White is PackColor of opaque white.
const White = math.MaxUint32

// PackNormal folds a direction onto an octahedron. A zero vector becomes +Z.
func PackNormal(n mgl32.Vec3) [2]int16 {
	sum := geom.Abs(n[0]) + geom.Abs(n[1]) + geom.Abs(n[2])
	if !(sum > 0) {
		return [2]int16{}
	}
	x, y := n[0]/sum, n[1]/sum
	if n[2] < 0 {
		x, y = copySign(1-geom.Abs(y), x), copySign(1-geom.Abs(x), y)
	}
	return [2]int16{int16(quantize(x, -1, math.MaxInt16)), int16(quantize(y, -1, math.MaxInt16))}
}

// UnpackNormal is the reverse of PackNormal.
func UnpackNormal(packed [2]int16) mgl32.Vec3 {
	x, y := float32(packed[0])/math.MaxInt16, float32(packed[1])/math.MaxInt16
	z := 1 - geom.Abs(x) - geom.Abs(y)
	if z < 0 {
		x, y = copySign(1-geom.Abs(y), x), copySign(1-geom.Abs(x), y)
	}
	return mgl32.Vec3{x, y, z}.Normalize()
}

// PackTangent stores a direction and its handedness. A zero direction means that there is none.
func PackTangent(t mgl32.Vec4) (packed [4]int8) {
	length := t.Vec3().Len()
	if !(length > 0) {
		return packed
	}
	for i, x := range t.Vec3().Mul(1 / length).Vec4(copySign(1, t[3])) {
		packed[i] = int8(quantize(x, -1, math.MaxInt8))
	}
	return packed
}

// PackNormalDelta fills Delta.Normal.
func PackNormalDelta(d mgl32.Vec3) (packed uint32) {
	for i, x := range d {
		packed |= uint32(quantize(x/2, -1, 511)) & 1023 << (10 * i)
	}
	return packed
}

// PackWeights scales joint weights to sum to exactly one. With no weight at all, the first joint has it.
func PackWeights(w mgl32.Vec4) (packed [4]uint16) {
	var sum float32
	heaviest := 0
	for i := range w {
		w[i] = geom.Max(0, w[i])
		sum += w[i]
		if w[i] > w[heaviest] {
			heaviest = i
		}
	}
	left := int32(math.MaxUint16)
	for i := range w {
		if i != heaviest {
			packed[i] = uint16(quantize(w[i]/sum, 0, math.MaxUint16))
			left -= int32(packed[i])
		}
	}
	packed[heaviest] = uint16(left)
	return packed
}

func copySign(x, sign float32) float32 { return float32(math.Copysign(float64(x), float64(sign))) }
