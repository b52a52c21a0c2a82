package state

import (
	"math"
	"testing"
)

func TestFramesBetweenTicksNeverJumpWhenTheScaleChanges(t *testing.T) {
	w := NewWorld()
	w.Attach(nil, 1.0/60, true)
	for _, scale := range []float64{1, 0.1, 0, 0, 3, 0.7, 0.7, 1} {
		w.SetTimeScale(scale)
		w.End()
		before := w.Pin().Clock()
		w.Release()
		w.Begin()
		if start := w.Clock.Time - w.Clock.Delta; math.Abs(start-before.Time) > 1e-15 || w.Clock.Delta != scale*w.Unscaled.Delta {
			t.Errorf("at scale %g, %+v follows %+v", scale, w.Clock, before)
		}
	}
}
