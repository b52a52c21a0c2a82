package significance

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestIntervalIsTheNarrowestThatKeepsItsRisk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, cases := range []int{1, 4, 24, 10_000} {
		for _, n := range []int{FewestPairs(cases), 31, 40, MaxPairs} {
			ranks := make([]float64, n)
			for i, rank := range random.Perm(n) {
				ranks[i] = float64(rank)
			}
			low, high := Interval(ranks, cases)
			risk := PairedRisk / float64(cases)
			if low+high != float64(n-1) || atMost(int(low), n) > risk || atMost(int(low)+1, n) <= risk {
				t.Errorf("%d values, %d cases: got ranks %v to %v", n, cases, low, high)
			}
		}
		if low, high := Interval(make([]float64, FewestPairs(cases)-1), cases); !math.IsInf(low, -1) || !math.IsInf(high, 1) {
			t.Errorf("%d cases: too few values gave %v to %v", cases, low, high)
		}
	}
}

// atMost returns the probability of at most that many heads, in exact arithmetic.
func atMost(heads, tosses int) float64 {
	ways := new(big.Int)
	for k := range heads + 1 {
		ways.Add(ways, new(big.Int).Binomial(int64(tosses), int64(k)))
	}
	chance, _ := new(big.Rat).SetFrac(ways, new(big.Int).Lsh(big.NewInt(1), uint(tosses))).Float64()
	return chance
}
