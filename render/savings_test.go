package render_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

const everySaving = render.DepthPass | render.KeptShadows | render.Occlusion

// town is still houses in the sun and under a spot, and one of each kind of thing that can change.
type town struct {
	*scene.Scene
	box, own           *scene.Mesh
	holes              *scene.Texture
	leaf               *scene.Material
	prop, figure, spot scene.Object
}

func newTown(t *testing.T) *town {
	w := &town{Scene: scene.New(), box: shape(t, scene.Cuboid(mgl32.Vec3{1, 1, 1})), own: shape(t, scene.Sphere(0.6, 12))}
	w.Add(scene.Spec{Mesh: shape(t, scene.Plane(30, 30, 1))})
	for i := range 64 {
		w.Add(scene.Spec{Mesh: w.box, Pose: scene.At(float32(i%8)*2.5-9, 0.5, float32(i/8)*-2.5-3)})
	}
	w.prop = w.Add(scene.Spec{Mesh: w.own, Pose: scene.At(-2, 1, 0)})
	w.holes = testscene.Texture(t, 2, testscene.White)
	w.leaf = scene.NewMaterial(scene.Surface{Alpha: scene.Mask, BaseColorMap: scene.Map{Texture: w.holes}})
	w.Add(scene.Spec{Mesh: w.box, Material: w.leaf, Pose: scene.At(2, 1, 0)})

	body := scene.Cuboid(mgl32.Vec3{0.6, 0.6, 0.6})
	body.Targets = make([]scene.MorphTarget, 1)
	for range body.Positions {
		body.Joints, body.Weights = append(body.Joints, [4]uint16{}), append(body.Weights, mgl32.Vec4{1})
		body.Targets[0].Positions = append(body.Targets[0].Positions, mgl32.Vec3{0, 0, 1})
	}
	model, err := scene.NewModel(scene.ModelData{
		Nodes: []scene.Node{{Pose: scene.At(0, 1, 0)}, {Name: "body", Skin: &scene.Skin{Joints: []int{0}}, Parts: []scene.Part{{Mesh: shape(t, body)}}}},
		Animations: []scene.Animation{{Name: "slide", Channels: []scene.Channel{
			{Property: scene.NodePosition, Times: []float32{0, 0.04}, Values: []float32{0, 1, 0, 1, 2, 1}},
		}}},
	})
	vktest.Check(t, err)
	w.figure = w.Spawn(model)
	w.spot = w.Add(scene.Spec{Pose: scene.Pose{Position: mgl32.Vec3{0, 6, 1}, Rotation: mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0})}})
	w.SetLight(w.spot, scene.Light{Kind: scene.SpotLight, Intensity: 60, Range: 12, Shadows: true})
	w.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: 30}})
	w.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{1, 6, 7}}, Layers: 1})
	return w
}

func waving(t *testing.T) *scene.Material {
	vertex, readErr := os.ReadFile("testdata/shader-v1/flag.vert.spv")
	fragment, otherErr := os.ReadFile("testdata/shader-v1/flag.frag.spv")
	shader, err := scene.NewShader(vertex, fragment)
	vktest.Check(t, errors.Join(readErr, otherErr, err))
	return scene.NewMaterial(scene.Surface{Shader: shader, Parameters: [4]mgl32.Vec4{{2, 1.5, 30}}})
}

func TestNoShadowIsEverStale(t *testing.T) {
	t.Parallel()
	flag := waving(t)
	changes := []struct {
		name   string
		change func(*town)
	}{
		{"pose", func(w *town) { w.SetPosition(w.prop, mgl32.Vec3{-1.5, 2, 1}) }},
		{"skin", func(w *town) { w.Play(w.figure, "slide", scene.Playback{Once: true}) }},
		{"morph", func(w *town) { w.SetMorphWeights(w.figure, "body", 1) }},
		{"replaced mesh", func(w *town) { vktest.Check(t, w.own.Replace(scene.Torus(0.6, 0.1, 8))) }},
		{"cut-out texture", func(w *town) {
			vktest.Check(t, w.holes.Replace(testscene.Picture(2, color.RGBA{})))
		}},
		{"cutoff", func(w *town) { vktest.Check(t, w.leaf.Replace(scene.Surface{Alpha: scene.Mask})) }},
		{"factor", func(w *town) {
			vktest.Check(t, w.leaf.Replace(scene.Surface{Alpha: scene.Mask, BaseColor: mgl32.Vec4{1, 1, 1, 0.1}}))
		}},
		{"hiding", func(w *town) { w.SetVisible(w.prop, false) }},
		{"showing", func(w *town) { w.SetVisible(w.prop, true) }},
		{"another mesh", func(w *town) { w.SetMesh(w.prop, w.box) }},
		{"another layer", func(w *town) { w.SetLayers(w.prop, 2) }},
		{"its own layer", func(w *town) { w.SetLayers(w.prop, 1) }},
		{"a vertex shader", func(w *town) { w.SetMaterial(w.prop, flag) }},
		{"time", func(*town) {}},
		{"despawning", func(w *town) { w.Despawn(w.prop) }},
		{"no shadow", func(w *town) { w.SetShadows(w.figure, false) }},
		{"the spot", func(w *town) { w.SetPosition(w.spot, mgl32.Vec3{1, 5, -2}) }},
		{"the camera", func(w *town) { w.SetCamera(scene.Camera{Eye: mgl32.Vec3{1.2, 6, 7}}) }},
		{"the sun", func(w *town) { w.SetEnvironment(scene.Environment{Sun: scene.Sun{Direction: mgl32.Vec3{1, 1, 0}}}) }},
	}
	config := render.Config{Size: image.Pt(64, 48), MSAA: 1, ShadowSize: 512}
	for _, config.Mode = range []render.Mode{render.Instanced, render.GPU} {
		config.Quality.Without = 0
		kept, keptTown := rendertest.New(t, config), newTown(t)
		config.Quality.Without = everySaving
		anew, anewTown := rendertest.New(t, config), newTown(t)
		before := kept.Step(keptTown.Scene, nil, 2)
		anew.Step(anewTown.Scene, nil, 2)
		for _, c := range changes {
			c.change(keptTown)
			c.change(anewTown)
			var got *image.RGBA
			for frame := range 3 {
				got = kept.Step(keptTown.Scene, nil, 1)
				if want := anew.Step(anewTown.Scene, nil, 1); string(got.Pix) != string(want.Pix) {
					t.Fatalf("in %v mode, frame %d after %s is not what drawing everything anew gives", config.Mode, frame, c.name)
				}
			}
			if string(got.Pix) == string(before.Pix) {
				t.Errorf("%s changed no pixel", c.name)
			}
			before = got
		}
	}
}

func TestShadowsCostWhatHasChanged(t *testing.T) {
	t.Parallel()
	const frames = 20
	shadowTriangles := func(without render.Savings, tick func(w *town, seconds float32)) (sum int) {
		var bare int
		for _, noShadows := range []bool{true, false} {
			w := newTown(t)
			w.SetViews(scene.View{Camera: w.Camera(), NoShadows: noShadows})
			bare, sum = sum, 0
			config := render.Config{Size: image.Pt(16, 12), MSAA: 1, ShadowSize: 2048, RecordOnly: true, Quality: render.Quality{Without: without}}
			config.OnFrame = func(s *render.Stats) error {
				if s.Number > 1 {
					sum += s.Triangles
				}
				return nil
			}
			rendertest.New(t, config).Step(w.Scene, func(now *scene.Tick) error {
				tick(w, float32(now.Time))
				return nil
			}, frames)
		}
		return sum - bare
	}
	flag := waving(t)
	all := shadowTriangles(render.KeptShadows, func(*town, float32) {})
	for name, c := range map[string]struct {
		most int
		tick func(*town, float32)
	}{
		"nothing moves":    {0, func(*town, float32) {}},
		"one figure walks": {all / 8, func(w *town, seconds float32) { w.SetPosition(w.figure, mgl32.Vec3{seconds, 0, 3}) }},
		"a shader waves":   {all / 10, func(w *town, _ float32) { w.SetMaterial(w.figure, flag) }},
		"the camera strolls": {all / 4, func(w *town, seconds float32) {
			w.SetCamera(scene.Camera{Eye: mgl32.Vec3{1 + seconds, 6, 7}, Target: mgl32.Vec3{seconds, 0, 0}})
		}},
	} {
		if got := shadowTriangles(0, c.tick); got > c.most || all == 0 {
			t.Errorf("when %s, shadows take %d triangles of %d", name, got, all)
		}
	}
}

// Behind a wall are a moving, a mirrored, a cut-out and a skinned object, and two that lie in one plane.
func TestGPUModeHidesWhatIsBehindAndMissesNothingAfterACut(t *testing.T) {
	t.Parallel()
	for _, samples := range []int{1, 4} {
		var pictures [2][]string
		var hidden []int
		for i, mode := range []render.Mode{render.Instanced, render.GPU} {
			r, w := rendertest.New(t, render.Config{Size: image.Pt(99, 61), MSAA: samples, ShadowSize: 64, Mode: mode}), newTown(t)
			for _, x := range []float32{-10.01, 10.01} { // The slit is thinner than a pixel.
				w.Add(scene.Spec{Mesh: w.box, Pose: scene.Pose{Position: mgl32.Vec3{x, 3, 3}, Scale: mgl32.Vec3{20, 6, 0.01}}})
			}
			w.Add(scene.Spec{Mesh: w.box, Pose: scene.Pose{Position: mgl32.Vec3{4, 1, 0}, Scale: mgl32.Vec3{-1, 1, 1}}})
			for _, tint := range []uint32{0xff0000, 0x00ff00} {
				w.Add(scene.Spec{Mesh: w.box, Pose: scene.At(-4, 1, 1), Tint: scene.SRGB(tint)})
			}
			w.Play(w.figure, "slide", scene.Playback{})
			for frame, eye := range []mgl32.Vec3{{0, 2, 9}, {0, 2, 9}, {0, 2, 9}, {0, 30, 9}, {3, 2, 2.9}, {0, 2, 9}, {0, 2, -30}} {
				w.SetCamera(scene.Camera{Eye: eye, Target: mgl32.Vec3{0, 2, 0}})
				w.SetPosition(w.prop, mgl32.Vec3{-2, float32(frame) * 1.5, 0})
				pictures[i] = append(pictures[i], string(r.Step(w.Scene, nil, 1).Pix))
				hidden = append(hidden, lastStats(r).Hidden)
			}
		}
		for frame := range pictures[0] {
			if pictures[0][frame] != pictures[1][frame] {
				t.Errorf("with %d samples, frame %d differs", samples, frame)
			}
		}
		if first := hidden[len(pictures[0])+2]; first < 30 { // Counts are two frames late.
			t.Errorf("with %d samples, the first frame hid %d objects", samples, first)
		}
	}
}

func TestLargeSimpleObjectsHaveTheirDepthDrawnFirst(t *testing.T) {
	t.Parallel()
	r, box := newTiny(t, render.Config{Size: image.Pt(64, 64)}), shape(t, scene.Cuboid(mgl32.Vec3{9, 9, 0.1}))
	for walls, want := range map[int]int{1: 12, 5: 2 * 5 * 12} {
		s := scene.New()
		s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 9}}, NoShadows: true})
		for i := range walls {
			s.Add(scene.Spec{Mesh: box, Pose: scene.At(0, 0, float32(i))})
		}
		r.Step(s, nil, 1)
		if lastStats(r).Triangles != want {
			t.Errorf("%d walls took %d triangles, not %d", walls, lastStats(r).Triangles, want)
		}
	}
}
