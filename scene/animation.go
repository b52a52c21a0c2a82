package scene

import (
	"cmp"
	"fmt"
	"math"

	"github.com/weft/weft/internal/rig"
)

// Playback says how to play an animation. The zero value loops from the start at normal speed.
type Playback struct {
	Time  float64 // Where in the clip to start, in seconds. Default: its start, or going backwards its end.
	Speed float64 // Default: 1; see Exactly. A negative one plays backwards.
	Once  bool    // Stop at the end, and hold that pose.
	Fade  float64 // Seconds over which to blend from what was playing. Beyond six clips at once, the faintest goes.
}

// Play starts one of a spawned model's animations, or with an empty name returns the model to rest. Call it when
// the animation should change, not in each tick: workers pose the model for each frame's exact time.
func (s *Scene) Play(root Object, animation string, playback Playback) {
	in := s.instanceOf("Play", root)
	if in == nil {
		return
	}
	index, found := in.model.clips[animation]
	switch {
	case found:
		s.play("Play", in, &in.model.compiled[index], playback)
	case animation == "":
		s.play("Play", in, nil, playback)
	default:
		s.check("Play", fmt.Errorf("the model has no animation %q; it has %q", animation, in.model.Animations()))
	}
}

// PlayAll is Play for all of a model's animations at once, as a file that has one for each object means them.
// Each loops by its own length. Where two move the same thing, the later wins.
func (s *Scene) PlayAll(root Object, playback Playback) {
	if in := s.instanceOf("PlayAll", root); in != nil {
		s.play("PlayAll", in, in.model.together, playback)
	}
}

func (s *Scene) play(method string, in *instance, clip *rig.Clip, playback Playback) {
	if !finite(playback.Time + playback.Speed + playback.Fade) {
		s.check(method, fmt.Errorf("playback %+v is not finite", playback))
		return
	}
	if in.rig == 0 {
		return
	}
	now := s.world.Clock.Time
	layer := rig.Layer{Clip: clip, Since: now, Start: now, Time: playback.Time, Speed: cmp.Or(playback.Speed, 1), Loop: !playback.Once, Fade: playback.Fade}
	if clip != nil && layer.Speed < 0 && layer.Time == 0 {
		layer.Time = clip.Duration
	}
	s.world.EditPlayer(in.rig).Play(layer)
	s.showFields(in)
}

// SetPlaybackSpeed changes how fast a spawned model's animation plays, without a jump. Zero pauses it,
// and any fade that is under way.
func (s *Scene) SetPlaybackSpeed(root Object, speed float64) {
	if !finite(speed) {
		s.check("SetPlaybackSpeed", fmt.Errorf("speed %g is not finite", speed))
	} else if in := s.instanceOf("SetPlaybackSpeed", root); in != nil && in.rig != 0 {
		s.world.EditPlayer(in.rig).SetSpeed(speed, s.world.Clock.Time)
	}
}

// PlaybackTime returns how far a spawned model is into its animation, in seconds, and whether that has ended.
func (s *Scene) PlaybackTime(root Object) (seconds float64, ended bool) {
	in := s.instanceOf("PlaybackTime", root)
	if in == nil || in.rig == 0 {
		return 0, true
	}
	player := s.world.Rigs.At(int(in.rig)).Player
	return player.Progress(s.world.Clock.Time)
}

// SetMorphWeights sets the first weights of the morph targets of a spawned model's node.
// An animation of the same weights overrides them while it plays.
func (s *Scene) SetMorphWeights(root Object, node string, weights ...float32) {
	in, index := s.findNode("SetMorphWeights", root, node)
	if in == nil || len(weights) == 0 {
		return
	}
	own := in.model.bindings[index].Weights
	if len(weights) > int(own.Count) {
		s.check("SetMorphWeights", fmt.Errorf("node %q has %d morph targets, not %d", node, own.Count, len(weights)))
		return
	}
	copy(s.world.EditWeights(in.rig)[own.First:], weights)
}

// Animations returns the names of the model's animations, in order.
func (m *Model) Animations() []string {
	names := make([]string, len(m.data.Animations))
	for i := range names {
		names[i] = m.data.Animations[i].Name
	}
	return names
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
