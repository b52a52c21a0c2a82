package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft/weft/internal/rig"
)

// MaxBlend limits the animations of one PlayBlend.
const MaxBlend = rig.MaxBlend

// PlayBlend is Play for several animations in step, such as a walk and a run: each is the same share of the way
// through itself, and a round takes the weighted mean of their lengths. The first has all the weight until SetBlend.
func (s *Scene) PlayBlend(root Object, playback Playback, animations ...string) {
	d, found := s.deckOf("PlayBlend", root)
	if !found {
		return
	}
	if len(animations) == 0 || len(animations) > MaxBlend {
		s.check("PlayBlend", fmt.Errorf("a blend has from 1 to %d animations, not %d", MaxBlend, len(animations)))
		return
	}
	var clips [MaxBlend]*rig.Clip
	for i, name := range animations {
		var err error
		if clips[i], err = d.model.clipNamed(name); !s.check("PlayBlend", err) {
			return
		}
	}
	if s.check("PlayBlend", playback.check()) {
		s.world.Pools.PlayBlend(s.editPlayer(d), playback.layer(s.world.Clock.Time), clips[:len(animations)])
		s.played(d)
	}
}

// SetBlend weighs the animations of the PlayBlend that is playing, in their order. Missing weights are zero, and all are
// scaled to sum to 1. It may be called in each tick, and frames between two ticks show weights in between.
func (s *Scene) SetBlend(root Object, weights ...float32) {
	if d, found := s.deckOf("SetBlend", root); found && s.check("SetBlend", s.checkBlend(d, weights)) {
		s.world.Pools.SetBlend(s.editPlayer(d), weights, s.world.RigTick())
		s.showFields(d.instance)
	}
}

func (s *Scene) checkBlend(d deck, weights []float32) error {
	size := 0
	if d.rig != 0 {
		size = s.world.Pools.BlendSize(s.playerOf(d))
	}
	switch {
	case size == 0:
		return errors.New("no blend is playing: call PlayBlend first")
	case len(weights) > size:
		return fmt.Errorf("the blend has %d animations, not %d", size, len(weights))
	case isZero(weights) || slices.Min(weights) < 0 || !finite(float64(slices.Max(weights))):
		// A copy, so that the caller's list can stay on its stack.
		return fmt.Errorf("weights %v must be finite, none negative, and not all zero", slices.Clone(weights))
	}
	return nil
}
