package asset

import (
	"image"
	"math"
	"sync"

	"github.com/weft/weft/internal/texel"
)

// transfer converts between bytes and 16-bit linear light.
type transfer struct {
	decode [256]uint32
	encode [1 << 16]uint8
}

func newTransfer(toLinear func(float64) float64) *transfer {
	t := new(transfer)
	level := 0
	for code := range 256 {
		t.decode[code] = uint32(math.Round(toLinear(float64(code)/255) * math.MaxUint16))
		for limit := toLinear((float64(code)+0.5)/255) * math.MaxUint16; level < len(t.encode) && float64(level) < limit; level++ {
			t.encode[level] = uint8(code)
		}
	}
	return t
}

var (
	srgbTransfer   = sync.OnceValue(func() *transfer { return newTransfer(texel.SRGBToLinear) })
	linearTransfer = sync.OnceValue(func() *transfer { return newTransfer(func(x float64) float64 { return x }) })
)

// AddMipmaps follows an uncompressed texture's one level with the rest.
func (t *Texture) AddMipmaps() { t.addMipmaps(texel.LevelCount(image.Pt(t.Width, t.Height)), false) }

// addMipmaps with byAlpha lets the colour of an 8-bit texel count as much as it shows.
func (t *Texture) addMipmaps(levels int, byAlpha bool) {
	for level := 1; level < levels; level++ {
		size := texel.LevelSize(image.Pt(t.Width, t.Height), level)
		t.Levels = append(t.Levels, make([]byte, t.Format.Layout().Bytes(size)))
		t.reduce(level, image.Rectangle{Max: size}, byAlpha)
	}
}

// reduce works out an area of a level from the level before.
func (t *Texture) reduce(level int, area image.Rectangle, byAlpha bool) {
	out, source := t.Levels[level], t.Levels[level-1]
	size := texel.LevelSize(image.Pt(t.Width, t.Height), level-1)
	if t.Format != texel.RGBA8 && t.Format != texel.RGBA8SRGB {
		shrinkWide(out, area, source, size, t.Format)
		return
	}
	curve := srgbTransfer
	if t.Format == texel.RGBA8 {
		curve = linearTransfer
	}
	if byAlpha || (size.X|size.Y)&1 != 0 {
		shrink(out, area, source, size, curve(), byAlpha)
	} else {
		halve(out, area, source, size, curve())
	}
}

// halve is shrink for the usual case, of even sides.
func halve(level []byte, area image.Rectangle, source []byte, size image.Point, curve *transfer) {
	stride := 4 * size.X
	for y := area.Min.Y; y < area.Max.Y; y++ {
		out, start := level[y*stride/2+4*area.Min.X:][:0], 2*y*stride+8*area.Min.X
		for top, bottom := source[start:][:8*area.Dx()], source[start+stride:]; len(top) >= 8; top, bottom = top[8:], bottom[8:] {
			mean := func(i int) byte {
				return curve.encode[uint16((curve.decode[top[i]]+curve.decode[top[i+4]]+curve.decode[bottom[i]]+curve.decode[bottom[i+4]])/4)]
			}
			out = append(out, mean(0), mean(1), mean(2), byte((int(top[3])+int(top[7])+int(bottom[3])+int(bottom[7])+2)/4))
		}
	}
}

// shares returns how much of texels 2i, 2i+1 and 2i+2 of a side lies under texel i of the next level.
// Along an odd side those drift, as they must for the picture to stay in its place.
func shares(i, side int) [3]float32 {
	switch {
	case side == 1:
		return [3]float32{1}
	case side%2 == 0:
		return [3]float32{0.5, 0.5}
	}
	half, whole := side/2, float32(side)
	return [3]float32{float32(half-i) / whole, float32(half) / whole, float32(i+1) / whole}
}

// shrink averages, in linear light, what lies under each texel of the next level.
func shrink(level []byte, area image.Rectangle, source []byte, size image.Point, curve *transfer, byAlpha bool) {
	to := texel.LevelSize(size, 1)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		out, down := level[4*(y*to.X+area.Min.X):][:0], shares(y, size.Y)
		for x := area.Min.X; x < area.Max.X; x++ {
			across := shares(x, size.X)
			var r, g, b, alpha, sum float32
			for row := 0; row < 3 && down[row] > 0; row++ {
				for column := 0; column < 3 && across[column] > 0; column++ {
					t, weight := source[4*((2*y+row)*size.X+2*x+column):][:4], down[row]*across[column]
					alpha += weight * float32(t[3])
					if byAlpha {
						weight *= float32(t[3]) + 0.01 // Where all are clear, all count.
					}
					r += weight * float32(curve.decode[t[0]])
					g += weight * float32(curve.decode[t[1]])
					b += weight * float32(curve.decode[t[2]])
					sum += weight
				}
			}
			encode := func(channel float32) byte { return curve.encode[min(int(channel/sum), math.MaxUint16)] }
			out = append(out, encode(r), encode(g), encode(b), byte(alpha+0.5))
		}
	}
}

// shrinkWide is shrink for the formats of more than 8 bits, which are all linear.
func shrinkWide(level []byte, area image.Rectangle, source []byte, size image.Point, format texel.Format) {
	const piece = 64 // Texels at a time, so that the sums stay on the stack.
	var sums [4 * piece]float32
	var above [4 * (2*piece + 1)]float32
	to, texelBytes := texel.LevelSize(size, 1), format.Layout().BlockBytes
	for y := area.Min.Y; y < area.Max.Y; y++ {
		down := shares(y, size.Y)
		for left := area.Min.X; left < area.Max.X; left += piece {
			count := min(piece, area.Max.X-left)
			clear(sums[:])
			for row := 0; row < 3 && down[row] > 0; row++ {
				format.Decode(above[:4*min(2*count+1, size.X-2*left)], source[((2*y+row)*size.X+2*left)*texelBytes:])
				for x := range count {
					across, sum := shares(left+x, size.X), sums[4*x:][:4]
					for column := 0; column < 3 && across[column] > 0; column++ {
						for channel, value := range above[4*(2*x+column):][:4] {
							sum[channel] += down[row] * across[column] * value
						}
					}
				}
			}
			format.Encode(level[(y*to.X+left)*texelBytes:], sums[:4*count])
		}
	}
}
