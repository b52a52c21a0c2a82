package gltf_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/internal/testing/ktxtest"
	"github.com/weft/weft/internal/texel"
)

// paintedWithKTX2 has a PNG to fall back on.
func paintedWithKTX2(file []byte) *gltftest.Builder {
	b := gltftest.New()
	b.Use("KHR_texture_basisu")
	b.TextureFile("paint.ktx2", file)
	texture := b.Texture(gltftest.PNG(gltftest.Quarters()))
	b.At("textures", texture)["extensions"] = object{"KHR_texture_basisu": object{"source": 0}}
	b.ShowSquare(gltftest.Painted(texture))
	return b
}

func TestKTX2IsKeptCompressedInTheEncodingOfItsUse(t *testing.T) {
	b := paintedWithKTX2(ktxtest.Sample("etc1s-disc"))
	b.Require("KHR_texture_basisu")
	b.At("materials", 0)["normalTexture"] = object{"index": 1}
	b.At("materials", 0)["alphaMode"] = "MASK"
	textures := firstMaterial(load(t, b)).Textures
	wantEqual(t, "the colour's format", textures[asset.BaseColorMap].Load().Format, texel.BC7SRGB)
	wantEqual(t, "the normals' format", textures[asset.NormalMap].Load().Format, texel.BC7)

	const blocks, texels = 180 + 45 + 15 + 2 + 1 + 1 + 1, 2660 + 665 + 153 + 32 + 8 + 2 + 1
	report := inspect(t, b)
	wantEqual(t, "images", report.Images, []gltf.ImageReport{
		{Name: "paint.ktx2", Format: "KTX2 ETC1S", Width: 70, Height: 38, GPUFormat: "BC7", GPUBytes: 2 * 16 * blocks, Levels: 7},
	})
	wantEqual(t, "bytes", [3]int64{report.MeshBytes, report.TextureBytes, report.UnpackedTextureBytes},
		[3]int64{int64(len(firstMesh(load(t, b)).Bytes)), 2 * 16 * blocks, 2 * 4 * texels})
	if text := report.String(); !strings.Contains(text, "paint.ktx2: KTX2 ETC1S, 70x38, 7 levels, kept as BC7") {
		t.Errorf("the report is\n%s", text)
	}
}

func TestKTX2WithoutMipmapsGetsNone(t *testing.T) {
	material := firstMaterial(load(t, paintedWithKTX2(ktxtest.Sample("uastc-patches"))))
	wantEqual(t, "levels", len(material.Textures[asset.BaseColorMap].Load().Levels), 1)
}

func TestKTX2OfAnotherKindGivesWayToTheFallback(t *testing.T) {
	b := paintedWithKTX2(ktxtest.With(ktxtest.Sample("uastc-disc"), ktxtest.FacesAt, 6))
	wantWarnings(t, b, "its fallback: the KTX2 file holds a cube map")
	wantEqual(t, "the picture", inspect(t, b).Images[0].Format, "PNG")
}

func TestBrokenKTX2IsNamedAndCounted(t *testing.T) {
	file := ktxtest.Sample("etc1s-ramps")
	huge := ktxtest.With(ktxtest.With(file, ktxtest.WidthAt, 16384), ktxtest.HeightAt, 16384)
	for cause, broken := range map[string][]byte{
		"truncated":          file[:len(file)-1],
		"ETC1S colour slice": ktxtest.With(file, ktxtest.HeightAt, 400),
		"MaxBytes":           huge,
	} {
		_, err := gltf.Loader{MaxBytes: 200 << 20}.Load(t.Context(), paintedWithKTX2(broken).FS(), "model.glb")
		for _, phrase := range []string{"model.glb", "paint.ktx2", cause} {
			if err == nil || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %v, want one line about %q", err, phrase)
			}
		}
	}
}
