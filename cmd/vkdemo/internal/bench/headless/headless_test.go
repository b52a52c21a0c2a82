package headless

import (
	"image"
	"slices"
	"testing"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/scenes"
	"github.com/weft/weft/render"
)

func TestEverySceneIsMeasured(t *testing.T) {
	const objects = 1000
	plan := draws.Plan{Scenes: scenes.Names(), Modes: []string{"direct"}, Objects: []int{objects}, Workers: []int{2}, Frames: 3, Warmup: 1, Repeats: 1}
	recordOnly := true
	report, err := Sweep(t.Context(), plan, Settings{RecordOnly: &recordOnly})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Results) != len(plan.Scenes) || !report.Settings.RecordOnly || report.Environment.Device == "" {
		t.Fatalf("got %+v", report)
	}
	for _, r := range report.Results {
		least, most := objects, objects
		switch r.Scene {
		case "offscreen":
			least, most = 1, objects/5
		case "crowd":
			most = r.SceneObjects
		}
		occluders := r.DrawCalls - r.Visible // From inside the grid, the nearest boxes are drawn twice.
		if r.Visible < least || r.Visible > most || occluders < 0 || occluders > 0 && r.Scene != "offscreen" {
			t.Errorf("%s: %d visible in %d draws, want %d to %d", r.Scene, r.Visible, r.DrawCalls, least, most)
		}
		if r.Repeats[0].Frames != plan.Frames || r.Serial.Share <= 0 || r.Serial.Share >= 1 || r.HeapBytes == 0 || r.DeviceBytes == 0 {
			t.Errorf("%s: got %+v", r.Scene, r)
		}
	}
}

func TestStateChangesSplitTheDraws(t *testing.T) {
	const objects, every = 8192, 64
	plan := draws.Plan{
		Scenes: []string{"still", "between", "blended"}, Modes: []string{"instanced"}, StateEvery: []int{every},
		Objects: []int{objects}, Workers: []int{1}, Frames: 1, Warmup: 1, Repeats: 1,
	}
	report, err := Sweep(t.Context(), plan, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Skipped) != 1 {
		t.Errorf("skipped %v, want blended alone", report.Skipped)
	}
	// Each texture's run has all 8 meshes, so no renderer needs fewer draws. It may cut a few where it shares out work.
	const fewest = objects / every * 8
	for _, r := range report.Results {
		if r.DrawCalls < fewest || r.DrawCalls > fewest*9/8 {
			t.Errorf("%s: got %d draws, want about %d", r.Scene, r.DrawCalls, fewest)
		}
	}
}

func TestScenesPassValidation(t *testing.T) {
	r, err := render.New(render.Config{Size: image.Pt(32, 32), MSAA: 1, Validate: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range scenes.Names() {
		s, err := scenes.New(name, 27, 0)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := r.Render(t.Context(), s.Scene, s.Tick, 3); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := r.Close(); err != nil || len(r.Findings()) > 0 {
		t.Error(err, r.Findings())
	}
}

func TestRecordOnlyIsTheDefaultOnSoftwareAlone(t *testing.T) {
	no := false
	for _, s := range []Settings{{}, {RecordOnly: &no}} {
		config, device, err := s.Resolve()
		if want := device.Software && s.RecordOnly == nil; err != nil || config.RecordOnly != want {
			t.Errorf("%+v: got %v, %v", s, config.RecordOnly, err)
		}
	}
	if bad := []draws.Plan{{Scenes: []string{"x"}}, {Modes: []string{"x"}}, {Objects: []int{1 << 25}}}; slices.ContainsFunc(bad, func(p draws.Plan) bool { return Check(p) == nil }) {
		t.Error("a plan that cannot run was accepted")
	}
}
