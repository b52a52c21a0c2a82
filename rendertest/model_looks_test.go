package rendertest_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func modelOf(t *testing.T, b *gltftest.Builder) *scene.Model {
	t.Helper()
	model, err := gltf.Load(b.FS(), "model.glb")
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// sideBySide shows a model of a Square twice, in base colours on black.
func sideBySide(model *scene.Model) (s *scene.Scene, left, right scene.Object) {
	s = scene.New()
	s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 5}, Height: 3}, Shading: scene.ShadingBaseColor, NoSky: true, Background: mgl32.Vec4{3: 1}})
	left, right = s.Spawn(model), s.Spawn(model)
	s.SetPosition(left, mgl32.Vec3{-1, 0, 0})
	s.SetPosition(right, mgl32.Vec3{1, 0, 0})
	return s, left, right
}

// wantSides looks at the top left quarter of each.
func wantSides(t *testing.T, picture *image.RGBA, left, right color.RGBA) {
	t.Helper()
	if gotLeft, gotRight := picture.RGBAAt(16, 32), picture.RGBAAt(80, 32); gotLeft != left || gotRight != right {
		t.Errorf("got %v and %v, want %v and %v", gotLeft, gotRight, left, right)
	}
}

var (
	pureRed, pureGreen = color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}
	pureBlue, noLight  = color.RGBA{B: 255, A: 255}, color.RGBA{A: 255}
)

func TestEachInstanceHasItsOwnVariantAndAnimatedMaterial(t *testing.T) {
	b := gltftest.Swatch()
	b.Pointer(b.Add("animations", gltftest.Object{"name": "fade"}), "/materials/1/pbrMetallicRoughness/baseColorFactor", "STEP",
		[]float32{0, 0.1}, []mgl32.Vec4{{0, 0, 1, 1}, {}})
	r := rendertest.New(t, render.Config{MSAA: 1})
	s, left, right := sideBySide(modelOf(t, b))
	s.SetVariant(left, "blue")
	wantSides(t, r.Step(s, nil, 1), pureBlue, pureRed)
	s.SetVariant(left, "green")
	s.SetVariant(right, "green")
	s.Play(left, "fade", scene.Playback{Once: true})
	wantSides(t, r.Step(s, nil, 1), pureBlue, pureGreen)
	wantSides(t, r.Step(s, nil, 10), noLight, pureGreen)
	s.Play(left, "", scene.Playback{})
	s.SetVariant(right, "plain")
	wantSides(t, r.Step(s, nil, 1), pureGreen, pureRed)
}

func TestATextureScrollsOnOneInstance(t *testing.T) {
	b := gltftest.Quad()
	b.Pointer(b.Add("animations", gltftest.Object{}), "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset",
		"LINEAR", []float32{0, 0.05}, []mgl32.Vec2{{}, {0.5, 0}})
	b.At("textures", 0)["sampler"] = b.Add("samplers", gltftest.Object{"magFilter": 9728, "minFilter": 9728})
	model := modelOf(t, b)
	picture := rendertest.SamePixels(t, render.Config{MSAA: 1}, 5, func() (*scene.Scene, func(*scene.Tick) error) {
		s, left, _ := sideBySide(model)
		s.PlayAll(left, scene.Playback{Once: true})
		return s, nil
	})
	wantSides(t, picture, pureGreen, pureRed)
}

func TestAShadowFollowsAnAnimatedCutoffAndVisibility(t *testing.T) {
	for pointer, values := range map[string]any{
		"/materials/0/alphaCutoff":                        []float32{0.25, 0.75},
		"/nodes/0/extensions/KHR_node_visibility/visible": []uint8{1, 0},
	} {
		b := gltftest.New()
		b.ShowSquare(gltftest.Object{"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": gltftest.Object{"baseColorFactor": []float32{1, 0, 0, 0.5}}})
		b.Pointer(b.Add("animations", gltftest.Object{}), pointer, "STEP", []float32{0, 0.1}, values)
		r, s := rendertest.New(t, render.Config{MSAA: 1}), shadowStage(t)
		empty := r.Step(s, nil, 1)
		s.PlayAll(s.Spawn(modelOf(t, b)), scene.Playback{Once: true})
		if shaded := r.Step(s, nil, 3); shaded.RGBAAt(40, 48) == empty.RGBAAt(40, 48) {
			t.Errorf("%s: the square casts no shadow", pointer)
		}
		rendertest.Identical(t, r.Step(s, nil, 6), empty)
	}
}

// shadowStage has a wall at z = -2, on which what stands at the origin casts its shadow 2 m to the left.
func shadowStage(t *testing.T) *scene.Scene {
	wall, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{30, 30, 0.1}))
	if err != nil {
		t.Fatal(err)
	}
	s := scene.New()
	s.Add(scene.Spec{Mesh: wall, Pose: scene.At(0, 0, -2), NoShadows: true})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 0, 8}, Height: 8})
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{Direction: mgl32.Vec3{1, 0, 1}, ShadowDistance: 20}})
	return s
}
