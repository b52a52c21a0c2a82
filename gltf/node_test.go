package gltf_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/scene"
)

func TestAHierarchyComposes(t *testing.T) {
	b := gltftest.New()
	leaf := b.Add("nodes", object{"mesh": b.Mesh(b.Square()), "translation": []int{2, 0, 0}, "scale": []int{1, 3, 1}})
	turned := b.Add("nodes", object{"children": []int{leaf}, "rotation": []float64{0, 0, math.Sqrt2 / 2, math.Sqrt2 / 2}})
	b.Show(object{"children": []int{turned}, "matrix": mgl32.Translate3D(0, 0, 5).Mul4(mgl32.Scale3D(1, -1, 1))})
	s := scene.New()
	wantBounds(t, s, s.Spawn(load(t, b)), mgl32.Vec3{-3, -3, 5}, mgl32.Vec3{3, -1, 5})
}

func TestAMatrixBecomesAnEqualPose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle, factor := rapid.Float32Range(-math.Pi, math.Pi), rapid.SampledFrom([]float32{1, -1, 0, 0.001, 2.5, -7})
		want := mgl32.Translate3D(1, 2, 3).
			Mul4(mgl32.AnglesToQuat(angle.Draw(t, "x"), angle.Draw(t, "y"), angle.Draw(t, "z"), mgl32.XYZ).Mat4()).
			Mul4(mgl32.Scale3D(factor.Draw(t, "x"), factor.Draw(t, "y"), factor.Draw(t, "z")))
		b := gltftest.New()
		b.Show(object{"matrix": want})
		pose := geom.Pose(load(t, b).Data().Nodes[0].Pose)
		var affine geom.Affine
		affine.Compose(&pose)
		if got := affine.Mat4(); !near(got[:], want[:], 1e-4) {
			t.Fatalf("got\n%v, want\n%v", got, want)
		}
	})
}

func TestShearGetsAWarning(t *testing.T) {
	b := gltftest.New()
	b.Show(object{"matrix": mgl32.HomogRotate3DX(1).Mul4(mgl32.Scale3D(1, 0, -3))})
	wantWarnings(t, b)
	b.Show(object{"matrix": mgl32.ShearX3D(0.5, 0)})
	wantWarnings(t, b, "shear")
}

func TestAScaleOfZeroIsNotTheDefault(t *testing.T) {
	b := gltftest.Quad()
	b.At("nodes", 0)["scale"] = []int{0, 0, 0}
	s := scene.New()
	wantBounds(t, s, s.Spawn(load(t, b)), mgl32.Vec3{}, mgl32.Vec3{})
}

func TestScenes(t *testing.T) {
	for name, test := range map[string]struct {
		scenes, scene any
		want          [][]int
		shown         int
	}{
		"several":              {[]object{{"nodes": []int{0}}, {"nodes": []int{2, 0}}}, 1, [][]int{{0}, {2, 0}}, 1},
		"no default":           {[]object{{"nodes": []int{2}}}, nil, [][]int{{2}}, 0},
		"none":                 {nil, 0, [][]int{{0, 2}}, 0},
		"a root twice":         {[]object{{"nodes": []int{0, 0}}}, 0, [][]int{{0}}, 0},
		"every node listed":    {[]object{{"nodes": []int{1, 0, 2}}}, 0, [][]int{{0, 2}}, 0},
		"a parent in no scene": {[]object{{"nodes": []int{1}}}, 0, [][]int{{1}}, 0},
	} {
		b := gltftest.New()
		b.Root["nodes"], b.Root["scenes"], b.Root["scene"] = []object{{"children": []int{1}}, {}, {}}, test.scenes, test.scene
		data := load(t, b).Data()
		var got [][]int
		for _, s := range data.Scenes {
			got = append(got, s.Roots)
		}
		wantEqual(t, name, got, test.want)
		wantEqual(t, name, data.Scene, test.shown)
	}
}

func TestInstances(t *testing.T) {
	b := gltftest.Quad()
	attributes := object{
		"TRANSLATION": b.Accessor([]mgl32.Vec3{{10, 0, 0}, {0, 0, -4}}),
		"ROTATION":    b.Normalized([][4]int16{{0, 0, 0, 32767}, {0, 23170, 0, 23170}}),
		"SCALE":       b.Accessor([]mgl32.Vec3{{}, {2, 3, 1}}),
	}
	b.At("nodes", 0)["translation"] = []int{0, 100, 0}
	b.At("nodes", 0)["extensions"] = object{"EXT_mesh_gpu_instancing": object{"attributes": attributes}}
	s := scene.New()
	wantBounds(t, s, s.Spawn(load(t, b)), mgl32.Vec3{0, 97, -6}, mgl32.Vec3{10, 103, 0})

	delete(attributes, "ROTATION")
	delete(attributes, "SCALE")
	wantBounds(t, s, s.Spawn(load(t, b)), mgl32.Vec3{-1, 99, -4}, mgl32.Vec3{11, 101, 0})

	attributes["TRANSLATION"] = b.Accessor([]mgl32.Vec3{})
	wantEqual(t, "objects for no instances", inspect(t, b).Objects, 0)
}

func TestCameras(t *testing.T) {
	ahead := mgl32.Vec3{0, 0, -1}
	for name, test := range map[string]struct {
		source object
		want   *scene.Camera
	}{
		"perspective":  {object{"perspective": object{"yfov": 0.5, "znear": 0.25, "zfar": 80}}, &scene.Camera{Target: ahead, FOV: 0.5, Near: 0.25, Far: 80}},
		"infinite":     {object{"perspective": object{"yfov": 1, "znear": 2}}, &scene.Camera{Target: ahead, FOV: 1, Near: 2}},
		"bad planes":   {object{"perspective": object{"yfov": 1, "znear": 0, "zfar": -1}}, &scene.Camera{Target: ahead, FOV: 1, Near: 0.01}},
		"orthographic": {object{"orthographic": object{"xmag": 9, "ymag": 3, "znear": 1, "zfar": 7}}, &scene.Camera{Target: ahead, Height: 6, Near: 1, Far: 7}},
		"in degrees":   {object{"perspective": object{"yfov": 45, "znear": 1}}, nil},
	} {
		b := gltftest.New()
		b.Show(object{"camera": b.Add("cameras", test.source)})
		wantEqual(t, name, load(t, b).Data().Nodes[0].Camera, test.want)
		if test.want == nil {
			wantWarnings(t, b, "camera 0")
		}
	}
}

func TestLights(t *testing.T) {
	white := mgl32.Vec3{1, 1, 1}
	for name, test := range map[string]struct {
		source object
		want   *scene.Light
	}{
		"point":       {object{"type": "point"}, &scene.Light{Color: white, Intensity: 1}},
		"directional": {object{"type": "directional", "intensity": 0}, &scene.Light{Kind: scene.DirectionalLight, Color: white}},
		"black":       {object{"type": "point", "color": []int{0, 0, 0}}, &scene.Light{Color: white.Mul(1e-12), Intensity: 1}},
		"plain spot":  {object{"type": "spot", "spot": object{}}, &scene.Light{Kind: scene.SpotLight, Color: white, Intensity: 1, OuterCone: math.Pi / 4}},
		"spot": {
			object{"type": "spot", "color": []float32{1, 0.5, 0}, "intensity": 40, "range": 6, "spot": object{"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
			&scene.Light{Kind: scene.SpotLight, Color: mgl32.Vec3{1, 0.5, 0}, Intensity: 40, Range: 6, InnerCone: 0.25, OuterCone: 0.5},
		},
		"ambient": {object{"type": "ambient"}, nil},
	} {
		b := gltftest.New()
		b.Root["extensions"] = object{"KHR_lights_punctual": object{"lights": []object{{"type": "point", "intensity": 99}, test.source}}}
		b.Show(object{"extensions": object{"KHR_lights_punctual": object{"light": 1}}})
		wantEqual(t, name, load(t, b).Data().Nodes[0].Light, test.want)
		if test.want == nil {
			wantWarnings(t, b, "light 1")
		}
	}
}
