package render

import (
	"math"

	"github.com/weft/weft/frames"
)

// scaler chooses the render scale. Each change makes new images, so it moves in steps, and is slow to rise.
type scaler struct {
	lowered  int // Steps below 1.
	settling int // Frames whose times may still be those of the scale before.
	over     int // Frames running that took too long,
	under    int // and that would not have at the next step up.
}

const (
	scaleSteps  = 16
	lowestSteps = scaleSteps / 4
	aimedLoad   = 0.85
	overFrames  = 3
	underFrames = 30
)

// next takes the share of a frame's time that the GPU took, or 0 if that is unknown.
func (s *scaler) next(load float64) float32 {
	steps := scaleSteps - s.lowered
	// The GPU's time is taken to follow the pixels. What doesn't is met by the next rounds.
	fitting := min(max(int(float64(steps)*math.Sqrt(aimedLoad/max(load, 1e-3))), lowestSteps), scaleSteps)
	switch {
	case s.settling > 0:
		s.settling--
	case load > 1:
		s.over, s.under = s.over+1, 0
	case load > 0 && fitting > steps:
		s.over, s.under = 0, s.under+1
	default:
		s.over, s.under = 0, 0
	}
	if s.over == overFrames || s.under == underFrames {
		*s = scaler{lowered: scaleSteps - fitting, settling: frames.MaxInFlight + 1}
	}
	return float32(scaleSteps-s.lowered) / scaleSteps
}
