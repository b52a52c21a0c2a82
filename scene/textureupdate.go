package scene

import (
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/internal/asset"
)

// Update copies part of a picture over an area of the texture, in place. As with draw.Draw, the picture's point from
// goes to area.Min, and what lies outside either is left out. A texture of floats takes a *FloatImage, and no other does.
//
// All of a tick's updates show in the frame that shows that tick, whatever the upload budget. They cost what their
// area does, and once they are steady they make no garbage. Mipmaps follow, which takes several times as long:
// see TextureOptions.NoMipmaps. Clear texels keep their own colour, for every material.
//
// A view's target and a compressed texture cannot be updated.
func (t *Texture) Update(area image.Rectangle, picture image.Image, from image.Point) error {
	if isNil(picture) {
		return errors.New("texture update has no picture")
	}
	floats, isFloat := picture.(*FloatImage)
	for { // Again only if another goroutine replaces the texture meanwhile.
		packed := t.cell.Load()
		if err := checkUpdate(packed, isFloat); err != nil {
			return err
		}
		offset := area.Min.Sub(from)
		clipped := area.Intersect(image.Rect(0, 0, packed.Width, packed.Height)).Intersect(picture.Bounds().Add(offset))
		if clipped.Empty() {
			return nil
		}
		patch := asset.Patch{Picture: picture, From: clipped.Min.Sub(offset), Linear: t.options.Linear}
		if isFloat {
			if err := floats.checkLength(); err != nil {
				return err
			}
			patch.Floats, patch.Stride = floats.from(patch.From.X, patch.From.Y), floats.Stride
		}
		if t.cell.Update(packed, clipped, patch) {
			return nil
		}
	}
}

func checkUpdate(packed *asset.Texture, withFloats bool) error {
	switch {
	case packed == nil:
		return fmt.Errorf("texture %w", ErrReleased)
	case packed.IsTarget():
		return errors.New("a view's target cannot be updated with a picture")
	case packed.Format.Layout().BlockSide > 1:
		return errors.New("a compressed texture cannot be updated: use Replace")
	case packed.Format.IsFloat() != withFloats:
		return fmt.Errorf("the texture holds %s, and a *FloatImage is for a texture of floats and the only picture for one: use Replace", packed.Format.Layout().Name)
	}
	return nil
}
