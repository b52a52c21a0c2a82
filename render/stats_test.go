package render_test

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func TestEachPassIsNamedAndTimed(t *testing.T) {
	timeline := job.NewTimeline(1000)
	r := rendertest.New(t, render.Config{Size: image.Pt(64, 64), ShadowSize: 64, Timeline: timeline})
	s := scene.New()
	box, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))
	if err != nil {
		t.Fatal(err)
	}
	s.Add(scene.Spec{Mesh: box})
	s.Add(scene.Spec{Mesh: box, Material: scene.NewMaterial(scene.Surface{Alpha: scene.Blend}), Pose: scene.At(1, 0, 0)})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 2, 5}})
	_, err = r.Render(t.Context(), s, func(tick *scene.Tick) error {
		tick.SetEnvironment(scene.Environment{Sun: scene.Sun{Direction: mgl32.Vec3{float32(tick.Time), 1, 0}}})
		tick.DrawLine(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, scene.Pen{})
		tick.DrawText("a", 0, 0, 10, mgl32.Vec4{})
		return nil
	}, 5)
	if err != nil {
		t.Fatal(err)
	}

	var trace strings.Builder
	if _, err := timeline.WriteTo(&trace); err != nil {
		t.Fatal(err)
	}
	stats := lastStats(r)
	var names []string
	var sum time.Duration
	for _, pass := range stats.GPUPasses {
		names, sum = append(names, pass.Name), sum+pass.GPU
		if !strings.Contains(trace.String(), strconv.Quote(pass.Name)) {
			t.Errorf("the timeline lacks %s", pass.Name)
		}
	}
	if want := []string{"shadows", "opaque", "sky", "blended", "lines", "tone map", "overlay"}; !slices.Equal(names, want) {
		t.Fatalf("got %q", names)
	}
	if stats.GPUPasses[0].Count != stats.Passes-1 || sum <= 0 || sum > stats.GPU {
		t.Errorf("a frame of %d views and maps took %v, and its passes are %v", stats.Passes, stats.GPU, stats.GPUPasses)
	}
}

func TestTheSkyAndTheToneMapTakeNoSecondariesOfTheirOwn(t *testing.T) {
	r := rendertest.New(t, render.Config{Size: image.Pt(32, 32), MSAA: 1})
	s := scene.New()
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{NoShadows: true}})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 2, 5}})
	s.Add(scene.Spec{Mesh: testscene.Mesh(t, scene.Cuboid(mgl32.Vec3{1, 1, 1}))})
	r.Step(s, nil, 4)
	if stats := lastStats(r); stats.Secondaries != 1 || len(stats.GPUPasses) != 3 {
		t.Errorf("%d secondaries for the passes %v", stats.Secondaries, stats.GPUPasses)
	}
}

func TestAProfileRefusesNilStats(t *testing.T) {
	if new(render.Profile).Add(nil) == nil {
		t.Error("got no error")
	}
}
