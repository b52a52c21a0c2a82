package render_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// Each level has a colour of its own. The view is 2 m high in 16 pixels, so a pixel is 1/8 m.
func TestTheCoarsestLevelWithinTheErrorIsDrawn(t *testing.T) {
	t.Parallel()
	g := testscene.Square(1, testscene.Red, 0)
	g.Levels = []scene.Level{{Geometry: testscene.Square(1, testscene.Green, 0), Error: 0.1}, {Geometry: testscene.Square(1, testscene.Blue, 0), Error: 0.2}}
	s, r := testscene.Flat(), newTiny(t, render.Config{})
	o := s.Add(scene.Spec{Mesh: testscene.Mesh(t, g), Material: testscene.Unlit(nil)})
	for _, mode := range []render.Mode{render.Direct, render.Instanced, render.Indirect, render.GPU} {
		vktest.Check(t, r.SetMode(mode))
		for _, c := range []struct {
			quality render.Quality
			scale   float32
			want    color.RGBA
		}{
			{render.Quality{}, 1, testscene.Red},
			{render.Quality{LOD: 0.7}, 1, testscene.Red},
			{render.Quality{LOD: 1}, 1, testscene.Green},
			{render.Quality{LOD: 1}, 0.5, testscene.Blue},
			{render.Quality{LOD: 1}, 2, testscene.Red},
			{render.Quality{LOD: 1, Scale: 0.5}, 1, testscene.Blue},
			{render.Quality{Smallest: 11}, 1, testscene.Red},
			{render.Quality{Smallest: 12}, 1, testscene.Black},
		} {
			vktest.Check(t, r.SetQuality(c.quality))
			s.SetScale(o, mgl32.Vec3{1, 1, 1}.Mul(c.scale))
			if got := testscene.Middle(r.Step(s, nil, 1)); got != c.want {
				t.Errorf("in %v mode, %+v at a scale of %g shows %v, not %v", mode, c.quality, c.scale, got, c.want)
			}
		}
	}
}

func rocks(t *testing.T) (*scene.Scene, func(*scene.Tick) error) {
	s, ball := scene.New(), shape(t, scene.Sphere(0.5, 48))
	for i := range 150 {
		s.Add(scene.Spec{Mesh: ball, Pose: scene.At(float32(i%5)*1.5-3, 0, float32(i/5)*-2)})
	}
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: 10}})
	return s, func(now *scene.Tick) error {
		now.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 2, 6 - 0.7*float32(now.Number)}, Target: mgl32.Vec3{0, 0, -20}})
		return nil
	}
}

func TestMadeLevelsLookAlikeAndDependOnTheFrameAlone(t *testing.T) {
	t.Parallel()
	config := render.Config{Size: image.Pt(96, 64), MSAA: 1, ShadowSize: 64, Quality: render.Quality{LOD: 1}}
	const ticks = 4
	travelled := rendertest.SamePixels(t, config, ticks, func() (*scene.Scene, func(*scene.Tick) error) { return rocks(t) })

	r := rendertest.New(t, config)
	s, tick := rocks(t)
	vktest.Check(t, tick(&scene.Tick{Scene: s, Number: ticks - 1}))
	if arrived := r.Step(s, nil, 1); string(arrived.Pix) != string(travelled.Pix) {
		t.Error("the picture depends on how the camera came there")
	}
	r.Step(s, nil, 1)
	coarse := lastStats(r)
	vktest.Check(t, r.SetQuality(render.Quality{}))
	rendertest.Similar(t, travelled, r.Step(s, nil, 2), rendertest.Tolerance{Color: 40, Pixels: 0.04})
	if full := lastStats(r); 5*coarse.Triangles > full.Triangles || coarse.MeshesSimplified != 1 {
		t.Errorf("%d triangles of %d, after %d meshes were simplified", coarse.Triangles, full.Triangles, coarse.MeshesSimplified)
	}
}

func TestLevelsArriveInRealTime(t *testing.T) {
	t.Parallel()
	s, _ := rocks(t)
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 2, 60}})
	r := newTiny(t, render.Config{Realtime: true, RecordOnly: true, Quality: render.Quality{LOD: 1}, OnFrame: func(stats *render.Stats) error {
		if !stats.Loaded() {
			return nil
		}
		if stats.MeshesSimplified != 1 || stats.Triangles > 150*100 || stats.Visible < 150 {
			t.Errorf("it has loaded with %+v", *stats)
		}
		return scene.ErrQuit
	}})
	vktest.Check(t, r.Run(withPatience(t), s, nil))
}

func TestAtALowerScaleOnlyTheSceneIsSoft(t *testing.T) {
	t.Parallel()
	s, r := testscene.Flat(), newTiny(t, render.Config{Size: image.Pt(32, 32), Quality: render.Quality{Scale: 0.25}})
	s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(1, testscene.Red, 0)), Material: testscene.Unlit(nil)})
	picture := r.Step(s, func(now *scene.Tick) error {
		now.DrawRect(scene.Rect{X: 15, Y: 15, Width: 1, Height: 1}, scene.SRGB(0x0000ff))
		return nil
	}, 1)
	if edge := picture.RGBAAt(8, 16).R; edge == 0 || edge == 255 || picture.RGBAAt(15, 15) != testscene.Blue || picture.RGBAAt(16, 15) != testscene.Red {
		t.Errorf("the square's edge is %d, and the dot %v beside %v", edge, picture.RGBAAt(15, 15), picture.RGBAAt(16, 15))
	}
	if err := r.SetQuality(render.Quality{Scale: 2}); err == nil || !strings.Contains(err.Error(), "from 0.1 to 1") || r.Quality().Scale != 0.25 {
		t.Errorf("a scale of 2 gave %v", err)
	}
}

func TestBadLevelsAreRefused(t *testing.T) {
	for want, level := range map[string]scene.Level{
		"must be at least 0": {Geometry: scene.Geometry{Indices: []uint32{0, 1, 2}}, Error: -1},
		"only 4 vertices":    {Geometry: scene.Geometry{Indices: []uint32{0, 1, 4}}},
		"attributes":         {Geometry: scene.Geometry{Positions: make([]mgl32.Vec3, 3)}},
		"empty":              {},
	} {
		g := scene.Plane(1, 1, 1)
		g.Levels = []scene.Level{level}
		if _, err := scene.NewMesh(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
