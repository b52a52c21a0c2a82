package gltf_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/scene"
)

// showFinish takes the extensions' names without their prefix.
func showFinish(b *gltftest.Builder, material, finishes object) {
	extensions := object{}
	for name, members := range finishes {
		b.Require("KHR_materials_" + name)
		extensions["KHR_materials_"+name] = members
	}
	material["extensions"] = extensions
	b.ShowSquare(material)
}

func TestMaterialExtensions(t *testing.T) {
	orange, listed := mgl32.Vec3{1, 0.5, 0.25}, []float32{1, 0.5, 0.25}
	for name, test := range map[string]struct {
		source object
		want   scene.Surface
	}{
		"defaults cost nothing": {object{"clearcoat": object{}, "sheen": object{}, "specular": object{}, "ior": object{}, "volume": object{}}, scene.Surface{}},
		"index":                 {object{"ior": object{"ior": 2}}, scene.Surface{IOR: 2}},
		"no reflection":         {object{"specular": object{"specularFactor": 0}}, scene.Surface{Specular: scene.Specular{Strength: scene.Off}}},
		"coat": {
			object{"clearcoat": object{"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.25}},
			scene.Surface{Clearcoat: scene.Clearcoat{Strength: 0.5, Roughness: 0.25}},
		},
		"sheen": {
			object{"sheen": object{"sheenColorFactor": listed, "sheenRoughnessFactor": 0.5}},
			scene.Surface{Sheen: scene.Sheen{Color: orange, Roughness: 0.5}},
		},
		"solid glass": {
			object{
				"transmission": object{"transmissionFactor": 1}, "dispersion": object{"dispersion": 2},
				"volume": object{"thicknessFactor": 3, "attenuationColor": listed, "attenuationDistance": 4},
			},
			scene.Surface{Transmission: scene.Transmission{Strength: 1, Dispersion: 2, Thickness: 3, AttenuationColor: orange, AttenuationDistance: 4}},
		},
		"leaf": {
			object{"diffuse_transmission": object{"diffuseTransmissionFactor": 0.5, "diffuseTransmissionColorFactor": listed}},
			scene.Surface{DiffuseTransmission: scene.DiffuseTransmission{Strength: 0.5, Color: orange}},
		},
		"film": {
			object{"iridescence": object{"iridescenceFactor": 1, "iridescenceIor": 1.75, "iridescenceThicknessMaximum": 500}},
			scene.Surface{Iridescence: scene.Iridescence{Strength: 1, IOR: 1.75, Thickness: 500}},
		},
		"brushed": {
			object{"anisotropy": object{"anisotropyStrength": 0.5, "anisotropyRotation": 1}},
			scene.Surface{Anisotropy: scene.Anisotropy{Strength: 0.5, Rotation: 1}},
		},
	} {
		b := gltftest.New()
		showFinish(b, object{}, test.source)
		test.want.Metallic, test.want.Roughness, test.want.Iridescence.MinThickness = 1, 1, 100
		wantEqual(t, name, firstMaterial(load(t, b)), packed[asset.Material](scene.NewMaterial(test.want)))
	}
}

func TestSpecularGlossinessIsADielectricOfThatColour(t *testing.T) {
	b := gltftest.New()
	showFinish(b, object{}, object{"pbrSpecularGlossiness": object{
		"diffuseFactor": []float32{0.5, 0.25, 0, 1}, "specularFactor": []float32{1, 0.5, 0.25}, "glossinessFactor": 0.75,
	}})
	want := scene.Surface{
		BaseColor: mgl32.Vec4{0.5, 0.25, 0, 1}, Roughness: 0.25, IOR: float32(math.Inf(1)),
		Specular: scene.Specular{Color: mgl32.Vec3{1, 0.5, 0.25}},
	}
	wantEqual(t, "material", firstMaterial(load(t, b)), packed[asset.Material](scene.NewMaterial(want)))
}

func TestAMapTooManyIsNamed(t *testing.T) {
	b, shade := gltftest.New(), uint8(0)
	texture := func() object {
		shade++
		return object{"index": b.Texture(gltftest.PNG(gltftest.Solid(1, 1, color.NRGBA{R: shade, A: 255})))}
	}
	showFinish(b, object{"normalTexture": texture(), "occlusionTexture": texture()}, object{
		"clearcoat":   object{"clearcoatFactor": 1, "clearcoatTexture": texture(), "clearcoatRoughnessTexture": texture(), "clearcoatNormalTexture": texture()},
		"sheen":       object{"sheenColorFactor": []int{1, 1, 1}, "sheenColorTexture": texture(), "sheenRoughnessTexture": texture()},
		"specular":    object{"specularTexture": texture(), "specularColorTexture": texture()},
		"iridescence": object{"iridescenceFactor": 1, "iridescenceTexture": texture(), "iridescenceThicknessTexture": texture()},
	})
	wantWarnings(t, b, "material 0 has more than 10 textures, and 1 of")
}
