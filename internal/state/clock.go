package state

// Clock is a tick's place in time.
type Clock struct {
	Number int64
	// In seconds. Delta is the step that led to this tick, so a frame before it is at Time - (1-alpha) × Delta.
	Time, Delta float64
}

// clocks are game time, which the scale slows, and the time that goes on regardless.
type clocks struct {
	Clock, Unscaled Clock

	scale float64
	// Where each Delta last changed. Times are counted from there, so that rounding never adds up.
	epoch, unscaledEpoch Clock
	before               struct{ clock, epoch Clock } // Game time at the tick before.
}

func (c *Clock) pace(epoch *Clock, delta float64) {
	if c.Delta != delta {
		c.Delta = delta
		*epoch = *c
	}
}

func (c *Clock) step(epoch *Clock) {
	c.Number++
	c.Time = epoch.Time + float64(c.Number-epoch.Number)*c.Delta
}

func (c *clocks) setDelta(delta float64) {
	c.Unscaled.pace(&c.unscaledEpoch, delta)
	c.Clock.pace(&c.epoch, delta*c.scale)
}

func (c *clocks) stepClocks() {
	c.Unscaled.step(&c.unscaledEpoch)
	c.before.clock, c.before.epoch = c.Clock, c.epoch
	c.stepGameTime()
}

func (c *clocks) stepGameTime() {
	c.Clock.pace(&c.epoch, c.Unscaled.Delta*c.scale)
	c.Clock.step(&c.epoch)
}

// TimeScale returns what SetTimeScale was last given, or 1.
func (w *World) TimeScale() float64 { return w.scale }

// SetTimeScale changes how fast game time passes, from the step to the next tick on.
// Between loops the open tick has yet to run, so the step that led to it is taken again.
func (w *World) SetTimeScale(scale float64) {
	w.scale = scale
	if !w.attached.Load() && w.Clock.Number > 0 {
		w.Clock, w.epoch = w.before.clock, w.before.epoch
		w.stepGameTime()
		if w.AfterBegin != nil {
			w.AfterBegin()
		}
	}
}
