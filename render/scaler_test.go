package render

import "testing"

func TestTheScaleSettlesWhereFramesFitAndComesBack(t *testing.T) {
	var s scaler
	scale, late := float32(1), [2]float64{}
	run := func(fixed, perPixel float64) (load float64, changes int) {
		for frame := range 400 {
			load = fixed + perPixel*float64(scale*scale)
			before := scale
			scale, late = s.next(late[0]), [2]float64{late[1], load} // Two frames are in flight.
			if scale != before && frame >= 200 {
				changes++
			}
		}
		return load, changes
	}
	for _, cost := range [][2]float64{{0.1, 6}, {0.6, 2}, {0, 1.5}} {
		if load, changes := run(cost[0], cost[1]); load > 1 || load < 0.6 || changes > 0 {
			t.Errorf("with costs %v the scale is %g and the load %.2f, after %d late changes", cost, scale, load, changes)
		}
	}
	run(5, 1)
	if scale != 0.25 {
		t.Errorf("a hopeless load gives %g", scale)
	}
	run(0.1, 0.3)
	if scale != 1 {
		t.Errorf("a light load gives %g", scale)
	}
}
