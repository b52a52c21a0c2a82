package asset

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/weft/weft/internal/texel"
)

// FromFloats makes a texture of linear RGBA, which row writes. Rows count from the top.
func (o TextureOptions) FromFloats(size image.Point, row func(y int, out []float32)) *Texture {
	t := &Texture{Width: size.X, Height: size.Y, Format: texel.RGBA16F}
	if o.Precise {
		t.Format = texel.RGBA32F
	}
	pitch := size.X * t.Format.Layout().BlockBytes
	level, channels := make([]byte, size.Y*pitch), make([]float32, 4*size.X)
	for y := range size.Y {
		row(y, channels)
		t.Format.Encode(level[y*pitch:], channels)
	}
	t.Levels = [][]byte{level}
	if !o.NoMipmaps {
		t.AddMipmaps()
	}
	return t
}

var wideSRGBToLinear = sync.OnceValue(func() *[1 << 16]uint16 {
	table := new([1 << 16]uint16)
	for code := range table {
		table[code] = uint16(math.Round(texel.SRGBToLinear(float64(code)/math.MaxUint16) * math.MaxUint16))
	}
	return table
})

// wideTexels is texels for RGBA16, which has no sRGB twin, so colours are made linear here.
func wideTexels(picture image.Image, linear bool) []byte {
	bounds := picture.Bounds()
	out := make([]byte, 0, 8*bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			out = appendWide(out, straightAt(picture, x, y), linear)
		}
	}
	if premultiplied(picture) {
		bleed(out, bounds.Dx(), 2)
	}
	return out
}

func appendWide(out []byte, c color.NRGBA64, linear bool) []byte {
	if !linear {
		table := wideSRGBToLinear()
		c.R, c.G, c.B = table[c.R], table[c.G], table[c.B]
	}
	return binary.LittleEndian.AppendUint64(out, uint64(c.R)|uint64(c.G)<<16|uint64(c.B)<<32|uint64(c.A)<<48)
}

// straightAt returns a pixel that is not premultiplied. It allocates for none of the standard library's pictures.
func straightAt(picture image.Image, x, y int) color.NRGBA64 {
	var r, g, b, a uint32
	switch source := picture.(type) {
	case *image.NRGBA64:
		return source.NRGBA64At(x, y)
	case *image.NRGBA:
		return widen(source.NRGBAAt(x, y))
	case *image.NYCbCrA:
		c := source.NYCbCrAAt(x, y)
		r, g, b, _ = c.YCbCr.RGBA()
		return color.NRGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(c.A) * 0x101}
	case *image.Paletted:
		if c, straight := source.At(x, y).(color.NRGBA); straight {
			return widen(c)
		}
		r, g, b, a = source.RGBA64At(x, y).RGBA()
	case image.RGBA64Image:
		r, g, b, a = source.RGBA64At(x, y).RGBA()
	default:
		r, g, b, a = picture.At(x, y).RGBA()
	}
	if a != 0 && a != math.MaxUint16 {
		r, g, b = r*math.MaxUint16/a, g*math.MaxUint16/a, b*math.MaxUint16/a
	}
	return color.NRGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
}

func widen(c color.NRGBA) color.NRGBA64 {
	return color.NRGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: uint16(c.A) * 0x101}
}
