package asset

import (
	"image"
	"image/color"

	"github.com/weft/weft/internal/texel"
)

// Patch is where an update's pixels come from: floats for a texture of floats, and a picture for any other.
type Patch struct {
	Picture image.Image
	From    image.Point
	Linear  bool // As in the texture's options.

	Floats []float32 // From the corner on.
	Stride int
}

// write allocates nothing, if the picture is one of the standard library's.
func (p *Patch) write(out []byte, pitch int, format texel.Format, size image.Point) {
	for y := range size.Y {
		row := out[y*pitch:]
		switch {
		case format.IsFloat():
			format.Encode(row, p.Floats[y*p.Stride:][:4*size.X])
		case format == texel.RGBA16:
			row = row[:0]
			for x := range size.X {
				row = appendWide(row, straightAt(p.Picture, p.From.X+x, p.From.Y+y), p.Linear)
			}
		default:
			p.writeBytes(row[:4*size.X], p.From.Y+y)
		}
	}
}

func (p *Patch) writeBytes(row []byte, y int) {
	one := func(x int) {
		c := straightAt(p.Picture, p.From.X+x, y)
		*(*[4]byte)(row[4*x:]) = [4]byte{byte(c.R >> 8), byte(c.G >> 8), byte(c.B >> 8), byte(c.A >> 8)}
	}
	switch source := p.Picture.(type) {
	case *image.NRGBA:
		copy(row, source.Pix[source.PixOffset(p.From.X, y):])
	case *image.RGBA:
		copy(row, source.Pix[source.PixOffset(p.From.X, y):])
		for i := 3; i < len(row); i += 4 {
			if row[i] != 255 {
				one(i / 4)
			}
		}
	case *image.Gray:
		for x, grey := range source.Pix[source.PixOffset(p.From.X, y):][:len(row)/4] {
			*(*[4]byte)(row[4*x:]) = [4]byte{grey, grey, grey, 255}
		}
	case *image.YCbCr:
		for x := range len(row) / 4 {
			c := source.YCbCrAt(p.From.X+x, y)
			r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
			*(*[4]byte)(row[4*x:]) = [4]byte{r, g, b, 255}
		}
	default:
		for x := range len(row) / 4 {
			one(x)
		}
	}
}
