package draws

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/significance"
)

// An Outcome is what became of a case's frame time.
type Outcome int

// Faster and Slower are both statistically significant and beyond the threshold. Undecided is
// slower beyond the threshold, with too few repeats for any difference to be significant.
const (
	Unchanged Outcome = iota
	Faster
	Slower
	Undecided
)

func (o Outcome) String() string {
	return [...]string{"unchanged", "faster", "slower", "undecided"}[o]
}

// A Change compares one case in two reports.
type Change struct {
	Case
	Before, After float64 // median frame times in milliseconds
	P             float64 // of the Mann-Whitney U test on the repeats' medians
	Outcome       Outcome
}

func (c Change) fraction() float64 { return c.After/c.Before - 1 }

// A Comparison holds the cases that two reports share. Its methods only read it.
type Comparison struct {
	Threshold float64
	Changes   []Change
	Warnings  []string // reasons to distrust it
}

// Compare finds the cases whose frame time changed significantly, and by more than threshold,
// a fraction: 0.05 is 5%.
func Compare(before, after *Report, threshold float64) (*Comparison, error) {
	if !(threshold >= 0) || math.IsInf(threshold, 0) {
		return nil, fmt.Errorf("the threshold must be zero or more, not %v", threshold)
	}
	c := &Comparison{Threshold: threshold, Warnings: differences(before, after)}
	earlier := byCase(before.Results)
	tooFew := 0
	for _, now := range after.Results {
		then, ok := earlier[now.Case]
		if !ok {
			continue
		}
		change := Change{
			Case: now.Case, Before: then.Frame.Median, After: now.Frame.Median,
			P: significance.P(then.repeatMedians(), now.repeatMedians()),
		}
		detectable := significance.Detectable(len(then.Repeats), len(now.Repeats))
		significant := detectable && change.P < significance.Alpha
		switch {
		case significant && change.fraction() > threshold:
			change.Outcome = Slower
		case significant && change.fraction() < -threshold:
			change.Outcome = Faster
		case !detectable && change.fraction() > threshold:
			change.Outcome = Undecided
		}
		if !detectable {
			tooFew++
		}
		c.Changes = append(c.Changes, change)
	}
	if len(c.Changes) == 0 {
		return nil, errors.New("the reports have no case in common: run both with the same scenes, modes, objects and workers")
	}
	c.warn(len(before.Results)-len(c.Changes), "left out, being only in the old report")
	c.warn(len(after.Results)-len(c.Changes), "left out, being only in the new report")
	c.warn(tooFew, "with too few repeats for any change to be significant: use 4 or more")
	return c, nil
}

func (c *Comparison) warn(cases int, why string) {
	if cases > 0 {
		c.Warnings = append(c.Warnings, count(cases, "case")+" "+why)
	}
}

// differences lists what, other than weft itself, could explain a change.
func differences(before, after *Report) []string {
	conditions := func(r *Report) [][2]string {
		e, s := r.Environment, r.Settings
		return [][2]string{
			{"device", e.Device}, {"driver", e.Driver}, {"CPU", e.CPU}, {"core count", fmt.Sprint(e.Cores)},
			{"system", e.OS + "/" + e.Arch}, {"Go version", e.Go}, {"record-only setting", fmt.Sprint(s.RecordOnly)},
			{"frame count", fmt.Sprint(s.Frames)}, {"warm-up", fmt.Sprint(s.Warmup)}, {"set of options", s.options()},
		}
	}
	var warnings []string
	now := conditions(after)
	for i, then := range conditions(before) {
		if then != now[i] {
			warnings = append(warnings, fmt.Sprintf("the %s differs: %q, then %q", then[0], then[1], now[i][1]))
		}
	}
	return warnings
}

func (c *Comparison) tally(outcome Outcome) (cases int) {
	for _, change := range c.Changes {
		if change.Outcome == outcome {
			cases++
		}
	}
	return cases
}

// Regression returns an error if a CI job should fail: some case is Slower or Undecided.
func (c *Comparison) Regression() error {
	if slower := c.tally(Slower); slower > 0 {
		return fmt.Errorf("regression: %s significantly slower, by more than %.3g%%", count(slower, "case"), 100*c.Threshold)
	}
	if undecided := c.tally(Undecided); undecided > 0 {
		return fmt.Errorf("possible regression: %s slower by more than %.3g%%: measure with 4 repeats or more to decide",
			count(undecided, "case"), 100*c.Threshold)
	}
	return nil
}

// WriteText writes the warnings, a table for each series, and the totals.
func (c *Comparison) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, warning := range c.Warnings {
		fmt.Fprintln(out, "Warning:", warning)
	}
	if len(c.Warnings) > 0 {
		fmt.Fprintln(out)
	}
	for _, changes := range groupBy(c.Changes, Change.series) {
		rows := table{{"objects", "workers", "old ms", "new ms", "change", "p", "outcome"}}
		for _, change := range changes {
			outcome := "~"
			if change.Outcome != Unchanged {
				outcome = change.Outcome.String()
			}
			rows = append(rows, []string{
				grouped(change.Objects), grouped(change.Workers), figure(change.Before), figure(change.After),
				fmt.Sprintf("%+.1f%%", 100*change.fraction()), fmt.Sprintf("%.3f", change.P), outcome,
			})
		}
		fmt.Fprintf(out, "%s\n\n", changes[0].series())
		rows.write(out)
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "Of %s, %d faster and %d slower by more than %.3g%% at p < %g.\n",
		count(len(c.Changes), "case"), c.tally(Faster), c.tally(Slower), 100*c.Threshold, significance.Alpha)
	return out.Flush()
}
