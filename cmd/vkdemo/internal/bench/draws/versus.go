package draws

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/significance"
	"github.com/weft/weft/internal/stats"
)

const (
	// DefaultPairs is the most pairs of runs that a case gets, unless a Versus says otherwise.
	DefaultPairs = 40
	// Runs are short, so that the machine has little time to change between the two of a pair.
	// Much shorter ones vary far more: a process that has just started is not yet at its pace.
	pairedRunTime = 200 * time.Millisecond
)

// A Build measures one repeat of a case with one build of weft, and returns its report.
// If the build declines the case, the error wraps [errors.ErrUnsupported].
type Build func(ctx context.Context, c Case, warmup, frames int) (*Report, error)

// A Versus says how to compare two builds. The Plan gives the cases, Frames, Warmup and Progress.
type Versus struct {
	Plan
	Old, New  Build
	Pairs     int        // the most for a case; default: DefaultPairs
	Threshold float64    // the smallest change that counts: 0.05 is 5%
	Random    *rand.Rand // orders the runs; default: seeded anew
}

// Check returns the error that Run would give for a setting that is out of range.
func (v Versus) Check() error {
	if err := cmp.Or(v.Plan.Check(), checkThreshold(v.Threshold)); err != nil {
		return err
	}
	cases := len(v.withDefaults().cases())
	fewest := significance.FewestPairs(cases)
	if pairs := cmp.Or(v.Pairs, DefaultPairs); pairs < fewest || pairs > significance.MaxPairs {
		return fmt.Errorf("comparing %s takes from %d to %s pairs, not %d", count(cases, "case"), fewest, grouped(significance.MaxPairs), pairs)
	}
	return nil
}

// Run measures every case in pairs of runs, one of each build, back to back.
//
// A coin decides which build goes first. So if the two are equally fast, each is equally likely to lose a pair
// whatever the machine does meanwhile, and that is all that the sign test assumes.
func (v Versus) Run(ctx context.Context) (*Verdict, error) {
	if err := v.Check(); err != nil {
		return nil, err
	}
	v.Pairs = cmp.Or(v.Pairs, DefaultPairs)
	v.Random = cmp.Or(v.Random, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	cases := v.withDefaults().cases()
	progress := newProgress(v.Progress, len(cases)*(1+v.Pairs))
	defer progress.close()

	verdict, err := v.try(ctx, cases, progress)
	if err != nil {
		return nil, err
	}
	open := slices.Clone(verdict.Results)
	for pair := 1; pair <= v.Pairs && len(open) > 0; pair++ {
		progress.start(fmt.Sprintf("pair %d of at most %d", pair, v.Pairs), len(open))
		for _, i := range v.Random.Perm(len(open)) {
			if err := v.addPair(ctx, open[i]); err != nil {
				return nil, err
			}
			open[i].judge(v.Threshold, len(verdict.Results))
			progress.finishRun()
		}
		// Stopping early only ever clears a case, so looking after each pair adds no false alarms.
		open = slices.DeleteFunc(open, func(p *Paired) bool { return p.within(v.Threshold) })
	}
	return verdict, nil
}

// try runs each case once on each build, to size its runs and to find those that the old build lacks.
func (v Versus) try(ctx context.Context, cases []Case, progress progress) (*Verdict, error) {
	verdict := &Verdict{Benchmark: "versus", Version: formatVersion, Threshold: v.Threshold}
	progress.start("sizing the runs", len(cases))
	for _, c := range cases {
		before, err := v.Old(ctx, c, trialFrames, trialFrames)
		progress.finishRun()
		if errors.Is(err, errors.ErrUnsupported) {
			verdict.Skipped = append(verdict.Skipped, Skip{c, err.Error()})
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c, err)
		}
		after, err := v.New(ctx, c, trialFrames, trialFrames)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c, err)
		}
		fit := milliseconds(pairedRunTime) / max(before.Results[0].Frame.Median, after.Results[0].Frame.Median)
		frames := cmp.Or(v.Frames, int(min(max(fit, fewestFrames), mostFrames)))
		verdict.Results = append(verdict.Results, &Paired{Case: c, Frames: frames, Warmup: cmp.Or(v.Warmup, max(fewestWarmup, frames/5))})
		verdict.Old, verdict.New = before.Environment, after.Environment
		verdict.Warnings = differences(before, after)
	}
	if len(verdict.Results) == 0 {
		return nil, fmt.Errorf("nothing could be measured: %s: %s", cases[0], verdict.Skipped[0].Reason)
	}
	return verdict, nil
}

func (v Versus) addPair(ctx context.Context, p *Paired) error {
	builds := [2]Build{v.Old, v.New}
	times := [2]*[]float64{&p.Old, &p.New}
	for _, side := range v.Random.Perm(2) {
		report, err := builds[side](ctx, p.Case, p.Warmup, p.Frames)
		if err != nil {
			return fmt.Errorf("%s: %w", p.Case, err)
		}
		*times[side] = append(*times[side], report.Results[0].Frame.Median)
	}
	return nil
}

// Paired is one case on two builds.
type Paired struct {
	Case
	Frames int       `json:"frames"`
	Warmup int       `json:"warmup"`
	Old    []float64 `json:"old_ms"` // the median frame of each pair's run
	New    []float64 `json:"new_ms"`
	// Change is the median over pairs of New over Old, less 1. Low and High bound it.
	Change  float64 `json:"change"`
	Low     float64 `json:"ci_low"`
	High    float64 `json:"ci_high"`
	Outcome Outcome `json:"outcome"`
}

func (p *Paired) judge(threshold float64, cases int) {
	changes := make([]float64, len(p.Old))
	for i := range changes {
		changes[i] = p.New[i]/p.Old[i] - 1
	}
	p.Change = stats.Median(changes)
	p.Low, p.High = significance.Interval(changes, cases)
	switch {
	case p.Low > 0 && p.Change > threshold:
		p.Outcome = Slower
	case p.High < 0 && p.Change < -threshold:
		p.Outcome = Faster
	default:
		p.Outcome = Unchanged
	}
}

// within reports whether a change beyond the threshold, either way, has been ruled out.
func (p *Paired) within(threshold float64) bool { return p.Low >= -threshold && p.High <= threshold }
