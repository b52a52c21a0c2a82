package draws

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A machine is a Runner whose costs are known, so that tests know what a report should say.
type machine struct {
	perDraw time.Duration // of recording, on one worker
	wake    time.Duration // the price of having more than one worker
	noise   float64       // how far a run's speed strays, as a fraction
	seed    uint64
}

var ordinary = machine{perDraw: 100, wake: 100 * time.Microsecond, noise: 0.02}

func (m machine) runner() Runner {
	random := rand.New(rand.NewPCG(m.seed, 7))
	return func(_ context.Context, c Case, _, frames int) (Run, error) {
		draws, perDraw := c.Objects, m.perDraw
		switch c.Mode {
		case "auto":
			draws = min(draws, 128)
		case "naive":
			perDraw *= 3
		}
		luck := 1 + m.noise*(2*random.Float64()-1)
		scaled := func(d time.Duration) time.Duration { return time.Duration(luck * float64(d)) }
		s := Sample{
			Game:    scaled(5 * time.Duration(c.Objects)),
			Extract: scaled(10 * time.Duration(c.Objects/c.Workers)),
			Record:  scaled(perDraw*time.Duration(draws/c.Workers) + m.wake*time.Duration(min(1, c.Workers-1))),
			Submit:  scaled(20 * time.Microsecond),
			Objects: c.Objects, Visible: c.Objects, DrawCalls: draws,
		}
		s.Frame = s.Extract + s.Record + s.Submit
		return Run{slices.Repeat([]Sample{s}, frames), 0.5, uint64(200 * c.Objects), 64 << 20}, nil
	}
}

func smallPlan() Plan {
	return Plan{
		Modes: []string{"direct"}, Objects: []int{100, 10_000, 100_000}, Workers: []int{1, 2}, Frames: 3,
		Environment: Environment{Device: "Test GPU", Driver: "test 1.0", Version: "v1", CPU: "Test CPU", Cores: 8},
	}
}

func sweep(t testing.TB, plan Plan, runner Runner) *Report {
	t.Helper()
	report, err := Sweep(t.Context(), plan, runner)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantText(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("no %q in: %v", part, got)
		}
	}
}

func TestResultsFollowFromTheSamples(t *testing.T) {
	plan := smallPlan()
	plan.Modes, plan.Objects = []string{"direct", "auto"}, []int{100_000}
	results := sweep(t, plan, machine{perDraw: 100}.runner()).Results
	two, merged := results[1], results[3]
	for name, c := range map[string][2]float64{
		"frame":      {two.Frame.Median, 5.52},
		"game":       {two.Game.Median, 0.5},
		"extract":    {two.Extract.P99, 0.5},
		"record":     {two.Record.Low, 5},
		"submit":     {two.Submit.High, 0.02},
		"speed-up":   {two.Speedup, 11.02 / 5.52},
		"efficiency": {two.Efficiency, 11.02 / 5.52 / 2},
		"draws/s":    {two.DrawsPerSecond, 100_000 / 0.00552},
		"allocs":     {two.AllocsPerFrame, 0.5},
		"heap":       {float64(two.HeapBytes), 20e6},
		"repeats":    {float64(len(two.Repeats)), 6},
		"draw calls": {float64(merged.DrawCalls), 128},
		"objects":    {float64(merged.SceneObjects), 100_000},
	} {
		if math.Abs(c[0]/c[1]-1) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestRunsOnlyWhatWasAskedFor(t *testing.T) {
	asked, runner := Case{"cubes", "direct", 5000, 2, 0}, ordinary.runner()
	report := sweep(t, Plan{Modes: []string{"direct", "direct"}, Objects: []int{5000}, Workers: []int{2, 2}},
		func(ctx context.Context, c Case, warmup, frames int) (Run, error) {
			if c != asked {
				t.Errorf("ran %v", c)
			}
			return runner(ctx, c, warmup, frames)
		})
	if len(report.Results) != 1 || len(report.Results[0].Repeats) != 6 {
		t.Fatalf("got %+v, want one result of 6 repeats", report.Results)
	}
	if text := written(t, report.WriteJSON); strings.Contains(text, "speedup") || strings.Contains(text, "gpu_ms") {
		t.Errorf("reports what was not measured: %s", text)
	}
	if e := report.Environment; e.CPU == "" || e.Cores < 1 || e.OS == "" || e.Go == "" {
		t.Errorf("environment not detected: %+v", e)
	}
}

func TestRepeatsAreInterleaved(t *testing.T) {
	plan, runner := smallPlan(), ordinary.runner()
	var progress strings.Builder
	plan.StateEvery, plan.Warmup, plan.Progress = []int{1, 64}, 2, &progress
	var order []Case
	sweep(t, plan, func(ctx context.Context, c Case, warmup, frames int) (Run, error) {
		if warmup != 2 || frames != 3 {
			t.Errorf("ran %d + %d frames", warmup, frames)
		}
		order = append(order, c)
		return runner(ctx, c, warmup, frames)
	})
	const cases = 12
	if len(order) != 6*cases || slices.Equal(order[:cases], order[cases:2*cases]) {
		t.Fatalf("want 6 repeats in differing orders, got %v", order)
	}
	for repeat := range slices.Chunk(order, cases) {
		if len(groupBy(repeat, func(c Case) Case { return c })) != cases {
			t.Errorf("a repeat misses a case: %v", repeat)
		}
	}
	if want := "12 cases: repeat 6 of 6\n"; !strings.HasSuffix(progress.String(), want) || strings.Contains(progress.String(), "\r") {
		t.Errorf("progress off a terminal: %q", progress.String())
	}
}

func TestKeepsToItsBudget(t *testing.T) {
	for name, c := range map[string]struct {
		plan Plan
		want time.Duration
	}{
		"2 cores":  {Plan{Workers: defaultWorkers(2)}, time.Minute},
		"32 cores": {Plan{Workers: defaultWorkers(32)}, time.Minute},
		"one case": {Plan{Modes: []string{"direct"}, Objects: []int{100_000}, Workers: []int{1}}, 6 * time.Second},
		"asked":    {Plan{Modes: []string{"direct"}, Objects: []int{100_000}, Workers: []int{1}, Budget: 30 * time.Second}, 30 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			started, runner := time.Now(), machine{perDraw: 100, wake: 300 * time.Microsecond}.runner()
			sweep(t, c.plan, func(ctx context.Context, c Case, warmup, frames int) (Run, error) {
				run, err := runner(ctx, c, warmup, frames)
				time.Sleep(100*time.Millisecond + time.Duration(warmup+frames)*run.Samples[0].Frame)
				return run, err
			})
			if took := time.Since(started); took < c.want*9/10 || took > c.want*11/10 {
				t.Errorf("%s: took %v, want about %v", name, took, c.want)
			}
		})
	}
}

func TestBadPlansAreRefusedBeforeAnyRun(t *testing.T) {
	many := make([]int, 200)
	for i := range many {
		many[i] = i + 1
	}
	for want, plan := range map[string]Plan{
		"objects must be from 1": {Objects: []int{10, 0}},
		"workers must be from 1": {Workers: []int{1 << 20}},
		"state changes":          {StateEvery: []int{-1}},
		"repeats":                {Repeats: -1},
		"warm-up":                {Warmup: -1},
		"budget":                 {Budget: -1},
		"empty":                  {Modes: []string{"direct", ""}},
		"combinations":           {Objects: many, Workers: many},
	} {
		_, err := Sweep(t.Context(), plan, nil)
		wantText(t, err, want)
	}
}

func TestRunnerFailures(t *testing.T) {
	lost := errors.New("device lost")
	_, err := Sweep(t.Context(), smallPlan(), func(context.Context, Case, int, int) (Run, error) { return Run{}, lost })
	if !errors.Is(err, lost) {
		t.Errorf("got %v, want the runner's error", err)
	}
	wantText(t, err, "cubes, direct mode")
	for want, run := range map[string]Run{"no frame": {}, "too short": {Samples: []Sample{{}}}} {
		_, err = Sweep(t.Context(), smallPlan(), func(context.Context, Case, int, int) (Run, error) { return run, nil })
		wantText(t, err, want)
	}

	ctx, cancel := context.WithCancel(t.Context())
	runs := 0
	_, err = Sweep(ctx, smallPlan(), func(context.Context, Case, int, int) (Run, error) {
		runs++
		cancel()
		return Run{}, nil
	})
	if !errors.Is(err, context.Canceled) || runs != 1 {
		t.Errorf("after cancelling: %v, %d runs", err, runs)
	}
}

func TestUnsupportedCasesAreSkipped(t *testing.T) {
	plan, runner, tries := smallPlan(), ordinary.runner(), 0
	plan.Modes = []string{"indirect", "direct"}
	report := sweep(t, plan, func(ctx context.Context, c Case, warmup, frames int) (Run, error) {
		if c.Mode == "indirect" {
			tries++
			return Run{}, fmt.Errorf("no multi-draw: %w", errors.ErrUnsupported)
		}
		return runner(ctx, c, warmup, frames)
	})
	if len(report.Results) != 6 || len(report.Skipped) != 6 || tries != 6 {
		t.Errorf("%d results, %d skipped, %d tries; want 6 of each", len(report.Results), len(report.Skipped), tries)
	}
	wantText(t, written(t, report.WriteText), "Skipped cubes, indirect mode", "5 more cases: no multi-draw")
}
