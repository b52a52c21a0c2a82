package render_test

import (
	"bytes"
	"image"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

func TestTheTimeScaleSlowsGameTimeFromTheNextTick(t *testing.T) {
	t.Parallel()
	s, r := scene.New(), newTiny(t, render.Config{TickRate: 4})
	var got [][2]float64
	tick := func(now *scene.Tick) error {
		got = append(got, [2]float64{now.Time, now.Delta})
		if now.UnscaledTime != float64(now.Number)/4 || now.UnscaledDelta != 0.25 {
			t.Errorf("tick %d is at %g, by steps of %g", now.Number, now.UnscaledTime, now.UnscaledDelta)
		}
		if scale, changes := map[int64]float64{1: 0, 3: 2}[now.Number]; changes {
			now.SetTimeScale(scale)
		}
		return nil
	}
	s.SetTimeScale(0.5)
	r.Step(s, tick, 5)
	s.SetTimeScale(0)
	s.SetTimeScale(1)
	r.Step(s, tick, 2)
	want := [][2]float64{{0, 0.125}, {0.125, 0.125}, {0.125, 0}, {0.125, 0}, {0.625, 0.5}, {0.875, 0.25}, {1.125, 0.25}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, wrong := range []float64{-1, 1001, math.NaN()} {
		s := scene.New()
		s.SetTimeScale(wrong)
		vktest.OneLine(t, s.Err(), "SetTimeScale", "0 to 1000")
		if s.TimeScale() != 1 {
			t.Errorf("the scale became %g", s.TimeScale())
		}
	}
}

// timed has a flag that a shader waves, and a box that fades from one clip into another.
func timed(t *testing.T) *scene.Scene {
	vertex, err := os.ReadFile("testdata/shader-v1/flag.vert.spv")
	vktest.Check(t, err)
	shader, err := scene.NewShader(vertex, nil)
	vktest.Check(t, err)
	slide := func(name string, x, y float32) scene.Animation {
		return scene.Animation{Name: name, Channels: []scene.Channel{{Times: []float32{0, 2}, Values: []float32{0, 0, 0, x, y, 0}}}}
	}
	model, err := scene.NewModel(scene.ModelData{
		Nodes:      []scene.Node{{Parts: []scene.Part{{Mesh: shape(t, scene.Cuboid(mgl32.Vec3{1, 1, 1}))}}}},
		Animations: []scene.Animation{slide("across", 4, 0), slide("up", 0, 4)},
	})
	vktest.Check(t, err)
	s := scene.New()
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 3, 5}})
	waves := scene.NewMaterial(scene.Surface{Shader: shader, Parameters: [4]mgl32.Vec4{{0.5, 1.5, 5}}})
	s.Add(scene.Spec{Mesh: shape(t, scene.Plane(4, 3, 16)), Material: waves, Pose: scene.At(0, -1, 0)})
	box := s.Spawn(model)
	s.Play(box, "across", scene.Playback{})
	s.Play(box, "up", scene.Playback{Fade: 2})
	return s
}

func TestClipsFadesAndShadersFollowTheTimeScale(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{TickRate: 4, Size: image.Pt(48, 48)})
	want, slow := r.Step(timed(t), nil, 3), timed(t)
	slow.SetTimeScale(0.25)
	if bytes.Equal(r.Step(slow, nil, 3).Pix, want.Pix) {
		t.Error("slow motion has kept up")
	}
	if !bytes.Equal(r.Step(slow, nil, 6).Pix, want.Pix) {
		t.Error("eight steps at a quarter of the speed differ from two")
	}
	slow.SetTimeScale(0)
	if !bytes.Equal(r.Step(slow, nil, 3).Pix, want.Pix) {
		t.Error("something moves in a pause")
	}
}
