package render

import (
	"errors"
	"time"

	"github.com/weft/weft/internal/stats"
)

// Profile collects frames' statistics and sums them up, as vkdemo bench does. Give its Add to Config.OnFrame.
// The zero value is ready. It belongs to the goroutine that calls Run.
type Profile struct {
	// Warmup is how many frames to ignore first.
	Warmup int

	seen    int
	samples [profileSteps][]float64
}

const profileSteps = 9

// Add takes one frame. It keeps 72 bytes of each, and fails only for nil.
func (p *Profile) Add(s *Stats) error {
	if s == nil {
		return errors.New("the Stats to add to a profile are nil")
	}
	if p.seen++; p.seen > p.Warmup {
		for i, step := range [profileSteps]time.Duration{s.Frame, s.FenceWait, s.TickWait, s.Extract, s.Record, s.Submit, s.Game, s.GPU, s.Latency} {
			p.samples[i] = append(p.samples[i], float64(step))
		}
	}
	return nil
}

// Summary describes many frames. Its fields are those of Stats. It is a plain value.
type Summary struct {
	Frames                                              int
	Frame, FenceWait, TickWait, Extract, Record, Submit Spread
	Game, GPU, Latency                                  Spread
}

// Spread describes how long one step took in many frames. It is a plain value.
type Spread struct {
	Median, P99 time.Duration
	// Low and High bound a 95% confidence interval for the median. It allows for neighbouring frames being alike,
	// but cannot show how much another run would differ.
	Low, High time.Duration
}

// Summary sums up the frames so far.
func (p *Profile) Summary() Summary {
	s := Summary{Frames: len(p.samples[0])}
	for i, spread := range [profileSteps]*Spread{&s.Frame, &s.FenceWait, &s.TickWait, &s.Extract, &s.Record, &s.Submit, &s.Game, &s.GPU, &s.Latency} {
		run := stats.OfRun(p.samples[i])
		*spread = Spread{time.Duration(run.Median), time.Duration(run.P99), time.Duration(run.Low), time.Duration(run.High)}
	}
	return s
}
