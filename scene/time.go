package scene

import "fmt"

const maxTimeScale = 1000

// SetTimeScale changes how fast game time passes, from the next tick on: 0 pauses it, 1 is the default, and 1,000
// the most. Tick.Time, Tick.Delta, clips, fades and the shaders' time all follow. Ticks come as often as before, so
// slow motion is smooth, and a menu can go by Tick.UnscaledTime.
func (s *Scene) SetTimeScale(scale float64) {
	if !(scale >= 0 && scale <= maxTimeScale) {
		s.check("SetTimeScale", fmt.Errorf("the scale must be from 0 to %d, not %g", maxTimeScale, scale))
		return
	}
	s.world.SetTimeScale(scale)
}

// TimeScale returns what SetTimeScale was last given, or 1.
func (s *Scene) TimeScale() float64 { return s.world.TimeScale() }
