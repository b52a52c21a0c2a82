package scene

import (
	"image"
	"testing"
)

func TestNilArgumentsAreErrors(t *testing.T) {
	wantErrorAbout(t, meshFrom(t, bareTriangle()).ReplaceWith(nil), "mesh is nil")
	texture := textureFrom(t, greyRow(1, 2), EncodingSRGB)
	for _, picture := range []image.Image{nil, (*image.RGBA)(nil), (*image.Gray)(nil), (*FloatImage)(nil)} {
		_, err := NewTexture(picture, EncodingSRGB)
		wantErrorAbout(t, err, "no picture")
		wantErrorAbout(t, texture.Replace(picture), "no picture")
		wantErrorAbout(t, texture.Update(image.Rect(0, 0, 1, 1), picture, image.Point{}), "no picture")
	}
}
