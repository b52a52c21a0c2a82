package asset

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/weft/weft/internal/texel"
)

// Texture is a picture with its mipmaps, or the description of a view's target.
type Texture struct {
	Width, Height int
	Format        texel.Format
	Layers        int      // If not 0, it is an array of this many.
	Cube          bool     // Its six layers are a cube's faces.
	Levels        [][]byte // Largest first, each with all its layers. Colour is not premultiplied. A target has none.
	OwnMipmaps    bool     // They came from a file, so no version of it has others.
	ScreenScale   float32  // For a target that follows the screen: its share of each side.

	// Canvas is set once the texture is changed in place. The bytes of its Levels are then the canvas's alone.
	Canvas   *Canvas
	revision int64 // Under the canvas's mutex.
}

// IsTarget reports whether a view draws the texture.
func (t *Texture) IsTarget() bool { return t.Levels == nil }

// Size returns the size in texels, which for some targets depends on the screen's.
func (t *Texture) Size(screen image.Point) image.Point {
	if t.ScreenScale == 0 {
		return image.Pt(t.Width, t.Height)
	}
	return image.Pt(max(1, int(float32(screen.X)*t.ScreenScale)), max(1, int(float32(screen.Y)*t.ScreenScale)))
}

// Fit is Size, with neither side over a device's limit.
func (t *Texture) Fit(screen image.Point, limit int) image.Point {
	size := t.Size(screen)
	return image.Pt(min(size.X, limit), min(size.Y, limit))
}

// TextureOptions say how a picture is kept.
type TextureOptions struct{ Linear, Precise, NoMipmaps bool }

// NewTexture copies a picture at 8 bits a channel, with mipmaps.
func NewTexture(picture image.Image, linear bool) *Texture {
	return TextureOptions{Linear: linear}.FromPicture(picture)
}

// FromPicture copies a picture and builds its mipmaps. Doing that here, not by blits, keeps the
// work on the loader's goroutine, gives the same texels on every driver, and suits a transfer queue.
func (o TextureOptions) FromPicture(picture image.Image) *Texture {
	size := picture.Bounds().Size()
	t := &Texture{Width: size.X, Height: size.Y}
	switch {
	case o.Precise:
		t.Format, t.Levels = texel.RGBA16, [][]byte{wideTexels(picture, o.Linear)}
	case o.Linear:
		t.Format, t.Levels = texel.RGBA8, [][]byte{texels(picture)}
	default:
		t.Format, t.Levels = texel.RGBA8SRGB, [][]byte{texels(picture)}
	}
	if !o.NoMipmaps {
		t.AddMipmaps()
	}
	return t
}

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
