package scene

import (
	"errors"
	"image"
	"math"
	"testing"
)

func textureFrom(t *testing.T, picture image.Image, encoding Encoding) *Texture {
	t.Helper()
	texture, err := NewTexture(picture, encoding)
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

func greyRow(codes ...uint8) *image.Gray {
	return &image.Gray{Pix: codes, Stride: len(codes), Rect: image.Rect(0, 0, len(codes), 1)}
}

func TestTextureMipmapsFollowTheEncoding(t *testing.T) {
	for encoding, want := range map[Encoding]uint8{EncodingSRGB: 187, EncodingLinear: 127} {
		texture := textureFrom(t, greyRow(0, 254), encoding)
		first := texture.cell.Load().Levels[1][0]
		err := texture.Replace(greyRow(254, 0, 0, 254))
		if second := texture.cell.Load().Levels[2][0]; err != nil || first != want || second != want {
			t.Errorf("encoding %d: got %d, and after Replace %d (%v), want %d", encoding, first, second, err, want)
		}
	}
}

func TestClearTexelsOfAPremultipliedPictureDarkenNoEdge(t *testing.T) {
	sprite := image.NewRGBA(image.Rect(3, 3, 10, 8))
	copy(sprite.Pix[sprite.PixOffset(5, 4):], []uint8{255, 0, 255, 255})
	levels := textureFrom(t, sprite, EncodingSRGB).cell.Load().Levels
	for level, texels := range levels {
		for i := 0; i < len(texels); i += 4 {
			if [3]uint8(texels[i:]) != [3]uint8{255, 0, 255} || level == 0 && (texels[i+3] != 0) != (i == 4*(7+2)) {
				t.Fatalf("texel %d of level %d is %v", i/4, level, texels[i:i+4])
			}
		}
	}
}

func TestTextureCopiesItsPicture(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	texture := textureFrom(t, picture, EncodingSRGB)
	picture.Pix[0] = 9
	if texture.cell.Load().Levels[0][0] != 0 {
		t.Error("the texture changed with the picture")
	}
}

func TestTextureRefusesBadPictures(t *testing.T) {
	texture := textureFrom(t, greyRow(make([]uint8, MaxTextureSize)...), EncodingSRGB)
	for cause, picture := range map[string]image.Image{
		"no picture": nil, "0x1": greyRow(), "16385x1": greyRow(make([]uint8, MaxTextureSize+1)...), "each side": image.White,
	} {
		_, err := NewTexture(picture, EncodingSRGB)
		wantErrorAbout(t, err, cause)
		wantErrorAbout(t, texture.Replace(picture), cause)
	}
	texture.Release()
	if err := texture.Replace(greyRow(1)); !errors.Is(err, ErrReleased) {
		t.Errorf("after Release, got %v", err)
	}
}

func TestTextureTargets(t *testing.T) {
	for size, want := range map[TargetSize]image.Point{{}: {80, 60}, {Scale: 0.5}: {40, 30}, {Width: 7, Height: 9, Scale: 2}: {7, 9}} {
		target, err := NewTarget(size)
		if err != nil {
			t.Fatal(err)
		}
		if got := target.cell.Load().Size(image.Pt(80, 60)); got != want {
			t.Errorf("%+v: got %v, want %v", size, got, want)
		}
		wantErrorAbout(t, target.Replace(greyRow(1)), "cannot be replaced")
	}
	for cause, size := range map[string]TargetSize{"is 3": {Scale: 3}, "is -1": {Scale: -1}, "is NaN": {Scale: float32(math.NaN())}, "7x0": {Width: 7}} {
		_, err := NewTarget(size)
		wantErrorAbout(t, err, cause)
	}
}
