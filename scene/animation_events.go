package scene

import (
	"fmt"
	"slices"

	"github.com/weft/weft/internal/rig"
)

// ClipEvent names a time in an animation, such as a footfall. See Scene.AnimationEvents. It is a plain value.
type ClipEvent struct {
	Name string
	Time float64 // In seconds, or ClipEnd. One beyond the last key is at that.
}

// ClipEnd is the time at which an animation ends or a loop starts again, in whichever direction it plays.
const ClipEnd = rig.End

// WithEvents returns the same model with other events in one of its animations.
func (m *Model) WithEvents(animation string, events ...ClipEvent) (*Model, error) {
	if _, err := m.clipNamed(animation); err != nil {
		return nil, err
	}
	data := m.data
	data.Animations = slices.Clone(data.Animations)
	data.Animations[m.clips[animation]].Events = slices.Clone(events)
	return NewModel(data)
}

func (m *Model) compileEvents(animation int) error {
	for _, event := range m.data.Animations[animation].Events {
		if !(event.Time >= 0) {
			return fmt.Errorf("animation %d has event %q at %g s, which is before its start", animation, event.Name, event.Time)
		}
		m.compiled[animation].Events = append(m.compiled[animation].Events, rig.Event(event))
		m.hasEvents = true
	}
	return nil
}

// AnimationEvent says that a spawned model has come to a ClipEvent. It is a plain value.
type AnimationEvent struct {
	Root            Object
	Layer           Object // That plays the animation. Zero if the root itself does.
	Animation, Name string
}

// AnimationEvents returns what the models' clips have come to since the tick before, whether or not they are in sight.
// The list holds until this tick ends, and must not be changed. A Root may have been despawned earlier in this tick.
//
// A clip that is fading out has no events, and of a blend only the heaviest has. Each comes at most once in a tick,
// and those of one root or layer are in the order in which it played them.
func (s *Scene) AnimationEvents() []AnimationEvent { return slices.Clip(s.animator.events) }

func (s *Scene) gatherEvents(d deck, layer Object) {
	all := &s.animator
	all.passings = s.world.Pools.Passings(all.passings[:0], s.playerOf(d), all.before, s.world.Clock.Time)
	for _, passing := range all.passings {
		all.events = append(all.events, AnimationEvent{Root: d.root, Layer: layer, Animation: passing.Clip.Name, Name: passing.Event.Name})
	}
}
