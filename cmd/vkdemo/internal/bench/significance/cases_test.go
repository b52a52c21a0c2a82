package significance

import (
	"math"
	"testing"
)

func TestExceedsIsOneSidedAndAllowsForTheCases(t *testing.T) {
	low, high := []float64{4, 1, 3, 2}, []float64{5, 6, 7, 8}
	for cases, want := range map[int]float64{1: 1. / 70, 3: 3. / 70, 100: 1} {
		if got := Exceeds(high, low, cases); math.Abs(got-want) > 1e-9 {
			t.Errorf("%d cases: got %v, want %v", cases, got, want)
		}
	}
	if below, level := Exceeds(low, high, 1), Exceeds(low, low, 1); below != 1 || level != 1 {
		t.Errorf("got %v below and %v level, want no evidence", below, level)
	}
}

func TestFewestRepeatsAgreesWithTheBestCase(t *testing.T) {
	values := make([]float64, 40)
	for i := range values {
		values[i] = float64(i)
	}
	for _, cases := range []int{1, 2, 4, 24, 48, 10_000} {
		best := func(repeats int) float64 { return Exceeds(values[repeats:2*repeats], values[:repeats], cases) }
		// The slack is for 1/20, which may round to either side of Alpha.
		if n := FewestRepeats(cases); best(n) >= Alpha || best(n-1) < Alpha-1e-9 {
			t.Errorf("%d cases: %d repeats give %v, and one fewer %v", cases, n, best(n), best(n-1))
		}
	}
}
