package scene

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/ktxtest"
	"github.com/weft/weft/internal/texel"
)

func TestUpdateGivesTheTexelsOfNewTextureWithoutGarbage(t *testing.T) {
	bounds := image.Rect(3, 5, 12, 11)
	video := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
	random := rand.NewChaCha8([32]byte{})
	_, _ = random.Read(video.Y)
	_, _ = random.Read(video.Cb)
	pictures := []image.Image{video}
	for _, picture := range []draw.Image{
		image.NewNRGBA(bounds), image.NewRGBA(bounds), image.NewGray(bounds), image.NewGray16(bounds),
		image.NewNRGBA64(bounds), image.NewRGBA64(bounds), image.NewPaletted(bounds, palette.WebSafe),
	} {
		draw.DrawMask(picture, bounds, video, bounds.Min, image.NewUniform(color.Alpha{A: 200}), image.Point{}, draw.Src)
		pictures = append(pictures, picture)
	}
	for _, options := range []TextureOptions{{}, {Precise: true}} {
		for _, picture := range pictures {
			want, _ := NewTextureWith(picture, options)
			texture, _ := NewTextureWith(image.NewGray(bounds), options)
			garbage := testing.AllocsPerRun(3, func() {
				if err := texture.Update(image.Rect(-1, -2, 99, 99), picture, bounds.Min.Sub(image.Pt(1, 2))); err != nil {
					t.Fatal(err)
				}
			})
			if same := slices.EqualFunc(texture.cell.Load().Levels, want.cell.Load().Levels, bytes.Equal); !same || garbage > 0 {
				t.Errorf("%T, %+v: the same texels is %v, with %g allocations", picture, options, same, garbage)
			}
		}
	}
}

func TestUpdateOfFloats(t *testing.T) {
	texture, patch := textureFrom(t, NewFloatImage(image.Rect(0, 0, 2, 2)), EncodingLinear), NewFloatImage(image.Rect(4, 4, 6, 6))
	patch.SetFloat(5, 5, mgl32.Vec4{400, 0, -8, 1})
	if err := texture.Update(image.Rect(1, 0, 2, 2), patch, image.Pt(5, 5)); err != nil {
		t.Fatal(err)
	}
	if top, next := wideTexel(texture, 0, 1), wideTexel(texture, 1, 0); top != patch.FloatAt(5, 5) || next != top.Mul(0.25) {
		t.Errorf("got %v, and the mipmap %v", top, next)
	}
}

func TestUpdateRefusesWhatItCannotChange(t *testing.T) {
	all := image.Rect(0, 0, 1, 1)
	target, _ := NewTarget(TargetSize{})
	compressed, _ := ReadTexture(bytes.NewReader(ktxtest.Sample("uastc-disc")), EncodingSRGB)
	plain, floats := textureFrom(t, greyRow(1), EncodingSRGB), textureFrom(t, NewFloatImage(all), EncodingSRGB)
	wantErrorAbout(t, target.Update(all, image.White, all.Min), "target")
	wantErrorAbout(t, compressed.Update(all, image.White, all.Min), "compressed")
	wantErrorAbout(t, floats.Update(all, image.White, all.Min), "FloatImage")
	wantErrorAbout(t, floats.Update(all, &FloatImage{Rect: all}, all.Min), "does not fit")
	wantErrorAbout(t, plain.Update(all, NewFloatImage(all), all.Min), "FloatImage")
	wantErrorAbout(t, plain.Update(all, nil, all.Min), "no picture")
	plain.Release()
	if err := plain.Update(all, image.White, all.Min); !errors.Is(err, ErrReleased) || plain.GPUBytes() != 0 {
		t.Errorf("after Release, got %v", err)
	}
}

func TestReadTextureMakesMipmapsOnlyIfAKTX2AsksForThem(t *testing.T) {
	file := ktxtest.File{Format: 37, Size: image.Pt(2, 1), Levels: [][]byte{{0, 0, 0, 255, 254, 0, 0, 255}}}.Bytes()
	for levels, want := range map[uint32]int64{1: 8, 0: 12} {
		texture, err := ReadTexture(bytes.NewReader(ktxtest.With(file, ktxtest.LevelsAt, levels)), EncodingSRGB)
		if err != nil {
			t.Fatal(err)
		}
		if texture.GPUBytes() != want || texture.cell.Load().Format != texel.RGBA8SRGB {
			t.Errorf("with %d levels: %d bytes, want %d", levels, texture.GPUBytes(), want)
		}
	}
}

// A PNG with a palette decodes to the first of these, and a lossy WebP to the second.
func TestClearTexelsKeepTheirColourInUpdatesAndPreciseTextures(t *testing.T) {
	bounds := image.Rect(0, 0, 1, 1)
	photo := image.NewNYCbCrA(bounds, image.YCbCrSubsampleRatio444)
	photo.Y[0], photo.Cb[0], photo.Cr[0] = 255, 128, 128
	for _, picture := range []image.Image{image.NewPaletted(bounds, color.Palette{color.NRGBA{R: 255, G: 255, B: 255}}), photo} {
		for options, want := range map[TextureOptions]string{{}: "\xff\xff\xff\x00", {Precise: true}: "\xff\xff\xff\xff\xff\xff\x00\x00"} {
			made, _ := NewTextureWith(picture, options)
			updated, _ := NewTextureWith(image.NewGray(bounds), options)
			garbage := testing.AllocsPerRun(3, func() {
				if err := updated.Update(bounds, picture, image.Point{}); err != nil {
					t.Fatal(err)
				}
			})
			first, later := made.cell.Load().Levels[0], updated.cell.Load().Levels[0]
			if string(first) != want || string(later) != want || garbage > 0 {
				t.Errorf("%T, %+v: clear white is made as %x, and updated to %x with %g allocations", picture, options, first, later, garbage)
			}
		}
	}
}
