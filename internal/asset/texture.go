package asset

import (
	"image"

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
