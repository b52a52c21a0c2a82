package significance

import (
	"math"
	"slices"
)

// PairedRisk bounds how often any of a comparison's intervals lies wholly above its true median.
// It is below Alpha because a CI gate runs on every commit.
const PairedRisk = 0.01

// MaxPairs keeps 2^-pairs within a float64.
const MaxPairs = 1000

// Interval bounds the true median of independent values, one of so many cases, by the sign test with
// Bonferroni's correction. With under FewestPairs values it is unbounded.
//
// It is exact, where benchmath's is a normal approximation from 31 values on, which is poor this far into the tails.
func Interval(values []float64, cases int) (low, high float64) {
	n := len(values)
	// Each value is below the median with probability 1/2. chance is that of exactly rank values being so.
	rank, chance := 0, math.Ldexp(1, -n)
	for tail := chance; tail <= PairedRisk/float64(cases); tail += chance {
		rank++
		chance *= float64(n-rank+1) / float64(rank)
	}
	if rank == 0 {
		return math.Inf(-1), math.Inf(1)
	}
	sorted := slices.Sorted(slices.Values(values))
	return sorted[rank-1], sorted[n-rank]
}

// FewestPairs returns how many values Interval needs to be bounded.
func FewestPairs(cases int) int { return int(math.Ceil(math.Log2(float64(cases) / PairedRisk))) }
