package rig

import (
	"errors"
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func near(got, want []float32) bool {
	return slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) <= 2e-4*max(1, math.Abs(float64(b))) })
}

// aboutZ returns a rotation as a track holds it.
func aboutZ(degrees float64) []float32 {
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	return []float32{0, 0, float32(sin), float32(cos)}
}

func TestInterpolation(t *testing.T) {
	times := []float32{1, 3, 4}
	at := []float32{0, 1, 1.5, 2, 3, 3.5, 4, 9}
	for interpolation, test := range map[Interpolation]struct{ values, want []float32 }{
		Step:   {[]float32{2, 10, 0}, []float32{2, 2, 2, 2, 10, 10, 0, 0}},
		Linear: {[]float32{2, 10, 0}, []float32{2, 2, 4, 6, 10, 5, 0, 0}},
		// The specification has (2t³-3t²+1)v₀ + d(t³-2t²+t)out₀ + (-2t³+3t²)v₁ + d(t³-t²)in₁, where d is the time between keys.
		// Those weights are 54, 9d, 10 and -3d sixty-fourths at t = 1/4, and 4, d, 4 and -d eighths at t = 1/2.
		Cubic: {
			[]float32{99, 2, 16, 32, 10, 8, -8, 0, 99},
			[]float32{2, 2, (54*2 + 18*16 + 10*10 - 6*32) / 64.0, (4*2 + 2*16 + 4*10 - 2*32) / 8.0, 10, (4*10 + 8 + 0 + 8) / 8.0, 0, 0},
		},
	} {
		track := Track{Interpolation: interpolation, Width: 1, Times: times, Values: test.values}
		got := make([]float32, len(at))
		for i, time := range at {
			track.sample(got[i:i+1], time)
		}
		if !near(got, test.want) {
			t.Errorf("interpolation %d: got %v, want %v", interpolation, got, test.want)
		}
	}
}

func TestRotations(t *testing.T) {
	still := make([]float32, 4)
	for name, test := range map[string]struct {
		interpolation Interpolation
		values        []float32
		degrees       float64 // a quarter of the way
	}{
		"at constant speed":   {Linear, slices.Concat(aboutZ(0), aboutZ(160)), 40},
		"the short way round": {Linear, slices.Concat(aboutZ(0), aboutZ(280)), -20},
		"a small turn":        {Linear, slices.Concat(aboutZ(10), aboutZ(14)), 11},
		"a step":              {Step, slices.Concat(aboutZ(30), aboutZ(90)), 30},
		// Each component is interpolated alone, here to z = 10/64 and w = 54/64, and the result normalised.
		"cubic": {Cubic, slices.Concat(still, aboutZ(0), still, still, aboutZ(180), still), math.Atan2(10, 54) * 360 / math.Pi},
	} {
		track := Track{Interpolation: test.interpolation, Width: 4, Times: []float32{0, 4}, Values: test.values}
		q := track.rotation(1)
		if got, want := q.V.Vec4(q.W), mgl32.Vec4(aboutZ(test.degrees)); got.Sub(want).Len() > 2e-4 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestLocateAgreesWithAPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tick := rapid.Map(rapid.IntRange(-4, 40), func(i int) float32 { return float32(i) / 3 })
		track := Track{Times: rapid.SliceOfN(tick, 1, 12).Draw(t, "times")}
		slices.Sort(track.Times)
		time := tick.Draw(t, "time")
		want := 0
		for i, key := range track.Times {
			if key <= time && time > track.Times[0] {
				want = i
			}
		}
		before, after, fraction := track.locate(time)
		reached := track.Times[before] + fraction*(track.Times[after]-track.Times[before])
		if before != want || !near([]float32{reached}, []float32{min(max(time, track.Times[0]), slices.Max(track.Times))}) {
			t.Fatalf("got %g of the way from key %d to %d, want key %d", fraction, before, after, want)
		}
	})
}
