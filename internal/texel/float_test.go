package texel

import (
	"math"
	"testing"
)

func TestEveryHalfSurvivesAndTiesGoToTheEvenOne(t *testing.T) {
	for half := range uint16(0x7bff) {
		value, next := FromHalf(half), FromHalf(half+1)
		middle := (value + next) / 2
		got := [...]uint16{Half(value), Half(-value), Half(math.Nextafter32(middle, 0)), Half(middle), Half(math.Nextafter32(middle, next))}
		if want := [...]uint16{half, half | 0x8000, half, (half + 1) &^ 1, half + 1}; got != want {
			t.Fatalf("around %g: got %x, want %x", value, got, want)
		}
	}
	if FromHalf(0x3c00) != 1 || FromHalf(1) != 1.0/(1<<24) || FromHalf(0x7bff) != MaxHalf {
		t.Error("halves have the wrong scale")
	}
}

func TestEncodingLeavesOnlyFiniteNumbers(t *testing.T) {
	infinity := float32(math.Inf(1))
	for format, want := range map[Format][4]float32{
		RGBA16:  {1, 0, 0, 1},
		RGBA16F: {MaxHalf, -MaxHalf, 0, MaxHalf},
		RGBA32F: {math.MaxFloat32, -math.MaxFloat32, 0, 70000},
	} {
		var stored [16]byte
		var got [4]float32
		format.Encode(stored[:], []float32{infinity, -infinity, float32(math.NaN()), 70000})
		format.Decode(got[:], stored[:])
		if got != want {
			t.Errorf("%s: got %v, want %v", format.Layout().Name, got, want)
		}
	}
}
