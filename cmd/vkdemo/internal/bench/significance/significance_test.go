package significance

import (
	"math"
	"testing"
)

func TestP(t *testing.T) {
	low, high := []float64{4, 1, 3, 2}, []float64{5, 6, 7, 8}
	if got := P(low, high); math.Abs(got-2./70) > 1e-9 {
		t.Errorf("separate sets: got %v, want 2/70", got)
	}
	if low[0] != 4 {
		t.Error("the values were reordered")
	}
	for _, c := range [][2][]float64{{low, low}, {{1, 1}, {1, 1}}, {nil, high}, {{1, 4, 5, 8}, {2, 3, 6, 7}}} {
		if got := P(c[0], c[1]); !(got > 0.5 && got <= 1) {
			t.Errorf("%v: got %v, want no evidence", c, got)
		}
	}
}

func TestDetectableAgreesWithTheBestCase(t *testing.T) {
	values := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18}
	for a := range 10 {
		for b := range 10 {
			if want := P(values[:a], values[a:a+b]) < Alpha; Detectable(a, b) != want {
				t.Errorf("%d against %d: want %v", a, b, want)
			}
		}
	}
}
