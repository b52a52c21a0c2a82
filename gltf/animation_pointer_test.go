package gltf_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/scene"
)

var oneSecond = []float32{0, 1}

func playAt(t *testing.T, b *gltftest.Builder, time float64) (*scene.Scene, scene.Object) {
	t.Helper()
	s := scene.New()
	root := s.Spawn(load(t, b))
	s.PlayAll(root, scene.Playback{Time: time, Once: true})
	if s.Err() != nil {
		t.Fatal(s.Err())
	}
	return s, root
}

// factorsAt returns those of the first animated material.
func factorsAt(t *testing.T, b *gltftest.Builder, time float64) asset.Factors {
	t.Helper()
	s, _ := playAt(t, b, time)
	world, painted := state.Of(s), new(asset.Material)
	paint := world.Paints.At(0)
	paint.Painter.Paint(painted, world.RigFields(paint.Rig, new(rig.Scratch)))
	return painted.Factors
}

func TestPointersToNodesAndWeights(t *testing.T) {
	for pointer, test := range map[string]struct {
		values    any
		low, high mgl32.Vec3
	}{
		"/nodes/0/translation": {[]mgl32.Vec3{{}, {4, 0, 0}}, mgl32.Vec3{1, -1, 0}, mgl32.Vec3{3, 1, 0}},
		"/nodes/0/scale":       {[]mgl32.Vec3{{1, 1, 1}, {5, 1, 1}}, mgl32.Vec3{-3, -1, 0}, mgl32.Vec3{3, 1, 0}},
		"/nodes/0/rotation":    {[]mgl32.Vec4{{0, 0, 0, 1}, {1, 0, 0, 0}}, mgl32.Vec3{-1, 0, -1}, mgl32.Vec3{1, 0, 1}},
		"/nodes/0/weights":     {[]float32{0, 0, 1, 1}, mgl32.Vec3{-1, -1, -2}, mgl32.Vec3{1, 1, 4}},
		"/nodes/0/weights/1":   {oneSecond, mgl32.Vec3{-1, -1, -2}, mgl32.Vec3{1, 1, 0}},
		"/meshes/0/weights/0":  {oneSecond, mgl32.Vec3{-1, -1, 0}, mgl32.Vec3{1, 1, 4}},
	} {
		t.Run(pointer, func(t *testing.T) {
			b := gltftest.Quad()
			primitiveOf(b)["targets"] = []object{
				{"POSITION": b.Accessor([]mgl32.Vec3{{0, 0, 8}, {}, {}, {}})}, {"POSITION": b.Accessor([]mgl32.Vec3{{}, {0, 0, -4}, {}, {}})},
			}
			b.Pointer(b.Add("animations", object{}), pointer, "LINEAR", oneSecond, test.values)
			s, root := playAt(t, b, 0.5)
			wantBounds(t, s, root, test.low, test.high)
			wantWarnings(t, b)
		})
	}
}

func TestPointersToMaterialsNameTheirFields(t *testing.T) {
	const transform = "/extensions/KHR_texture_transform/"
	one, two, three := []float32{1}, []mgl32.Vec2{{}}, []mgl32.Vec3{{}}
	for path, test := range map[string]struct {
		values any
		fields string
	}{
		"alphaCutoff": {one, "AlphaCutoff"}, "normalTexture/scale": {one, "NormalScale"}, "occlusionTexture/strength": {one, "OcclusionStrength"},
		"pbrMetallicRoughness/metallicFactor": {one, "Metallic"}, "pbrMetallicRoughness/roughnessFactor": {one, "Roughness"},
		"pbrMetallicRoughness/metallicRoughnessTexture" + transform + "scale": {two, "MetallicRoughnessMap.Scale"},
		"emissiveTexture" + transform + "rotation":                            {one, "EmissiveMap.Rotation"},

		"anisotropy/anisotropyRotation":                                          {one, "Anisotropy.Rotation"},
		"clearcoat/clearcoatNormalTexture/scale":                                 {one, "Clearcoat.NormalScale"},
		"clearcoat/clearcoatNormalTexture" + transform + "offset":                {two, "Clearcoat.NormalMap.Offset"},
		"diffuse_transmission/diffuseTransmissionColorFactor":                    {three, "DiffuseTransmission.Color"},
		"dispersion/dispersion":                                                  {one, "Transmission.Dispersion"},
		"ior/ior":                                                                {one, "IOR"},
		"iridescence/iridescenceThicknessMaximum":                                {one, "Iridescence.Thickness"},
		"sheen/sheenColorFactor":                                                 {three, "Sheen.Color"},
		"specular/specularFactor":                                                {one, "Specular.Strength"},
		"transmission/transmissionFactor":                                        {one, "Transmission.Strength"},
		"volume/attenuationColor":                                                {three, "Transmission.AttenuationColor"},
		"pbrSpecularGlossiness/specularGlossinessTexture" + transform + "offset": {two, "Specular.ColorMap.Offset Specular.GlossinessMap.Offset"},
	} {
		b := gltftest.Quad()
		if owner, _, inside := strings.Cut(path, "/"); inside && owner != "pbrMetallicRoughness" && !strings.HasSuffix(owner, "Texture") {
			b.At("materials", 0)["extensions"] = object{"KHR_materials_" + owner: object{}}
			path = "extensions/KHR_materials_" + path
		}
		b.Pointer(b.Add("animations", object{}), "/materials/0/"+path, "STEP", []float32{0}, test.values)
		var fields []string
		for _, channel := range load(t, b).Data().Animations[0].Channels {
			fields = append(fields, channel.Field)
		}
		wantEqual(t, path, strings.Join(fields, " "), test.fields)
	}
}

func TestEmissiveColourAndStrengthAreAnimatedApart(t *testing.T) {
	b := gltftest.Quad()
	b.At("materials", 0)["emissiveFactor"] = []float32{1, 0.5, 0}
	b.At("materials", 0)["extensions"] = object{"KHR_materials_emissive_strength": object{"emissiveStrength": 0}}
	clip := b.Add("animations", object{})
	b.Pointer(clip, "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "LINEAR", oneSecond, []float32{0, 8})
	wantEqual(t, "by strength", factorsAt(t, b, 0.5).Emissive, mgl32.Vec3{4, 2, 0})
	if dark := factorsAt(t, b, 0).Emissive; dark.Len() > 1e-9 {
		t.Errorf("at no strength it glows %v", dark)
	}
	b.Pointer(clip, "/materials/0/emissiveFactor", "LINEAR", oneSecond, []mgl32.Vec3{{1, 0, 0}, {0, 0, 1}})
	wantEqual(t, "by both", factorsAt(t, b, 0.5).Emissive, mgl32.Vec3{2, 0, 2})
}

func TestGlossinessIsAnimatedAsRoughness(t *testing.T) {
	b := gltftest.Quad()
	b.At("materials", 0)["extensions"] = object{"KHR_materials_pbrSpecularGlossiness": object{}}
	clip := b.Add("animations", object{})
	b.Pointer(clip, "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor", "CUBICSPLINE", oneSecond, []float32{0, 0, 1, 1, 1, 0})
	b.Pointer(clip, "/materials/0/pbrMetallicRoughness/roughnessFactor", "STEP", []float32{0}, []float32{0}) // The fallback's.
	wantEqual(t, "roughness", factorsAt(t, b, 0.25).Roughness, 0.75)
}

func TestAnUnlitMaterialIsAnimatedByTheColourThatItShows(t *testing.T) {
	b := gltftest.Quad()
	b.At("materials", 0)["extensions"] = object{"KHR_materials_unlit": object{}, "KHR_materials_pbrSpecularGlossiness": object{}}
	clip := b.Add("animations", object{})
	b.Pointer(clip, "/materials/0/pbrMetallicRoughness/baseColorFactor", "STEP", []float32{0}, []mgl32.Vec4{{0, 1, 0, 1}})
	b.Pointer(clip, "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", "STEP", []float32{0}, []mgl32.Vec4{{1, 0, 0, 1}})
	wantEqual(t, "base colour", factorsAt(t, b, 0).BaseColor, mgl32.Vec4{0, 1, 0, 1})
}

func TestACutoffCanRiseFromZero(t *testing.T) {
	b := gltftest.Quad()
	b.At("materials", 0)["alphaMode"], b.At("materials", 0)["alphaCutoff"] = "MASK", 0
	b.Pointer(b.Add("animations", object{}), "/materials/0/alphaCutoff", "LINEAR", oneSecond, oneSecond)
	surface := load(t, b).Data().Materials[0].Surface
	if surface.Alpha != scene.Mask || surface.BaseColorMap.Texture == nil || factorsAt(t, b, 0).AlphaCutoff > 1e-9 {
		t.Errorf("its alpha mode is %d, its map %v and its first cutoff %g", surface.Alpha, surface.BaseColorMap.Texture, factorsAt(t, b, 0).AlphaCutoff)
	}
}

func TestPointersToLightsReachEachNodeThatHasThem(t *testing.T) {
	b := gltftest.New()
	b.Root["extensions"] = object{"KHR_lights_punctual": object{"lights": []object{{"type": "spot", "intensity": 0}}}}
	for range 2 {
		b.Show(object{"extensions": object{"KHR_lights_punctual": object{"light": 0}}})
	}
	clip := b.Add("animations", object{})
	for path, values := range map[string]any{
		"intensity": []float32{0, 20}, "color": []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}}, "range": []float32{2, 4},
		"spot/innerConeAngle": []float32{0, 0.5}, "spot/outerConeAngle": []float32{0.5, 1},
	} {
		b.Pointer(clip, "/extensions/KHR_lights_punctual/lights/0/"+path, "LINEAR", oneSecond, values)
	}
	s, _ := playAt(t, b, 0.5)
	for row := range 2 {
		got := state.Of(s).Lights.At(row)
		wantEqual(t, "light", got, state.Light{Object: got.Object, Kind: state.SpotLight, Color: mgl32.Vec3{5, 5, 0}, Range: 3, InnerCone: 0.25, OuterCone: 0.75, Given: got.Given})
	}
}

func TestPointersToCameras(t *testing.T) {
	b := gltftest.New()
	b.Show(object{"name": "eye", "camera": b.Add("cameras", object{"type": "perspective", "perspective": object{"yfov": 1, "znear": 0.1, "zfar": 50}})})
	b.Show(object{"name": "plan", "camera": b.Add("cameras", object{"type": "orthographic", "orthographic": object{"xmag": 2, "ymag": 2, "znear": 0, "zfar": 9}})})
	clip := b.Add("animations", object{})
	for _, path := range []string{"0/perspective/yfov", "0/perspective/znear", "1/orthographic/ymag", "1/orthographic/zfar"} {
		b.Pointer(clip, "/cameras/"+path, "LINEAR", oneSecond, []float32{1, 2})
	}
	s, root := playAt(t, b, 0.5)
	eye, plan := s.NodeCamera(root, "eye"), s.NodeCamera(root, "plan")
	wantEqual(t, "perspective", []float32{eye.FOV, eye.Near, eye.Far}, []float32{1.5, 1.5, 50})
	wantEqual(t, "orthographic", []float32{plan.Height, plan.Near, plan.Far}, []float32{3, 0, 1.5})
}

func TestVisibilityIsInheritedAndAnimated(t *testing.T) {
	b := gltftest.New()
	child := b.Add("nodes", object{"mesh": b.Mesh(b.Square()), "extensions": object{"KHR_node_visibility": object{"visible": true}}})
	b.Show(object{"children": []int{child}, "extensions": object{"KHR_node_visibility": object{"visible": false}}})
	b.Require("KHR_node_visibility")
	s := scene.New()
	if _, shown := s.Bounds(s.Spawn(load(t, b))); shown {
		t.Error("the child of a hidden node is shown")
	}
	b.Pointer(b.Add("animations", object{}), "/nodes/1/extensions/KHR_node_visibility/visible", "STEP", []float32{0, 1, 2}, []uint8{0, 7, 0})
	for time, want := range map[float64]bool{0.9: false, 1: true, 1.9: true, 2: false} {
		s, root := playAt(t, b, time)
		if _, shown := s.Bounds(root); shown != want {
			t.Errorf("at %g s, shown is %v", time, shown)
		}
	}
}

func TestPointersThatCannotBePlayedGetOneWarning(t *testing.T) {
	b := gltftest.Quad()
	b.Show(object{"camera": b.Add("cameras", object{"type": "perspective", "perspective": object{"yfov": 1, "znear": 0.1}})})
	clip := b.Add("animations", object{})
	for _, pointer := range []string{
		"/cameras/0/perspective/aspectRatio", "/cameras/0/orthographic/ymag", "/nodes/9/scale", "/nodes/0/extras/mood", "/nodes/0/weights/0",
		"/materials/0/extensions/KHR_materials_ior/ior", "/materials/0/emissiveFactor", "",
	} {
		b.Pointer(clip, pointer, "LINEAR", oneSecond, oneSecond)
	}
	wantWarnings(t, b, `"/cameras/0/perspective/aspectRatio" and 7 more cannot be played`)
	wantEqual(t, "channels", inspect(t, b).Animations[0].Channels, 0)
}

func TestVariants(t *testing.T) {
	b := gltftest.Swatch()
	primitives := &[]object{{"attributes": object{}}, primitiveOf(b)} // The first is left out, and is no part.
	b.At("meshes", 0)["primitives"] = primitives
	data := load(t, b).Data()
	wantEqual(t, "variants", data.Variants, []scene.Variant{
		{Name: "green", Parts: []scene.VariantPart{{Material: data.Materials[1].Material}}},
		{Name: "blue", Parts: []scene.VariantPart{{Material: data.Materials[2].Material}}},
		{Name: "plain"},
	})
	wantEqual(t, "blue", packed[asset.Material](data.Variants[1].Parts[0].Material).Factors.BaseColor, mgl32.Vec4{0, 0, 1, 1})
}

func TestBrokenVariantsAreRefused(t *testing.T) {
	for cause, mapping := range map[string]object{
		"variant index 3":  {"material": 1, "variants": []int{3}},
		"material index 9": {"material": 9, "variants": []int{0}},
		"an array":         {"material": 1, "variants": "all"},
	} {
		b := gltftest.Swatch()
		primitiveOf(b)["extensions"] = object{"KHR_materials_variants": object{"mappings": []object{mapping}}}
		if _, err := quiet.Load(t.Context(), b.FS(), "model.glb"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func FuzzPointer(f *testing.F) {
	for _, pointer := range []string{
		"/nodes/4/weights/0", "/meshes/1/weights", "/nodes/0/extensions/KHR_node_visibility/visible", "/materials/0/alphaCutoff",
		"/materials/0/normalTexture/extensions/KHR_texture_transform/rotation", "/cameras/0/perspective/znear",
		"/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle", "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength",
	} {
		f.Add(pointer, float32(-1), float32(3e38))
	}
	f.Fuzz(func(t *testing.T, pointer string, from, to float32) {
		b := gltftest.Everything()
		b.Pointer(0, pointer, "LINEAR", oneSecond, []float32{from, to})
		s, root := playAt(t, b, 0.5)
		nodes := load(t, b).Data().Nodes
		s.SetCamera(s.NodeCamera(root, nodes[slices.IndexFunc(nodes, func(n scene.Node) bool { return n.Camera != nil })].Name))
		if s.Err() != nil {
			t.Fatal(s.Err())
		}
	})
}
