package scene

import (
	"slices"

	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

// animator does what clips need of the game goroutine, as each tick begins. Most instances need nothing.
type animator struct {
	actors  []*actor
	before  float64     // The game time of the tick before.
	reached state.Clock // What the actors have been brought up to.
	scratch rig.Scratch

	layers   map[state.ID]deck
	events   []AnimationEvent
	passings []rig.Passing
}

// actor is an instance that has more to it than a pose.
type actor struct {
	*instance
	parts  map[partOf][]Object // Those whose material is varied or animated.
	paints []paint
	fields []float32 // As its lights and its nodes' visibility last followed them. Nil if clips animate neither.
	stale  bool      // They must follow again, even if nothing plays.
	layers []Object
}

func (s *Scene) actorOf(in *instance) *actor { return s.animator.actors[in.actor-1] }

func (m *Model) needsActor() bool {
	return len(m.varied)+len(m.painters)+len(m.blinkers)+len(m.lights) > 0 || m.hasEvents || m.data.RootMotion.Node != ""
}

// needActor makes an instance one, unless it is.
func (s *Scene) needActor(in *instance) *actor {
	if in.actor != 0 {
		return s.actorOf(in)
	}
	m, all, a := in.model, &s.animator, &actor{instance: in}
	if len(m.varied)+len(m.painters) > 0 {
		a.parts = map[partOf][]Object{}
	}
	if len(m.blinkers)+len(m.lights) > 0 {
		a.fields = slices.Clone(m.skeleton.Fields)
	}
	if all.layers == nil {
		all.layers, all.before, all.reached = map[state.ID]deck{}, s.world.Clock.Time, s.world.Clock
		s.world.AfterBegin = s.animate
	}
	all.actors = append(all.actors, a)
	in.actor = uint32(len(all.actors))
	return a
}

func (s *Scene) removeActor(in *instance) {
	if in.actor == 0 {
		return
	}
	s.releasePaints(s.actorOf(in))
	for _, layer := range s.actorOf(in).layers {
		delete(s.animator.layers, layer.id())
	}
	actors := s.animator.actors
	last := len(actors) - 1
	actors[last].actor = in.actor
	actors[in.actor-1] = actors[last]
	s.animator.actors = slices.Delete(actors, last, last+1)
}

// animate runs again for the same tick if a new time scale moves that, which may be backwards.
func (s *Scene) animate() {
	all := &s.animator
	if all.reached.Number != s.world.Clock.Number {
		all.before = all.reached.Time
	}
	all.events = all.events[:0]
	for _, a := range all.actors {
		if a.fields != nil && (a.stale || s.world.RigMoves(a.rig, all.before)) {
			a.stale = false
			s.showFields(a.instance)
		}
		if a.model.data.RootMotion.Node != "" {
			s.travel(a.instance)
		}
		if a.model.hasEvents {
			s.gatherEvents(deck{instance: a.instance}, Object{})
			for _, layer := range a.layers {
				s.gatherEvents(all.layers[layer.id()], layer)
			}
		}
	}
	all.reached = s.world.Clock
}

// showFields passes on what has changed of an instance's lights and visibility. So what a game sets itself stays
// until a clip changes it.
func (s *Scene) showFields(in *instance) {
	if in.actor == 0 || s.actorOf(in).fields == nil {
		return
	}
	shown, now := s.actorOf(in).fields, s.world.RigFields(in.rig, &s.animator.scratch)
	for _, d := range in.model.blinkers {
		at := d.fields[0].first
		if visible := now[at] >= 0.5; visible != (shown[at] >= 0.5) && s.Alive(in.nodes[d.index]) {
			s.SetVisible(in.nodes[d.index], visible)
		}
	}
	for _, d := range in.model.lights {
		if o := in.nodes[d.index]; d.differs(shown, now) && s.Alive(o) {
			light := *in.model.data.Nodes[d.index].Light
			drive(&light, d, now)
			light.Shadows = light.Shadows || s.world.LightHasShadows(o.id())
			s.SetLight(o, light)
		}
	}
	copy(shown, now)
}

func (s *Scene) animatedCamera(in *instance, node int) Camera {
	rest := *in.model.data.Nodes[node].Camera
	d := in.model.drivenBy[drivenKey{CameraField, node}]
	if d == nil {
		return rest
	}
	camera := rest
	drive(&camera, d, s.world.RigFields(in.rig, &s.animator.scratch))
	if camera.Height == 0 && camera.Near < 0 {
		camera.Near = Off
	}
	if camera.Far <= camera.resolve().Near {
		camera.Far = 0
	}
	return camera
}
