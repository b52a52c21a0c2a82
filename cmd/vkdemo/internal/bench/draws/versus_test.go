package draws

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft/weft/internal/stats"
)

// A host runs both builds of a comparison, one run after the other.
type host struct {
	random *rand.Rand
	jitter float64 // the deviation of each run's time, as a fraction
	flips  float64 // the chance that the host changes between full and half speed before a run
	drift  float64 // how much slower each run is than the one before
	busy   bool
	runs   int
}

// build takes a millisecond a frame on an idle host, and cost times that with 100 objects.
func (h *host) build(cost float64) Build {
	return func(_ context.Context, c Case, _, _ int) (*Report, error) {
		h.runs++
		h.busy = h.busy != (h.random.Float64() < h.flips)
		ms := math.Exp(h.jitter*h.random.NormFloat64() + h.drift*float64(h.runs))
		if h.busy {
			ms *= 2
		}
		if c.Objects == 100 {
			ms *= cost
		}
		return &Report{Results: []Result{{Case: c, Frame: stats.Summary{Median: ms}}}}, nil
	}
}

// versus compares the 6 cases of smallPlan, 2 of which cost the new build so many times as much.
func (h *host) versus(seed uint64, cost, threshold float64) Versus {
	h.random, h.runs = rand.New(rand.NewPCG(seed, 1)), 0
	return Versus{Plan: smallPlan(), Old: h.build(1), New: h.build(cost), Threshold: threshold, Random: rand.New(rand.NewPCG(seed, 2))}
}

func verdictOf(t *testing.T, v Versus) *Verdict {
	t.Helper()
	verdict, err := v.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestVersusRarelyFailsEqualBuilds(t *testing.T) {
	const comparisons = 400
	for name, h := range map[string]*host{
		"erratic": {jitter: 0.1, flips: 0.2},
		// The second run of every pair is the slower, which a fixed order would blame on one build.
		"slowing": {jitter: 0.001, drift: 0.02},
	} {
		alarms := 0
		for seed := range uint64(comparisons) {
			if verdictOf(t, h.versus(seed, 1, 0)).Regression() != nil {
				alarms++
			}
		}
		// At a rate of 1%, 400 comparisons give over 10 alarms for 3 seeds in 1,000.
		if alarms > 10 {
			t.Errorf("%s host: %d false alarms in %d", name, alarms, comparisons)
		}
	}
}

func TestVersusFindsAChangeSmallerThanTheNoise(t *testing.T) {
	h := &host{jitter: 0.05, flips: 0.1}
	for cost, want := range map[float64]Outcome{1.2: Slower, 0.8: Faster} {
		found := 0
		for seed := range uint64(50) {
			for _, p := range verdictOf(t, h.versus(seed, cost, 0.05)).Results {
				if p.Objects == 100 && p.Outcome == want {
					found++
				}
			}
		}
		if found < 95 {
			t.Errorf("%v times the cost: %d of 100 cases were %v", cost, found, want)
		}
	}
}

func TestVersusStopsOnlyTheCasesThatItHasCleared(t *testing.T) {
	verdict := verdictOf(t, (&host{jitter: 0.002}).versus(1, 1.1, 0.05))
	for _, p := range verdict.Results {
		pairs, outcome := 10, Unchanged
		if p.Objects == 100 {
			pairs, outcome = DefaultPairs, Slower
		}
		if len(p.Old) != pairs || len(p.New) != pairs || p.Outcome != outcome {
			t.Errorf("%v: %v after %d pairs, want %v after %d", p.Case, p.Outcome, len(p.Old), outcome, pairs)
		}
	}
	wantText(t, verdict.Regression(), "2 cases significantly slower")
	wantText(t, written(t, verdict.WriteJSON), `"outcome": "slower"`, `"old_ms"`)
	if text := written(t, verdict.WriteText); !strings.Contains(text, " slower\n") || strings.Contains(text, "Noise") {
		t.Errorf("on a quiet host: %s", text)
	}
	if err := verdictOf(t, (&host{jitter: 0.002}).versus(1, 1.1, 0.15)).Regression(); err != nil {
		t.Errorf("within the threshold: %v", err)
	}
	wantText(t, written(t, verdictOf(t, (&host{jitter: 0.5}).versus(1, 1, 0.05)).WriteText), "Noise could hide a slowdown")
}

func TestVersusLeavesOutOnlyWhatTheOldBuildLacks(t *testing.T) {
	lacking := func(build Build, objects int) Build {
		return func(ctx context.Context, c Case, warmup, frames int) (*Report, error) {
			if c.Objects >= objects {
				return nil, fmt.Errorf("too\x1b many: %w", errors.ErrUnsupported)
			}
			return build(ctx, c, warmup, frames)
		}
	}
	v := new(host).versus(1, 1, 0.05)
	whole := v.Old
	v.Old = lacking(whole, 100_000)
	wantText(t, written(t, verdictOf(t, v).WriteText), "2 cases left out: too\\x1b many", "Of 4 cases")

	v.Old = lacking(whole, 1)
	_, err := v.Run(t.Context())
	wantText(t, err, "nothing could be measured")

	v.Old, v.New = whole, lacking(whole, 100_000)
	_, err = v.Run(t.Context())
	wantText(t, err, "100,000 objects", "many")

	v.Pairs = 9
	_, err = v.Run(t.Context())
	wantText(t, err, "6 cases takes from 10")
}
