package significance

import (
	"cmp"
)

// Exceeds returns how often chance alone would put a's values as far above b's in any of so many
// cases: the one-sided Mann-Whitney U test, with Bonferroni's correction. It is 1 unless a's
// values are the higher more often than not.
func Exceeds(a, b []float64, cases int) float64 {
	wins := 0
	for _, x := range a {
		for _, y := range b {
			wins += cmp.Compare(x, y)
		}
	}
	if wins <= 0 {
		return 1
	}
	return min(1, P(a, b)/2*float64(cases))
}

// CanExceed reports whether Exceeds could ever be below Alpha for sets of these sizes.
func CanExceed(a, b, cases int) bool { return float64(cases)/orders(a, b) < Alpha }

// FewestRepeats returns the least size of two equal sets for which CanExceed holds.
func FewestRepeats(cases int) int {
	repeats := 1
	for !CanExceed(repeats, repeats, cases) {
		repeats++
	}
	return repeats
}
