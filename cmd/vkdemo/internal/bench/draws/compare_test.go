package draws

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func TestCompare(t *testing.T) {
	for name, c := range map[string]struct {
		after     machine
		repeats   int
		threshold float64
		want      Outcome
		fails     bool
	}{
		"same code":           {machine{perDraw: 100, noise: 0.02, seed: 1}, 6, 0.05, Unchanged, false},
		"slower":              {machine{perDraw: 120, noise: 0.02}, 6, 0.05, Slower, true},
		"within threshold":    {machine{perDraw: 120, noise: 0.02}, 6, 0.30, Unchanged, false},
		"faster":              {machine{perDraw: 80, noise: 0.02}, 6, 0.05, Faster, false},
		"lost in noise":       {machine{perDraw: 105, noise: 0.8}, 6, 0, Unchanged, false},
		"too few, but slower": {machine{perDraw: 200, noise: 0.02}, 2, 0.05, Undecided, true},
	} {
		plan := smallPlan()
		plan.Objects, plan.Workers, plan.Repeats = []int{100_000}, []int{1}, c.repeats
		before := sweep(t, plan, machine{perDraw: 100, noise: 0.02}.runner())
		got, err := Compare(before, sweep(t, plan, c.after.runner()), c.threshold)
		if err != nil {
			t.Fatal(err)
		}
		if got.Changes[0].Outcome != c.want || (got.Regression() != nil) != c.fails || (len(got.Warnings) > 0) != (c.repeats < 4) {
			t.Errorf("%s: got %+v and %v, want %v", name, got, got.Regression(), c.want)
		}
		if c.want != Unchanged {
			wantText(t, written(t, got.WriteText), " "+c.want.String()+"\n")
		}
	}
}

func TestCompareWarnsAndRefuses(t *testing.T) {
	plan := smallPlan()
	before := sweep(t, plan, ordinary.runner())
	plan.Environment.Device, plan.RecordOnly, plan.Objects = "Other GPU", true, []int{100, 200}
	plan.Options = map[string]string{"size": "64x64"}
	comparison, err := Compare(before, sweep(t, plan, ordinary.runner()), 0.05)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, written(t, comparison.WriteText), `device differs: "Test GPU", then "Other GPU"`, "record-only setting differs",
		"size 64x64", "4 cases left out, being only in the old", "2 cases left out, being only in the new")

	plan.Objects = []int{7}
	_, err = Compare(before, sweep(t, plan, ordinary.runner()), 0.05)
	wantText(t, err, "no case in common")
	for _, threshold := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, err = Compare(before, before, threshold)
		wantText(t, err, "threshold")
	}
}

func TestCompareAllowsForAMachineThatDrifts(t *testing.T) {
	plan := smallPlan()
	plan.Modes = []string{"naive", "direct", "auto"}
	random := rand.New(rand.NewPCG(1, 2))
	// Each report has a speed of its own, as far from another's as its runs are from each other.
	report := func(cost float64) *Report {
		perDraw := time.Duration(cost * (100 + 40*random.Float64()))
		return sweep(t, plan, machine{perDraw: perDraw, noise: 0.25, seed: random.Uint64()}.runner())
	}
	alarms := map[float64]int{}
	for range 10 {
		for _, cost := range []float64{1, 4} {
			comparison, err := Compare(report(1), report(cost), 0.05)
			if err != nil {
				t.Fatal(err)
			}
			if comparison.Regression() != nil {
				alarms[cost]++
			}
			wantText(t, written(t, comparison.WriteText), "so no smaller change can be seen", "bench versus")
		}
	}
	if alarms[1] > 0 || alarms[4] < 10 {
		t.Errorf("of 10 comparisons, %d failed with the same code and %d with four times the cost", alarms[1], alarms[4])
	}
}

func TestCompareAsksForMoreRepeatsWithMoreCases(t *testing.T) {
	plan := smallPlan()
	plan.Repeats = 4
	comparison, err := Compare(sweep(t, plan, ordinary.runner()), sweep(t, plan, machine{perDraw: 200}.runner()), 0.05)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, comparison.Regression(), "possible regression", "5 repeats or more")
}
