package draws

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/weft/weft/internal/stats"
)

// A Runner builds a renderer and the case's scene, draws warmup frames, then measures frames
// more. Sweep calls it on its own caller's goroutine, one run at a time.
//
// An error that wraps [errors.ErrUnsupported] leaves the case out, with that reason in the
// report. Any other ends the sweep.
type Runner func(ctx context.Context, c Case, warmup, frames int) (Run, error)

// A Run is what a Runner measured after warming up.
type Run struct {
	Samples        []Sample // one a frame, in order
	AllocsPerFrame float64  // on the Go heap
	HeapBytes      uint64
	DeviceBytes    uint64
}

// A Sample is one frame. Frame is the time from the previous one. Game and GPU overlap the other
// stages, and GPU is zero where it could not be measured.
type Sample struct {
	Frame, Game, Extract, Record, Submit, FenceWait, GPU time.Duration
	// The CPU time of Extract, Record and Submit: what only one thread can do, and what all workers did between them.
	Serial, Shared time.Duration

	Objects, Visible, DrawCalls int
}

// Bounds on the length of a run that is sized from the budget.
const (
	trialFrames  = 4
	fewestWarmup = 5
	fewestFrames = 10
	mostFrames   = 2000
)

// A measurement collects the repeats of one case.
type measurement struct {
	Case
	runs    []Run
	skipped error
	// What the latest run cost, from which the next is sized.
	setup, frame time.Duration
}

// Sweep measures every case of the plan. Each repeat visits all cases, in a new order, so that a
// machine that warms up or gets busy affects them alike.
func Sweep(ctx context.Context, plan Plan, runner Runner) (*Report, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	plan = plan.withDefaults()
	var measurements []measurement
	for _, c := range plan.cases() {
		measurements = append(measurements, measurement{Case: c})
	}
	started := time.Now()
	runsLeft := len(measurements) * plan.Repeats
	first := 1
	if plan.Frames == 0 {
		first = 0 // A short trial of each case, not reported, finds what its frames cost.
		plan.Budget = cmp.Or(plan.Budget, min(time.Minute, time.Duration(runsLeft)*time.Second))
	} else {
		plan.Budget = 0
	}

	progress := newProgress(plan.Progress, len(measurements)*(plan.Repeats+1-first))
	defer progress.close()
	order := rand.New(rand.NewPCG(1, 1))
	for repeat := first; repeat <= plan.Repeats; repeat++ {
		progress.startRepeat(repeat, plan.Repeats, len(measurements))
		for _, i := range order.Perm(len(measurements)) {
			m := &measurements[i]
			warmup, frames := trialFrames, trialFrames
			if repeat > 0 {
				warmup, frames = m.size(plan, (plan.Budget-time.Since(started))/time.Duration(runsLeft))
				runsLeft--
			}
			if err := m.run(ctx, runner, warmup, frames, repeat > 0); err != nil {
				return nil, err
			}
			progress.finishRun()
		}
	}
	return newReport(plan, started, measurements)
}

// size returns the frames that fit in the run's share of the time left.
func (m *measurement) size(plan Plan, share time.Duration) (warmup, frames int) {
	frames = plan.Frames
	if frames == 0 {
		fit := int((share - m.setup) / max(m.frame, time.Microsecond))
		frames = min(max(fit-cmp.Or(plan.Warmup, fit/6), fewestFrames), mostFrames)
	}
	return cmp.Or(plan.Warmup, max(fewestWarmup, frames/5)), frames
}

func (m *measurement) run(ctx context.Context, runner Runner, warmup, frames int, keep bool) error {
	if ctx.Err() != nil || m.skipped != nil {
		return context.Cause(ctx)
	}
	runtime.GC() // The previous scene is not to be collected on this one's time.
	started := time.Now()
	run, err := runner(ctx, m.Case, warmup, frames)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, errors.ErrUnsupported):
		m.skipped = err
		return nil
	case err != nil:
		return fmt.Errorf("%s: %w", m.Case, err)
	case len(run.Samples) == 0:
		return fmt.Errorf("%s: no frame was measured", m.Case)
	}
	m.frame = time.Duration(stats.Median(column(run, func(s Sample) float64 { return float64(s.Frame) })))
	m.setup = max(0, time.Since(started)-time.Duration(warmup+frames)*m.frame)
	if keep && m.frame <= 0 {
		m.skipped = errors.New("its frames are too short for this system's clock")
	} else if keep {
		m.runs = append(m.runs, run)
	}
	return nil
}

func column(run Run, value func(Sample) float64) []float64 {
	values := make([]float64, len(run.Samples))
	for i, sample := range run.Samples {
		values[i] = value(sample)
	}
	return values
}
