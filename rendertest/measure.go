package rendertest

import (
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// StepAndMeasure is Step for one tick, and returns the colour, depth and objects of a view: its place among the
// scene's, or render.MainView. It ends the test if that view is not drawn.
func (r *Renderer) StepAndMeasure(s *scene.Scene, tick func(*scene.Tick) error, view int) *render.Measurement {
	r.t.Helper()
	future := r.Measure(r.t.Context(), view)
	r.Step(s, tick, 1)
	measurement, err := future.Wait(r.t.Context())
	if err != nil {
		r.t.Fatal(err)
	}
	return measurement
}
