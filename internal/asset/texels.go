package asset

import (
	"image"
	"image/color"
	"image/draw"
)

// texels never goes through premultiplied colour where the source is not premultiplied:
// a material that ignores alpha still needs the colour of transparent texels.
func texels(picture image.Image) []byte {
	bounds := picture.Bounds()
	out := image.NewNRGBA(bounds)
	set := func(at func(x, y int) color.NRGBA) {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				out.SetNRGBA(x, y, at(x, y))
			}
		}
	}
	switch source := picture.(type) {
	case *image.NRGBA:
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			copy(out.Pix[out.PixOffset(bounds.Min.X, y):][:out.Stride], source.Pix[source.PixOffset(bounds.Min.X, y):])
		}
	case *image.NRGBA64:
		set(func(x, y int) color.NRGBA {
			c := source.NRGBA64At(x, y)
			return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
		})
	case *image.NYCbCrA:
		set(func(x, y int) color.NRGBA {
			c := source.NYCbCrAAt(x, y)
			r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
			return color.NRGBA{R: r, G: g, B: b, A: c.A}
		})
	default:
		if opaque, ok := picture.(interface{ Opaque() bool }); ok && opaque.Opaque() {
			// The two layouts agree when alpha is 1, and only RGBA has fast conversions.
			draw.Draw(&image.RGBA{Pix: out.Pix, Stride: out.Stride, Rect: bounds}, bounds, picture, bounds.Min, draw.Src)
			break
		}
		set(func(x, y int) color.NRGBA { return color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA) })
		if premultiplied(picture) {
			bleed(out.Pix, bounds.Dx(), 1)
		}
	}
	return out.Pix
}

// premultiplied reports whether a picture has no colour where it is clear.
func premultiplied(picture image.Image) bool {
	switch picture.(type) {
	case *image.RGBA, *image.RGBA64, *image.Alpha, *image.Alpha16:
		return true
	}
	return false
}

// bleed gives each clear texel the colour of the nearest that is not. Filters and mipmaps would otherwise mix black
// into every edge. A channel has depth bytes.
func bleed(texels []byte, width, depth int) {
	size := 4 * depth
	count := len(texels) / size
	shows := func(i int) bool { return texels[size*i+3*depth]|texels[size*i+size-1] != 0 }
	coloured, queue := make([]bool, count), []int32(nil)
	for i := range coloured {
		coloured[i] = shows(i)
	}
	spread := func(from int) {
		give := func(to int, inside bool) {
			if inside && !coloured[to] {
				copy(texels[size*to:][:3*depth], texels[size*from:])
				coloured[to], queue = true, append(queue, int32(to))
			}
		}
		give(from-1, from%width > 0)
		give(from+1, from%width < width-1)
		give(from-width, from >= width)
		give(from+width, from+width < count)
	}
	for i := range count {
		if shows(i) {
			spread(i)
		}
	}
	for i := 0; i < len(queue); i++ {
		spread(int(queue[i]))
	}
}
