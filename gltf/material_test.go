package gltf_test

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	// These put parsers in the library's global registry, as a user's program might.
	_ "github.com/qmuntal/gltf/ext/lightspunctual"
	_ "github.com/qmuntal/gltf/ext/texturetransform"
	_ "github.com/qmuntal/gltf/ext/unlit"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/scene"
)

func TestMaterialFactors(t *testing.T) {
	pbr := func(key string, value any) object { return object{"pbrMetallicRoughness": object{key: value}} }
	for name, test := range map[string]struct {
		source object
		change func(*scene.Surface)
	}{
		"defaults":      {object{}, func(*scene.Surface) {}},
		"base colour":   {pbr("baseColorFactor", []float32{1, 0.5, 0, 0.25}), func(s *scene.Surface) { s.BaseColor = mgl32.Vec4{1, 0.5, 0, 0.25} }},
		"clear black":   {pbr("baseColorFactor", []int{0, 0, 0, 0}), func(s *scene.Surface) { s.BaseColor = mgl32.Vec4{1e-12, 1e-12, 1e-12, 0} }},
		"dielectric":    {pbr("metallicFactor", 0), func(s *scene.Surface) { s.Metallic = 0 }},
		"smooth":        {pbr("roughnessFactor", -2), func(s *scene.Surface) { s.Roughness = 0 }},
		"double-sided":  {object{"doubleSided": true}, func(s *scene.Surface) { s.DoubleSided = true }},
		"blend":         {object{"alphaMode": "BLEND"}, func(s *scene.Surface) { s.Alpha = scene.Blend }},
		"mask":          {object{"alphaMode": "Mask", "alphaCutoff": 0.75}, func(s *scene.Surface) { s.Alpha, s.AlphaCutoff = scene.Mask, 0.75 }},
		"mask of zero":  {object{"alphaMode": "MASK", "alphaCutoff": 0}, func(*scene.Surface) {}},
		"flat normals":  {object{"normalTexture": object{"scale": 0}}, func(s *scene.Surface) { s.NormalScale = 1e-12 }},
		"no occlusion":  {object{"occlusionTexture": object{"strength": 0}}, func(s *scene.Surface) { s.OcclusionStrength = 1e-12 }},
		"unlit":         {object{"emissiveFactor": []int{1, 1, 1}, "extensions": object{"KHR_materials_unlit": object{}}}, func(s *scene.Surface) { s.Unlit = true }},
		"plain glow":    {object{"emissiveFactor": []float32{1, 0.5, 0}}, func(s *scene.Surface) { s.Emissive = mgl32.Vec3{1, 0.5, 0} }},
		"stronger glow": {object{"emissiveFactor": []float32{1, 0.5, 0}, "extensions": object{"KHR_materials_emissive_strength": object{"emissiveStrength": 8}}}, func(s *scene.Surface) { s.Emissive = mgl32.Vec3{8, 4, 0} }},
	} {
		b := gltftest.New()
		b.ShowSquare(test.source)
		want := scene.Surface{Metallic: 1, Roughness: 1}
		test.change(&want)
		wantEqual(t, name, firstMaterial(load(t, b)), packed[asset.Material](scene.NewMaterial(want)))
	}
}

func TestNoMaterialIsARoughMetal(t *testing.T) {
	b := gltftest.New()
	b.Show(object{"mesh": b.Mesh(b.Square())})
	wantEqual(t, "material", firstMaterial(load(t, b)), packed[asset.Material](scene.NewMaterial(scene.Surface{Metallic: 1, Roughness: 1})))
}

// allMaps returns a material that uses a texture in every way.
func allMaps(texture int) object {
	return object{
		"pbrMetallicRoughness": object{"baseColorTexture": object{"index": texture}, "metallicRoughnessTexture": object{"index": texture}},
		"normalTexture":        object{"index": texture}, "occlusionTexture": object{"index": texture}, "emissiveTexture": object{"index": texture},
	}
}

func TestAnImageBecomesOneTextureForEachEncoding(t *testing.T) {
	b := gltftest.New()
	material := allMaps(b.TextureFile("paint.png", gltftest.PNG(gltftest.Quarters())))
	material["emissiveTexture"] = object{"index": b.Add("textures", object{"source": b.Add("images", object{"uri": "./PAINT.png"})})}
	b.ShowSquare(material)
	textures := firstMaterial(load(t, b)).Textures
	colour, data := textures[asset.BaseColorMap], textures[asset.NormalMap]
	if !slices.Equal(textures[:asset.StandardMaps], []*asset.Cell[asset.Texture]{colour, data, data, data, colour}) || colour.Load().Format != texel.RGBA8SRGB || data.Load().Format != texel.RGBA8 {
		t.Errorf("got textures %v, want one sRGB and one linear", textures)
	}
	wantEqual(t, "images decoded", len(inspect(t, b).Images), 1)
}

func TestPictureFormats(t *testing.T) {
	c := color.NRGBA{R: 200, G: 100, B: 30, A: 255}
	for format, encoded := range map[string][]byte{
		"PNG": gltftest.PNG(gltftest.Solid(5, 3, c)), "JPEG": gltftest.JPEG(gltftest.Solid(5, 3, c)), "WebP": gltftest.WebP(5, 3, c),
	} {
		b := gltftest.New()
		b.ShowSquare(gltftest.Painted(b.Texture(encoded)))
		b.At("images", 0)["mimeType"] = "image/gif"
		texture := firstMaterial(load(t, b)).Textures[asset.BaseColorMap].Load()
		want := bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, 15)
		if texture.Width != 5 || !slices.EqualFunc(texture.Levels[0], want, func(a, b byte) bool { return max(a, b)-min(a, b) <= 2 }) {
			t.Errorf("%s: got %v", format, texture)
		}
		wantEqual(t, "format", inspect(t, b).Images[0].Format, format)
	}
}

func TestWebPIsPreferredToItsFallback(t *testing.T) {
	b := gltftest.Quad()
	b.Files["paint.webp"] = gltftest.WebP(1, 1, red)
	b.At("textures", 0)["extensions"] = object{"EXT_texture_webp": object{"source": b.Add("images", object{"uri": "paint.webp"})}}
	texels := func() []byte { return firstMaterial(load(t, b)).Textures[asset.BaseColorMap].Load().Levels[0] }
	wantEqual(t, "texels", texels(), []byte{255, 0, 0, 255})
	delete(b.Files, "paint.webp")
	wantEqual(t, "texels of the fallback", texels(), gltftest.Quarters().Pix)
}

func TestSamplers(t *testing.T) {
	for _, test := range []struct {
		source object
		want   asset.Sampler
	}{
		{object{}, asset.Sampler{}},
		{object{"wrapS": 33071, "wrapT": 33648}, asset.Sampler{WrapU: asset.Clamp, WrapV: asset.MirroredRepeat}},
		{object{"magFilter": 9728, "minFilter": 9987, "wrapS": 10497}, asset.Sampler{NearestMagnify: true}},
		{object{"magFilter": 9729, "minFilter": 9728}, asset.Sampler{NearestMinify: true, NoMipmaps: true}},
		{object{"minFilter": 9729}, asset.Sampler{NoMipmaps: true}},
		{object{"minFilter": 9984}, asset.Sampler{NearestMinify: true, NearestMipmap: true}},
		{object{"minFilter": 9985}, asset.Sampler{NearestMipmap: true}},
		{object{"minFilter": 9986}, asset.Sampler{NearestMinify: true}},
	} {
		b := gltftest.Quad()
		b.At("textures", 0)["sampler"] = b.Add("samplers", test.source)
		wantEqual(t, fmt.Sprint(test.source), firstMaterial(load(t, b)).Samplers[asset.BaseColorMap], test.want)
	}
}

func TestTextureTransform(t *testing.T) {
	for name, test := range map[string]struct {
		transform object
		want      []float32 // for the coordinates 1, 10
		source    scene.Coordinates
	}{
		"empty":      {object{}, []float32{1, 10}, scene.UV},
		"zero scale": {object{"scale": []int{0, 0}, "offset": []int{3, 4}}, []float32{3, 4}, scene.UV},
		"everything": {object{"scale": []int{2, 3}, "rotation": math.Pi / 2, "offset": []int{100, 200}, "texCoord": 1}, []float32{130, 198}, scene.UV2},
	} {
		b := gltftest.New()
		b.ShowSquare(object{"normalTexture": object{"index": b.Texture(gltftest.WebP(1, 1, red)), "extensions": object{"KHR_texture_transform": test.transform}}})
		mapping, uv := firstMaterial(load(t, b)).Factors.Mappings[asset.NormalMap], mgl32.Vec3{1, 10, 1}
		if got := []float32{uv.Dot(mapping.U), uv.Dot(mapping.V)}; !near(got, test.want, 1e-4) || mapping.Source != uint32(test.source) {
			t.Errorf("%s: got %v from set %d, want %v from %d", name, got, mapping.Source, test.want, test.source)
		}
	}
}

func TestAnyTwoSetsOfCoordinatesServe(t *testing.T) {
	b := gltftest.New()
	texture := b.Texture(gltftest.WebP(1, 1, red))
	material := object{"normalTexture": object{"index": texture, "texCoord": 3}, "emissiveTexture": object{"index": texture}}
	attributes := attributesOf(b.ShowSquare(material))
	for set := range 4 {
		attributes[fmt.Sprint("TEXCOORD_", set)] = b.Accessor(slices.Repeat([]mgl32.Vec2{{float32(set), 0}}, 4))
	}
	model := load(t, b)
	vertex, mappings := firstMesh(model).WideVertices()[0], firstMaterial(model).Factors.Mappings
	sets := [2]float32{vertex.UV[0], vertex.UV2[0]}
	wantEqual(t, "sets", [2]float32{sets[mappings[asset.NormalMap].Source], sets[mappings[asset.EmissiveMap].Source]}, [2]float32{3, 0})
	wantWarnings(t, b)

	material["occlusionTexture"] = object{"index": texture, "texCoord": 2}
	wantWarnings(t, b, "more than two sets")
}

func TestAMissingTextureGetsAWarningAndAPlaceholder(t *testing.T) {
	for reason, image := range map[string]object{
		"does not exist":          {"uri": "lost.png"},
		"network address":         {"uri": "https://models.invalid/paint.png"},
		"outside the file system": {"uri": "../paint.png"},
		"not a regular file":      {"uri": "maps"},
		"not PNG, JPEG or WebP":   {"uri": "maps/paint.dds"},
		"neither a uri":           {},
		"no image that weft":      nil,
	} {
		b := gltftest.New()
		b.Files["paint.png"], b.Files["maps/paint.dds"] = gltftest.PNG(gltftest.Quarters()), []byte("DDS ")
		texture := object{}
		if image != nil {
			texture["source"] = b.Add("images", image)
		}
		b.ShowSquare(allMaps(b.Add("textures", texture)))
		wantWarnings(t, b, reason)
		material := firstMaterial(load(t, b))
		wantEqual(t, "maps", material.Class, 1<<asset.BaseColorMap|1<<asset.EmissiveMap)
		wantEqual(t, "emission", material.Textures[asset.EmissiveMap].Load().Levels[0], []byte{0, 0, 0, 255})
		if checks := material.Textures[asset.BaseColorMap].Load().Levels[0]; checks[0] == checks[4*4] {
			t.Errorf("%s: the placeholder has no pattern", reason)
		}
	}
}

func TestAnUnlitMaterialDecodesOnlyItsBaseColour(t *testing.T) {
	b := gltftest.Quad()
	b.At("materials", 0)["normalTexture"] = object{"index": b.Texture(gltftest.WebP(1, 1, red))}
	b.At("materials", 0)["extensions"] = object{"KHR_materials_unlit": object{}}
	wantEqual(t, "images", len(inspect(t, b).Images), 1)
}
