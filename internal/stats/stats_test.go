package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKnownValues(t *testing.T) {
	descending := make([]float64, 200)
	for i := range descending {
		descending[i] = float64(200 - i)
	}
	before := slices.Clone(descending)
	for name, c := range map[string]struct{ got, want Summary }{
		"nothing":     {OfRun(nil), Summary{}},
		"one sample":  {OfRun([]float64{3}), Summary{3, 3, 3, 3}},
		"one run":     {OfRun(descending), Summary{100.5, 198, 30.5, 170.5}},
		"few repeats": {OfRepeats([][]float64{{1, 2, 90}, nil, {5}, {3, 4}}), Summary{3.5, 90, 2, 5}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
	if !slices.Equal(descending, before) {
		t.Error("the samples were reordered")
	}
}

func TestConfidence(t *testing.T) {
	for repeats, want := range map[int]float64{0: 0, 1: 0, 2: 0.5, 5: 1 - 2./32, 6: 1 - 2./64, 9: 1 - 20./512} {
		if got := Confidence(repeats); math.Abs(got-want) > 1e-9 {
			t.Errorf("%d repeats: got %v, want %v", repeats, got, want)
		}
	}
	for _, repeats := range []int{MinRepeats, 17, 100, 5000} {
		if got := Confidence(repeats); got < Level || got >= 1 {
			t.Errorf("%d repeats: confidence %v", repeats, got)
		}
	}
}

// Runs differ from each other far more than their frames do, as on a real machine. An interval
// from pooled frames would nearly always miss.
func TestIntervalCoversTheMedianOfCorrelatedFrames(t *testing.T) {
	const trials, trueMedian = 1000, 1.0
	random := rand.New(rand.NewPCG(1, 2))
	for _, repeats := range []int{3, MinRepeats, 12} {
		covered := 0
		for range trials {
			runs := make([][]float64, repeats)
			for i := range runs {
				luck := random.NormFloat64()
				for range 15 {
					runs[i] = append(runs[i], math.Exp(luck+0.1*random.NormFloat64()))
				}
			}
			if s := OfRepeats(runs); s.Low <= trueMedian && trueMedian <= s.High {
				covered++
			}
		}
		if got, want := float64(covered)/trials, Confidence(repeats); math.Abs(got-want) > 0.03 {
			t.Errorf("%d repeats: covered %.3f of trials, claimed %.3f", repeats, got, want)
		}
	}
}
