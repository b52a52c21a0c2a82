package scene

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

func TestMaterialDefaults(t *testing.T) {
	want := asset.Material{Factors: asset.Factors{BaseColor: mgl32.Vec4{1, 1, 1, 1}, AlphaCutoff: 0.5, NormalScale: 1, Occlusion: 1}}
	if got := *NewMaterial(Surface{}).cell.Load(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMaterialClasses(t *testing.T) {
	paint := Map{Texture: textureFrom(t, greyRow(1), EncodingSRGB)}
	for want, surface := range map[asset.Class]Surface{
		asset.Masked | asset.DoubleSided:                  {Alpha: Mask, DoubleSided: true},
		asset.Blended | asset.Unlit:                       {Alpha: Blend, Unlit: true},
		asset.Custom:                                      {Shader: new(Shader), ShaderMaps: [3]Map{2: paint}},
		1<<asset.BaseColorMap | 1<<asset.NormalMap:        {BaseColorMap: paint, NormalMap: paint},
		1<<asset.OcclusionMap | 1<<asset.EmissiveMap:      {OcclusionMap: paint, EmissiveMap: paint},
		1<<asset.MetallicRoughnessMap | asset.DoubleSided: {MetallicRoughnessMap: paint, DoubleSided: true},
	} {
		packed := NewMaterial(surface).cell.Load()
		if bound := packed.Textures != [asset.Maps]*asset.Cell[asset.Texture]{}; packed.Class != want || packed.Class.Binds() != bound {
			t.Errorf("got class %#b with textures %v, want %#b", packed.Class, packed.Textures, want)
		}
	}
}

func TestMaterialMapsScaleThenRotateThenOffset(t *testing.T) {
	packed := NewMaterial(Surface{NormalMap: Map{
		Texture: textureFrom(t, greyRow(1), EncodingLinear), Coordinates: UV2,
		Sampler: Sampler{WrapU: Clamp, WrapV: MirroredRepeat, Minify: Nearest, NoMipmaps: true},
		Scale:   mgl32.Vec2{2, 3}, Rotation: math.Pi / 2, Offset: mgl32.Vec2{100, 200},
	}}).cell.Load()
	// V points down the picture, so a quarter turn counter-clockwise takes +U to -V.
	mapping, uv := packed.Factors.Mappings[asset.NormalMap], mgl32.Vec3{1, 10, 1}
	if got := (mgl32.Vec2{uv.Dot(mapping.U), uv.Dot(mapping.V)}); got != (mgl32.Vec2{130, 198}) || mapping.Source != uint32(UV2) {
		t.Errorf("got %v from source %d", got, mapping.Source)
	}
	want := asset.Sampler{WrapU: asset.Clamp, WrapV: asset.MirroredRepeat, NearestMinify: true, NoMipmaps: true}
	if got := packed.Samplers[asset.NormalMap]; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMaterialReplaceAndRelease(t *testing.T) {
	paint := textureFrom(t, greyRow(1), EncodingSRGB)
	material := NewMaterial(Surface{})
	if err := material.Replace(Surface{Metallic: 1, BaseColorMap: Map{Texture: paint}}); err != nil || material.cell.Load().Factors.Metallic != 1 {
		t.Errorf("Replace had no effect (%v)", err)
	}
	material.Release()
	if err := material.Replace(Surface{}); !errors.Is(err, ErrReleased) || paint.cell.Load() == nil {
		t.Errorf("after Release, got %v, and the texture is %v", err, paint.cell.Load())
	}
}

func TestSRGBIsDecoded(t *testing.T) {
	if got, want := SRGB(0xffbc0a), (mgl32.Vec4{1, 0.502886, 0.003035, 1}); got.Sub(want).Len() > 1e-5 {
		t.Errorf("got %v, want %v", got, want)
	}
}
