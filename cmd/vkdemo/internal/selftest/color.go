package selftest

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/texel"
)

// rgb is a linear colour.
type rgb = mgl32.Vec3

var white = rgb{1, 1, 1}

// encode returns the sRGB level of a linear value, from 0 to 255 and not rounded.
func encode(linear float32) float64 { return 255 * texel.LinearToSRGB(float64(linear)) }

// decoded holds the linear value of each sRGB level.
var decoded = func() (table [256]float32) {
	for level := range table {
		table[level] = float32(texel.SRGBToLinear(float64(level) / 255))
	}
	return table
}()

// noise returns a colour that depends only on its keys. An sRGB texture holds it exactly,
// and it is bright enough that the product of three still differs from black.
func noise(keys ...int) rgb {
	const darkest = 80
	var bits uint64
	for _, key := range keys {
		bits = rand.NewPCG(bits, uint64(key)).Uint64()
	}
	var c rgb
	for channel := range c {
		c[channel] = decoded[darkest+uint16(bits>>(16*channel))%(256-darkest)]
	}
	return c
}

func times(a, b rgb) rgb { return rgb{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

func mix(a, b rgb, shareOfB float32) rgb { return a.Mul(1 - shareOfB).Add(b.Mul(shareOfB)) }
