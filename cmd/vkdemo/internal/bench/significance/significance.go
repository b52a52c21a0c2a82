// Package significance tells a real change in timings from noise, as benchstat does. It is
// apart from stats so that programs that only render do not depend on golang.org/x/perf.
package significance

import (
	"slices"

	"golang.org/x/perf/benchmath"
)

// Alpha is the p-value below which a difference counts as real.
const Alpha = 0.05

// P returns the two-sided p-value of the Mann-Whitney U test: how often chance alone would
// separate two sets of independent values as far as these.
func P(a, b []float64) float64 {
	sample := func(values []float64) *benchmath.Sample {
		return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds) // NewSample sorts.
	}
	return min(1, benchmath.AssumeNothing.Compare(sample(a), sample(b)).P)
}

// Detectable reports whether sets of these sizes could ever differ significantly. The best
// case is that they do not overlap, which is 2 of the C(a+b, a) ways to interleave them.
func Detectable(a, b int) bool { return 2/orders(a, b) < Alpha }

// orders returns C(a+b, a).
func orders(a, b int) float64 {
	ways := 1.0
	for i := 1; i <= a; i++ {
		ways *= float64(b+i) / float64(i)
	}
	return ways
}
