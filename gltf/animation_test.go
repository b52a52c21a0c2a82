package gltf_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/scene"
)

func TestASkinOf300JointsBends(t *testing.T) {
	s := scene.New()
	ribbon := s.Spawn(load(t, gltftest.Ribbon(300)))
	wantBounds(t, s, ribbon, mgl32.Vec3{-0.5, 0, 0}, mgl32.Vec3{0.5, 299, 0})
	s.Play(ribbon, "curl", scene.Playback{Time: 1, Once: true})
	wantBounds(t, s, ribbon, mgl32.Vec3{-298, 0, 0}, mgl32.Vec3{0.5, 1.5, 0})
}

func TestASkinNeedsNoInverseBindMatrices(t *testing.T) {
	b := gltftest.Ribbon(3)
	delete(b.At("skins", 0), "inverseBindMatrices")
	s := scene.New()
	wantBounds(t, s, s.Spawn(load(t, b)), mgl32.Vec3{-0.5, 0, 0}, mgl32.Vec3{0.5, 4, 0})
}

func TestInterpolations(t *testing.T) {
	straight := []mgl32.Vec3{{}, {0, 0, 8}}
	for interpolation, test := range map[string]struct {
		values []mgl32.Vec3
		want   float32
	}{
		"STEP":   {straight, 0},
		"LINEAR": {straight, 2},
		// A quarter of the way, Hermite's weights are 9/64 for the tangent out, 10/64 for the end and -3/64 for the tangent in.
		"CUBICSPLINE": {[]mgl32.Vec3{{9, 9, 9}, {}, {0, 0, 16}, {0, 0, 32}, {0, 0, 8}, {9, 9, 9}}, (2*9*16 + 10*8 - 2*3*32) / 64.0},
	} {
		b := gltftest.Quad()
		b.Channel(b.Add("animations", object{"name": "move"}), 0, "translation", interpolation, []float32{1, 3}, test.values)
		s := scene.New()
		quad := s.Spawn(load(t, b))
		s.Play(quad, "move", scene.Playback{Time: 1.5})
		wantBounds(t, s, quad, mgl32.Vec3{-1, -1, test.want}, mgl32.Vec3{1, 1, test.want})
	}
}

func TestMorphTargets(t *testing.T) {
	b := gltftest.Quad()
	lift := b.Add("accessors", object{"componentType": 5126, "type": "VEC3", "count": 4})
	b.Sparse(lift, []uint16{2}, []mgl32.Vec3{{0, 0, 8}})
	primitiveOf(b)["targets"] = []object{{"POSITION": lift}, {"POSITION": b.Accessor([]mgl32.Vec3{{-4, 0, 0}, {}, {}, {}})}}
	b.Channel(b.Add("animations", object{"name": "swell"}), 0, "weights", "LINEAR", []float32{0, 1}, []uint8{0, 0, 255, 255})
	b.At("accessors", len(b.Root["accessors"].([]object))-1)["normalized"] = true
	s := scene.New()

	b.At("meshes", 0)["weights"] = []float32{0.25, 0}
	wantBounds(t, s, s.Spawn(load(t, b)), mgl32.Vec3{-1, -1, 0}, mgl32.Vec3{1, 1, 2})

	b.At("nodes", 0)["weights"] = []float32{0, 1}
	quad := s.Spawn(load(t, b))
	wantBounds(t, s, quad, mgl32.Vec3{-5, -1, 0}, mgl32.Vec3{1, 1, 0})

	s.Play(quad, "swell", scene.Playback{Time: 0.5})
	wantBounds(t, s, quad, mgl32.Vec3{-3, -1, 0}, mgl32.Vec3{1, 1, 4})
}

func TestQuantisedRotationsAndScaleKeys(t *testing.T) {
	b := gltftest.Quad()
	clip := b.Add("animations", object{})
	b.Channel(clip, 0, "rotation", "STEP", []float32{0}, [][4]int8{{-128, 0, 0, 0}})
	b.Channel(clip, 0, "scale", "LINEAR", []float32{2}, []mgl32.Vec3{{}})
	wantEqual(t, "channels", load(t, b).Data().Animations[0].Channels, []scene.Channel{
		{Property: scene.NodeRotation, Interpolation: scene.InterpolationStep, Times: []float32{0}, Values: []float32{-1, 0, 0, 0}},
		{Property: scene.NodeScale, Times: []float32{2}, Values: []float32{0, 0, 0}},
	})
}

func TestChannelsThatCannotPlayAreLeftOut(t *testing.T) {
	b := gltftest.Quad()
	clip := b.Add("animations", object{})
	b.Channel(clip, 0, "scale", "LINEAR", []float32{0}, []mgl32.Vec3{{float32(math.NaN())}})
	b.Channel(clip, 0, "pointer", "LINEAR", []float32{0}, []float32{1})
	b.At("animations", clip)["channels"].([]object)[1]["target"] = object{
		"path": "pointer", "extensions": object{"KHR_animation_pointer": object{"pointer": "/materials/0/doubleSided"}},
	}
	wantWarnings(t, b, "KHR_animation_pointer", "not finite")
	wantEqual(t, "channels", inspect(t, b).Animations[0].Channels, 0)
}
