package scene

import (
	"cmp"
	"fmt"
	"math"
	"strings"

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
// In place of the root, this and the methods like it take a layer: see AddAnimationLayer.
func (s *Scene) Play(root Object, animation string, playback Playback) {
	d, found := s.deckOf("Play", root)
	if !found {
		return
	}
	if animation == "" {
		s.play("Play", d, nil, playback)
	} else if clip, err := d.model.clipNamed(animation); s.check("Play", err) {
		s.play("Play", d, clip, playback)
	}
}

func (m *Model) clipNamed(animation string) (*rig.Clip, error) {
	index, found := m.clips[animation]
	if !found {
		// A copy, so that a caller's list of names can stay on its stack.
		return nil, fmt.Errorf("the model has no animation %q; it has %q", strings.Clone(animation), m.Animations())
	}
	return &m.compiled[index], nil
}

// PlayAll is Play for all of a model's animations at once, as a file that has one for each object means them.
// Each loops by its own length. Where two move the same thing, the later wins.
func (s *Scene) PlayAll(root Object, playback Playback) {
	if d, found := s.deckOf("PlayAll", root); found {
		s.play("PlayAll", d, d.model.together, playback)
	}
}

func (p Playback) check() error {
	if !finite(p.Time + p.Speed + p.Fade) {
		return fmt.Errorf("playback %+v is not finite", p)
	}
	return nil
}

func (p Playback) layer(now float64) rig.Layer {
	return rig.Layer{Since: now, Start: now, Time: p.Time, Speed: cmp.Or(p.Speed, 1), Loop: !p.Once, Fade: p.Fade}
}

func (s *Scene) play(method string, d deck, clip *rig.Clip, playback Playback) {
	if !s.check(method, playback.check()) || d.rig == 0 {
		return
	}
	layer := playback.layer(s.world.Clock.Time)
	layer.Clip = clip
	if clip != nil && layer.Speed < 0 && layer.Time == 0 {
		layer.Time = clip.Duration
	}
	s.world.Pools.Play(s.editPlayer(d), layer)
	s.played(d)
}

// played follows a change of clip.
func (s *Scene) played(d deck) {
	s.world.Pools.Measure(&s.world.Rigs.Peek(d.rig).Player, d.model.skeleton, d.overlay)
	s.showFields(d.instance)
}

// SetPlaybackSpeed changes how fast a spawned model's animation plays, without a jump. Zero pauses it,
// and any fade that is under way. Each of its layers has a speed of its own.
func (s *Scene) SetPlaybackSpeed(root Object, speed float64) {
	if !finite(speed) {
		s.check("SetPlaybackSpeed", fmt.Errorf("speed %g is not finite", speed))
	} else if d, found := s.deckOf("SetPlaybackSpeed", root); found && d.rig != 0 {
		s.world.Pools.SetSpeed(s.editPlayer(d), speed, s.world.Clock.Time)
	}
}

// PlaybackTime returns how far a spawned model is into its animation, in seconds, and whether that has ended.
func (s *Scene) PlaybackTime(root Object) (seconds float64, ended bool) {
	d, found := s.deckOf("PlaybackTime", root)
	if !found || d.rig == 0 {
		return 0, true
	}
	return s.world.Pools.Progress(s.playerOf(d), s.world.Clock.Time)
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
