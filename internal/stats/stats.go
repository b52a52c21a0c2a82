// Package stats summarizes timings without assuming how they are distributed. It imports only
// the standard library, because every program that renders links it.
package stats

import (
	"math"
	"slices"
)

const (
	// Level is the confidence that intervals aim for.
	Level = 0.95
	// MinRepeats is the fewest independent values whose range holds the median at Level.
	MinRepeats = 6
	// batches is how many stretches of one run stand in for repeats.
	batches = 10
)

// A Summary describes samples, in their own unit. With no samples it is all zeros.
type Summary struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
	// Low and High bound a confidence interval for the median.
	Low  float64 `json:"ci_low"`
	High float64 `json:"ci_high"`
}

// OfRepeats summarizes independent runs of one experiment, ignoring empty ones.
//
// Frames within a run share its memory layout, clock speed and neighbours, so each run counts
// as one observation: Median and the interval come from the runs' medians, at the level that
// Confidence gives. P99 is over all samples.
func OfRepeats(runs [][]float64) Summary {
	var all, medians []float64
	for _, run := range runs {
		if len(run) > 0 {
			all = append(all, run...)
			medians = append(medians, Median(run))
		}
	}
	if len(all) == 0 {
		return Summary{}
	}
	slices.Sort(all)
	slices.Sort(medians)
	trim, _ := interval(len(medians))
	return Summary{
		Median: Median(medians),
		P99:    all[(len(all)*99+99)/100-1], // nearest rank, so it is a frame that happened
		Low:    medians[trim],
		High:   medians[len(medians)-1-trim],
	}
}

// OfRun summarizes the samples of one run, in the order in which they were taken.
//
// The interval treats ten consecutive stretches as repeats. That allows for correlation between
// nearby frames, but cannot show how much another run would differ.
func OfRun(samples []float64) Summary {
	stretches := make([][]float64, batches)
	for i := range stretches {
		stretches[i] = samples[i*len(samples)/batches : (i+1)*len(samples)/batches]
	}
	summary := OfRepeats(stretches)
	summary.Median = Median(samples)
	summary.Low, summary.High = min(summary.Low, summary.Median), max(summary.High, summary.Median)
	return summary
}

// Median returns the middle of the samples, or 0 if there are none. It doesn't reorder them.
func Median(samples []float64) float64 {
	if len(samples) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Confidence returns the probability that the interval from that many repeats holds the true
// median. It is at least Level from MinRepeats on. With fewer the interval is their whole range.
func Confidence(repeats int) float64 {
	if repeats < 1 {
		return 0
	}
	_, confidence := interval(repeats)
	return confidence
}

// interval returns how many of n sorted values to drop from each end. Each value falls below
// the true median with probability 1/2, so the rest miss it with twice a binomial tail.
func interval(n int) (trim int, confidence float64) {
	miss := 2 * binomial(n, 0)
	for {
		next := miss + 2*binomial(n, trim+1)
		if next > 1-Level {
			return trim, 1 - miss
		}
		trim, miss = trim+1, next
	}
}

// binomial returns the probability of k heads in n tosses, through logarithms so that no
// factorial overflows.
func binomial(n, k int) float64 {
	logFactorial := func(x int) float64 {
		value, _ := math.Lgamma(float64(x + 1))
		return value
	}
	return math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
}
