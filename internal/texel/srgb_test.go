package texel

import (
	"math"
	"testing"
)

// Tests elsewhere work out the pixels that they expect with these two.
func TestTheSRGBCurve(t *testing.T) {
	for level, linear := range map[float64]float64{0: 0, 10: 0.003035, 11: 0.003347, 128: 0.215861, 188: 0.502886, 255: 1} {
		if got := SRGBToLinear(level / 255); math.Abs(got-linear) > 1e-6 {
			t.Errorf("level %v is %v, want %v", level, got, linear)
		}
		if got := 255 * LinearToSRGB(linear); math.Abs(got-level) > 0.01 {
			t.Errorf("%v has level %v, want %v", linear, got, level)
		}
	}
}
