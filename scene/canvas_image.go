package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
)

// Image is a texture, or a part of one, as a Canvas draws it. It is a plain value.
type Image struct {
	// Texture may be a view's target, whose light is cut off at white.
	Texture *Texture
	// Region is in texels. Default: all of it. Nothing outside it shows at any size, so an atlas needs no margins.
	Region Rect
	// Border makes a nine-slice panel: its corners keep their size, and its sides their thickness.
	// A panel that is too small for them shrinks them alike.
	Border Border
	// BorderScale is the length in units of a texel of the border: 0.5 for art at twice the resolution. Default: 1.
	BorderScale float32

	Pixelated    bool // Enlarged texels are squares, and are not smoothed into each other.
	FlipX, FlipY bool
}

// Border is how far the edges of an Image reach in from each side, in texels. It is a plain value.
type Border struct{ Left, Top, Right, Bottom float32 }

// DrawImage stretches an image over a rectangle, and multiplies it by a tint. A released texture draws nothing.
// In real time a texture shows from the frame in which it has reached the GPU, and is sent there even at no opacity.
func (c Canvas) DrawImage(image Image, r Rect, tint mgl32.Vec4) {
	const method = "Canvas.DrawImage"
	border := mgl32.Vec4{image.Border.Left, image.Border.Top, image.Border.Right, image.Border.Bottom}
	if !c.finite(method, r.sum()+image.Region.sum()+border.Len()+image.BorderScale) {
		return
	}
	if image.Texture == nil {
		c.scene.refuseMark(method, errNoTexture)
		return
	}
	texture := image.Texture.cell.Load()
	if texture == nil || !c.shows(r) {
		return
	}
	if err := image.check(texture); err != nil {
		c.scene.refuseMark(method, err)
		return
	}
	region := image.Region
	if region != (Rect{}) && region.Width*region.Height == 0 {
		return // As with a bar that has run out.
	}
	d := state.Drawing{Sprite: asset.Sprite{
		Pane: c.pane(r), Border: border, Region: asset.Area{region.X, region.Y, region.X + region.Width, region.Y + region.Height},
		Kind: asset.ImageSprite | when(image.Pixelated, asset.Pixelated) | when(texture.IsTarget(), asset.Premultiplied) |
			when(image.FlipX, asset.FlippedX) | when(image.FlipY, asset.FlippedY),
	}}
	if border != (mgl32.Vec4{}) {
		d.Rim = rim(border.Mul(cmp.Or(image.BorderScale, 1)*c.scale), &d.Pane)
	}
	d.Texture = c.scene.world.UseTexture(&image.Texture.cell.Cell)
	c.add(method, &d, tint)
}

var errNoTexture = errors.New("image has no texture")

// rim fits a border, in pixels, to a pane. Upright, its edges fall between pixels, and none vanishes while it has room.
func rim(border mgl32.Vec4, pane *asset.Pane) mgl32.Vec4 {
	fit := float32(1)
	for axis, side := range pane.Size {
		if both := border[axis] + border[axis+2]; both > side {
			fit = min(fit, side/both)
		}
	}
	border = border.Mul(fit)
	if !pane.Upright() {
		return border
	}
	for i, width := range border {
		room := pane.Size[i%2] - when(i >= 2, border[i%2])
		border[i] = min(max(asset.Snap(width), when(width > 0, float32(1))), room)
	}
	return border
}

func (m *Image) check(texture *asset.Texture) error {
	const slack = 1.0 / 64 // For regions that were worked out by dividing.
	whole := Rect{Width: float32(texture.Width), Height: float32(texture.Height)}
	r, b := cmp.Or(m.Region, whole), m.Border
	switch {
	case texture.Layers != 0:
		return errors.New("its texture has layers, and must be a flat picture")
	case min(r.Width, r.Height, b.Left, b.Top, b.Right, b.Bottom, m.BorderScale) < 0:
		return errors.New("its region or its border has a negative size: to mirror it, see FlipX")
	case texture.ScreenScale != 0:
		return nil // Only a frame knows its size.
	case min(r.X, r.Y, whole.Width-r.X-r.Width, whole.Height-r.Y-r.Height) < -slack:
		return fmt.Errorf("region %+v is not within its texture of %dx%d", r, texture.Width, texture.Height)
	case b.Left+b.Right > r.Width || b.Top+b.Bottom > r.Height:
		return fmt.Errorf("border %+v is more than its image of %gx%g", b, r.Width, r.Height)
	}
	return nil
}
