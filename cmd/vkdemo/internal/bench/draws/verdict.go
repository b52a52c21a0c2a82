package draws

import (
	"bufio"
	"fmt"
	"io"

	"github.com/weft/weft/internal/stats"
)

// A Verdict is the outcome of a Versus, and the layout of its JSON.
// Its methods only read it, so any goroutine may call them.
type Verdict struct {
	Benchmark string      `json:"benchmark"`
	Version   int         `json:"version"`
	Old       Environment `json:"old"`
	New       Environment `json:"new"`
	Threshold float64     `json:"threshold"`
	Results   []*Paired   `json:"results"`
	Skipped   []Skip      `json:"skipped,omitempty"`
	Warnings  []string    `json:"warnings,omitempty"`
}

// MarshalText gives the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

func (v *Verdict) tally(outcome Outcome) (cases int) {
	for _, result := range v.Results {
		if result.Outcome == outcome {
			cases++
		}
	}
	return cases
}

// Regression returns an error if a CI job should fail: some case is Slower.
func (v *Verdict) Regression() error { return regression(v.tally(Slower), v.Threshold) }

// WriteJSON writes everything, the time of each run included.
func (v *Verdict) WriteJSON(w io.Writer) error { return writeJSON(w, v) }

// WriteText writes the warnings, a table for each series, the totals, and what the noise may hide.
func (v *Verdict) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	writeWarnings(out, append(v.skipWarnings(), v.Warnings...))
	for _, results := range groupBy(v.Results, (*Paired).series) {
		rows := table{{"objects", "workers", "pairs", "old ms", "new ms", "change", "interval", "outcome"}}
		for _, p := range results {
			rows = append(rows, []string{
				grouped(p.Objects), grouped(p.Workers), grouped(len(p.Old)), figure(stats.Median(p.Old)), figure(stats.Median(p.New)),
				signedPercent(p.Change), signedPercent(p.Low) + " to " + signedPercent(p.High), p.Outcome.mark(),
			})
		}
		fmt.Fprintf(out, "%s\n\n", results[0].series())
		rows.write(out)
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "Of %s, %d faster and %d slower by more than %.3g%%.\n",
		count(len(v.Results), "case"), v.tally(Faster), v.tally(Slower), 100*v.Threshold)
	if cases, worst := v.uncleared(); cases > 0 {
		fmt.Fprintf(out, "Noise could hide a slowdown in %s, of up to %.1f%%. More pairs would narrow that.\n", count(cases, "case"), 100*worst)
	}
	return out.Flush()
}

func (v *Verdict) skipWarnings() (warnings []string) {
	for _, skips := range groupBy(v.Skipped, func(s Skip) string { return s.Reason }) {
		warnings = append(warnings, count(len(skips), "case")+" left out: "+skips[0].Reason)
	}
	return warnings
}

// uncleared counts the cases that are not shown to be slower, and whose intervals still reach past the threshold.
func (v *Verdict) uncleared() (cases int, worst float64) {
	for _, p := range v.Results {
		if p.Outcome == Unchanged && p.High > v.Threshold {
			cases++
			worst = max(worst, p.High)
		}
	}
	return cases, worst
}
