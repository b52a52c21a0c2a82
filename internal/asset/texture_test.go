package asset

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"
)

func TestMipmapsAverageLightNotCodes(t *testing.T) {
	checks := &image.NRGBA{Pix: []byte{0, 0, 0, 0, 255, 255, 0, 255, 255, 0, 0, 255, 0, 0, 0, 0}, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
	// Half the light is 188 in sRGB, and a quarter 137. Alpha is never encoded.
	if got, want := NewTexture(checks, false).Levels[1], []byte{188, 137, 0, 128}; !bytes.Equal(got, want) {
		t.Errorf("sRGB: got %v, want %v", got, want)
	}
	if got := NewTexture(checks, true).Levels[1]; got[0] != 127 && got[0] != 128 || got[1] != 64 || got[3] != 128 {
		t.Errorf("linear: got %v, want 127.5, 64, 0, 128", got)
	}
}

func TestOneColourStaysTheSameAtEveryLevel(t *testing.T) {
	for code := range 256 {
		for _, linear := range []bool{false, true} {
			picture := &image.NRGBA{Pix: bytes.Repeat([]byte{uint8(code)}, 7*4*4), Stride: 7 * 4, Rect: image.Rect(0, 0, 7, 4)}
			for level, texels := range NewTexture(picture, linear).Levels {
				if bytes.Count(texels, []byte{uint8(code)}) != len(texels) {
					t.Fatalf("%d became %v at level %d (linear: %v)", code, texels, level, linear)
				}
			}
		}
	}
}

func TestLevelsHaveVulkansSizes(t *testing.T) {
	for size, want := range map[image.Point][]int{{1, 1}: {1}, {8, 2}: {16, 4, 2, 1}, {1, 5}: {5, 2, 1}, {7, 7}: {49, 9, 1}} {
		var got []int
		for _, level := range NewTexture(image.NewGray(image.Rectangle{Max: size}), false).Levels {
			got = append(got, len(level)/4)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: got levels of %v texels, want %v", size, got, want)
		}
	}
}

func TestAnOddSideDropsNoTexel(t *testing.T) {
	corner := image.NewGray(image.Rect(0, 0, 3, 3))
	corner.Pix[8] = 225
	if got := NewTexture(corner, true).Levels[1][0]; got != 25 {
		t.Errorf("got %d, want a ninth of 225", got)
	}
}

func TestEveryKindOfPicture(t *testing.T) {
	one := image.Rect(5, 5, 6, 6)
	part := image.NewNRGBA(image.Rect(0, 0, 9, 9))
	part.SetNRGBA(5, 5, color.NRGBA{R: 1, G: 2, B: 3})
	grey := image.YCbCr{Y: []byte{90}, Cb: []byte{128}, Cr: []byte{128}, YStride: 1, CStride: 1, Rect: one}
	for _, test := range []struct {
		picture image.Image
		want    []byte
	}{
		{part.SubImage(one), []byte{1, 2, 3, 0}},
		{&image.NRGBA64{Pix: []byte{1, 1, 2, 2, 3, 3, 0, 0}, Stride: 8, Rect: one}, []byte{1, 2, 3, 0}},
		{image.NewPaletted(one, color.Palette{color.NRGBA{R: 1, G: 2, B: 3}}), []byte{1, 2, 3, 0}},
		{&image.NYCbCrA{YCbCr: grey, A: []byte{0}, AStride: 1}, []byte{90, 90, 90, 0}},
		{&image.RGBA{Pix: []byte{1, 2, 3, 255}, Stride: 4, Rect: one}, []byte{1, 2, 3, 255}},
		{&image.RGBA{Pix: []byte{51, 17, 0, 51}, Stride: 4, Rect: one}, []byte{255, 85, 0, 51}},
		{&image.Gray16{Pix: []byte{90, 90}, Stride: 2, Rect: one}, []byte{90, 90, 90, 255}},
		{&grey, []byte{90, 90, 90, 255}},
	} {
		if got := NewTexture(test.picture, false).Levels[0]; !bytes.Equal(got, test.want) {
			t.Errorf("%T: got %v, want %v", test.picture, got, test.want)
		}
	}
}

func TestATargetCanFollowTheScreen(t *testing.T) {
	screen := image.Pt(100, 1)
	if got := (&Texture{ScreenScale: 0.5}).Size(screen); got != image.Pt(50, 1) {
		t.Errorf("got %v at half the screen's size", got)
	}
	if got := (&Texture{Width: 3, Height: 4}).Size(screen); got != image.Pt(3, 4) {
		t.Errorf("got %v for a fixed size", got)
	}
}
