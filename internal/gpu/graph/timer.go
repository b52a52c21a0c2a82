package graph

import (
	"time"

	"github.com/weft/weft/vk"
)

// Timing is when the GPU worked on a pass, by its own clock: from the end of the pass before to its own end.
// Both are zero on a device without a clock.
type Timing struct {
	Name       string
	Start, End time.Duration
}

// Timings returns those of the frame that last used the slot, from Begin to Compile. A skipped frame has none.
func (g *Graph) Timings() []Timing { return g.timer.timings }

// timer is one frame slot's readings of the GPU's clock. Reading 0 is the start, and each pass has one at its end.
type timer struct {
	clock    *vk.Timestamps
	capacity int
	timings  []Timing
	readings []int // By timing.
	ran      bool
}

// plan numbers the readings. An empty pass has no secondary to take one in, so it shares that of the pass before.
func (t *timer) plan(device *vk.Device, steps []Step) (err error) {
	t.timings, t.readings = t.timings[:0], t.readings[:0]
	reading := 0
	for i := range steps {
		for _, p := range steps[i].Passes {
			if p.lastInStep || !p.Empty() {
				reading++
			}
			p.reading = reading
			t.timings, t.readings = append(t.timings, Timing{Name: p.Name}), append(t.readings, reading)
		}
	}
	if reading < t.capacity || !device.Info().Timestamps {
		return nil
	}
	t.clock.Destroy()
	t.capacity = reading + 8 // Cascades come into use one by one.
	t.clock, err = device.NewTimestamps("passes", t.capacity)
	return err
}

func (t *timer) start(primary *vk.Stream) {
	t.ran = len(t.timings) > 0
	if t.ran && t.clock != nil {
		primary.ResetTimestamps(t.clock)
		primary.Timestamp(t.clock, 0)
	}
}

func (t *timer) mark(commands *vk.Stream, pass *Pass) {
	if t.clock != nil {
		commands.Timestamp(t.clock, pass.reading)
	}
}

func (t *timer) finish(primary *vk.Stream) {
	if t.ran && t.clock != nil {
		primary.EndTimestamps(t.clock, t.last())
	}
}

// read keeps the readings in order, whatever a driver makes of those inside a render pass.
func (t *timer) read() (err error) {
	if !t.ran {
		t.timings = t.timings[:0]
	} else if t.clock != nil {
		err = t.clock.Collect(t.last())
		now, end := t.clock.At(0), t.clock.At(t.last())
		for i, reading := range t.readings {
			t.timings[i].Start = now
			if at := t.clock.At(reading); at > now && at <= end {
				now = at
			}
			t.timings[i].End = now
		}
	}
	t.ran = false
	return err
}

func (t *timer) last() int { return t.readings[len(t.readings)-1] }
