package render_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/ktxtest"
	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// drawEveryBlockFormat shows random blocks of each format, and the Basis samples, one picture under another.
func drawEveryBlockFormat(t *testing.T) (names []string, pixels []byte) {
	size := image.Pt(126, 63)
	r := rendertest.New(t, render.Config{Size: size, MSAA: 1, ShadowSize: 32, Anisotropy: 1})
	whole := testscene.Square(2, testscene.White, 0)
	whole.UV = []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}}
	wide := scene.Pose{Scale: mgl32.Vec3{2, 1, 1}} // A texel to a pixel: drivers differ on a pixel that lies between two.
	draw := func(name string, file []byte, scale float32) {
		s := testscene.Flat()
		s.Add(scene.Spec{Mesh: testscene.Mesh(t, whole), Pose: wide, Material: scene.NewMaterial(scene.Surface{
			Unlit: true, Alpha: scene.Blend, BaseColor: mgl32.Vec4{scale, scale, scale, 1},
			BaseColorMap: scene.Map{Texture: textureInFile(t, file), Sampler: scene.Sampler{Minify: scene.Nearest, Magnify: scene.Nearest}},
		})})
		names, pixels = append(names, name), append(pixels, r.Step(s, nil, 1).Pix...)
	}
	for format := texel.BC1; format <= texel.BC7; format++ {
		if format.Layout().SRGB {
			continue
		}
		blocks := make([]byte, format.Layout().Bytes(size))
		_, _ = rand.NewChaCha8([32]byte{}).Read(blocks)
		file := ktxtest.File{Format: uint32(format), Size: size, Levels: [][]byte{blocks}}.Bytes()
		draw(format.Layout().Name, file, 1)
		if format == texel.BC6H || format == texel.BC6HSigned {
			draw(format.Layout().Name+", darkened", file, 0.002)
		}
	}
	for _, name := range []string{"etc1s-disc", "uastc-disc", "uastc-patches"} {
		draw(name, ktxtest.Sample(name), 1)
	}
	return names, pixels
}

// The driver's decoders are the oracle for ours.
func TestADeviceWithoutBCDrawsTheSame(t *testing.T) {
	const variable = "WEFT_TEST_PICTURE"
	names, want := drawEveryBlockFormat(t)
	if _, child := shim.Child(); child {
		vktest.Check(t, os.WriteFile(os.Getenv(variable), want, 0o666))
		return
	}
	t.Setenv(variable, filepath.Join(t.TempDir(), "pixels"))
	shim.Rerun(t, shim.Options{Minimal: true})
	got, err := os.ReadFile(os.Getenv(variable))
	vktest.Check(t, err)
	length := len(want) / len(names)
	for i, name := range names {
		picture := func(pixels []byte) *image.RGBA {
			return &image.RGBA{Pix: pixels[i*length:][:length], Stride: 4 * 126, Rect: image.Rect(0, 0, 126, 63)}
		}
		// Drivers round the signed formats differently, and one step from zero shows in sRGB.
		if !rendertest.Similar(t, picture(got), picture(want), rendertest.Tolerance{Pixels: 0.01}) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestTexturesOnOtherDevices(t *testing.T) {
	for name, options := range map[string]shim.Options{
		"discrete":            {Discrete: true, TransferQueue: true},
		"minimal":             {Minimal: true, HiddenFormats: []shim.Format{shim.Format(texel.RGBA16)}},
		"converting to queue": {TransferQueue: true, HiddenFormats: []shim.Format{shim.Format(texel.BC7SRGB)}},
		"only halves":         {HiddenFormats: []shim.Format{shim.Format(texel.RGBA16), shim.Format(texel.RGBA32F)}},
	} {
		t.Run(name, func(t *testing.T) {
			if onShim(t, options) {
				expectWideTextures(t)
				expectCompressedTexturesToArrive(t)
			}
		})
	}
}

func TestATextureTooLargeForTheDevice(t *testing.T) {
	if !onShim(t, shim.Options{Minimal: true}) {
		return
	}
	r := newTiny(t, render.Config{})
	wide := image.NewGray(image.Rect(0, 0, 2*r.Device().MaxImageSize, 2))
	texture, err := scene.NewTexture(wide, scene.EncodingSRGB)
	vktest.Check(t, err)
	s := showingMiddleOf(t, texture, scene.Opaque)
	expectMiddle(t, r.Step(s, func(*scene.Tick) error { return texture.Update(wide.Rect, primaries[1], image.Point{}) }, 2), testscene.Green)

	texture, err = scene.NewTextureWith(wide, scene.TextureOptions{NoMipmaps: true})
	vktest.Check(t, err)
	err = r.Run(withPatience(t), showingMiddleOf(t, texture, scene.Opaque), func(now *scene.Tick) error {
		if now.Time > 0.1 {
			return scene.ErrQuit
		}
		return nil
	})
	vktest.Check(t, err)
	vktest.OneLine(t, errors.Join(r.Refusals()...), "4096", "mipmaps")
}
