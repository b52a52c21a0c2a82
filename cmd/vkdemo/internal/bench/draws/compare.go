package draws

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/significance"
	"github.com/weft/weft/internal/stats"
	"github.com/weft/weft/internal/terminal"
)

// An Outcome is what became of a case's frame time.
type Outcome int

// Faster and Slower are both statistically significant and beyond the threshold. Undecided is slower
// beyond the threshold in every repeat, with too few of them for any difference to be significant.
const (
	Unchanged Outcome = iota
	Faster
	Slower
	Undecided
)

func (o Outcome) String() string {
	return [...]string{"unchanged", "faster", "slower", "undecided"}[o]
}

// mark keeps the cases that need no attention quiet in a table.
func (o Outcome) mark() string {
	if o == Unchanged {
		return "~"
	}
	return o.String()
}

// A Change compares one case in two reports.
type Change struct {
	Case
	Before, After float64 // median frame times in milliseconds
	P             float64 // of a change beyond the threshold and the noise, allowing for the number of cases
	Outcome       Outcome
}

func (c Change) fraction() float64 { return c.After/c.Before - 1 }

// A Comparison holds the cases that two reports share. Its methods only read it, so any goroutine may call them.
type Comparison struct {
	Threshold float64
	Noise     float64 // how far the machine's speed was seen to move, as a fraction; a change must exceed it too
	Changes   []Change
	Warnings  []string // reasons to distrust it
}

// Compare finds the cases whose frame time changed by significantly more than threshold, a
// fraction (0.05 is 5%), and than the noise in the reports.
func Compare(before, after *Report, threshold float64) (*Comparison, error) {
	if err := checkThreshold(threshold); err != nil {
		return nil, err
	}
	earlier := byCase(before.Results)
	shared := slices.DeleteFunc(slices.Clone(after.Results), func(now Result) bool {
		_, measured := earlier[now.Case]
		return !measured
	})
	if len(shared) == 0 {
		return nil, errors.New("the reports have no case in common: run both with the same scenes, modes, objects and workers")
	}
	c := &Comparison{Threshold: threshold, Noise: max(before.noise(), after.noise()), Warnings: differences(before, after)}
	tooFew := 0
	for _, now := range shared {
		then := earlier[now.Case]
		c.Changes = append(c.Changes, judge(then, now, max(threshold, c.Noise), len(shared)))
		if !significance.CanExceed(len(then.Repeats), len(now.Repeats), len(shared)) {
			tooFew++
		}
	}
	c.warn(len(before.Results)-len(shared), "left out, being only in the old report")
	c.warn(len(after.Results)-len(shared), "left out, being only in the new report")
	c.warn(tooFew, fmt.Sprintf("with too few repeats for any change to be significant: use %d or more", significance.FewestRepeats(len(shared))))
	return c, nil
}

func checkThreshold(threshold float64) error {
	if !(threshold >= 0) || math.IsInf(threshold, 0) {
		return fmt.Errorf("the threshold must be zero or more, not %v", threshold)
	}
	return nil
}

// noise returns how much slower the slowest repeat of a typical case was than its fastest. A machine that
// moves so far within a report may move as far between two, and then all repeats move together.
func (r *Report) noise() float64 {
	spreads := make([]float64, len(r.Results))
	for i, result := range r.Results {
		repeats := result.repeatMedians()
		spreads[i] = slices.Max(repeats)/slices.Min(repeats) - 1
	}
	return stats.Median(spreads)
}

// judge tests for a change beyond the margin. One from zero would be significant whenever the machine drifted.
func judge(then, now Result, margin float64, cases int) Change {
	before, after := then.repeatMedians(), now.repeatMedians()
	allowed := scaled(before, 1+margin)
	slower := significance.Exceeds(after, allowed, cases)
	faster := significance.Exceeds(before, scaled(after, 1+margin), cases)
	change := Change{Case: now.Case, Before: then.Frame.Median, After: now.Frame.Median, P: min(slower, faster)}
	switch {
	case !significance.CanExceed(len(before), len(after), cases):
		if slices.Min(after) > slices.Max(allowed) {
			change.Outcome = Undecided
		}
	case slower < significance.Alpha:
		change.Outcome = Slower
	case faster < significance.Alpha:
		change.Outcome = Faster
	}
	return change
}

func scaled(values []float64, factor float64) []float64 {
	products := make([]float64, len(values))
	for i, value := range values {
		products[i] = value * factor
	}
	return products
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
	if err := regression(c.tally(Slower), c.Threshold); err != nil {
		return err
	}
	if undecided := c.tally(Undecided); undecided > 0 {
		return fmt.Errorf("possible regression: %s slower by more than %.3g%%: measure with %d repeats or more to decide",
			count(undecided, "case"), 100*c.Threshold, significance.FewestRepeats(len(c.Changes)))
	}
	return nil
}

func regression(slower int, threshold float64) error {
	if slower == 0 {
		return nil
	}
	return fmt.Errorf("regression: %s significantly slower, by more than %.3g%%", count(slower, "case"), 100*threshold)
}

// WriteText writes the warnings, a table for each series, and the totals.
func (c *Comparison) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	writeWarnings(out, c.Warnings)
	for _, changes := range groupBy(c.Changes, Change.series) {
		rows := table{{"objects", "workers", "old ms", "new ms", "change", "p", "outcome"}}
		for _, change := range changes {
			rows = append(rows, []string{
				grouped(change.Objects), grouped(change.Workers), figure(change.Before), figure(change.After),
				signedPercent(change.fraction()), fmt.Sprintf("%.3f", change.P), change.Outcome.mark(),
			})
		}
		fmt.Fprintf(out, "%s\n\n", changes[0].series())
		rows.write(out)
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "Of %s, %d faster and %d slower by more than %.3g%% at p < %g.\n",
		count(len(c.Changes), "case"), c.tally(Faster), c.tally(Slower), 100*c.Threshold, significance.Alpha)
	if c.Noise > c.Threshold {
		fmt.Fprintf(out, "Repeats of the same code differed by %.0f%% here, so no smaller change can be seen.\n", 100*c.Noise)
	}
	fmt.Fprintln(out, "Two reports cannot tell a change in the code from a change in the machine's speed between them.")
	fmt.Fprintln(out, "To rule that out, interleave the two builds: vkdemo bench versus OLD NEW")
	return out.Flush()
}

func writeWarnings(out io.Writer, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(out, "Warning:", terminal.Printable(warning))
	}
	if len(warnings) > 0 {
		fmt.Fprintln(out)
	}
}
