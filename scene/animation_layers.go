package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

// AnimationLayer describes a second set of clips for a spawned model, such as aiming while it runs. A layer changes only
// what its clip animates, and lets the rest show through. It is a plain value, but copies share Mask.
type AnimationLayer struct {
	// Mask gives some nodes, by name, a weight from 0 to 1. Each also counts for its descendants that have none of
	// their own, and other nodes have 0. Default: 1 for all. Only poses are masked, and not morph weights or fields.
	Mask map[string]float32
	// Additive adds to what lies under the layer, by as much as its clip differs from the clip's own first frame.
	Additive bool
	// Reference names an animation whose first frame takes the place of that one, as a clip of a single pose needs.
	Reference string
}

// deck is where clips play: on an instance itself, or on one of its layers.
type deck struct {
	*instance
	overlay rig.Link
}

// AddAnimationLayer lays a layer over a spawned model's own clips and its earlier layers, with a weight of 1.
// It returns a child of the root that stands for the layer. Give that to Play, PlayAll, PlayBlend, SetBlend,
// SetPlaybackSpeed and PlaybackTime in place of the root. Playing an empty name clears it, and Despawn removes it.
func (s *Scene) AddAnimationLayer(root Object, layer AnimationLayer) Object {
	const method = "AddAnimationLayer"
	in := s.instanceOf(method, root)
	if in == nil {
		return Object{}
	}
	overlay, err := in.model.compileLayer(layer)
	if !s.check(method, err) || !s.hasRoom(method, 1) {
		return Object{}
	}
	o, d := s.Add(Spec{Parent: root}), deck{instance: in}
	if in.rig != 0 {
		d.overlay = s.world.Pools.AddOverlay(s.world.EditPlayer(in.rig), overlay, s.world.RigTick())
	}
	a := s.needActor(in)
	a.layers, s.animator.layers[o.id()] = append(a.layers, o), d
	return o
}

func (m *Model) compileLayer(layer AnimationLayer) (overlay rig.Overlay, err error) {
	overlay = rig.Overlay{Weight: 1, Additive: layer.Additive}
	if layer.Reference != "" {
		if !layer.Additive {
			return overlay, errors.New("the layer has a Reference, but is not Additive")
		}
		clip, err := m.clipNamed(layer.Reference)
		if err != nil {
			return overlay, err
		}
		overlay.Reference = m.skeleton.Reference(clip)
	}
	for _, name := range slices.Sorted(maps.Keys(layer.Mask)) {
		if _, found := m.nodes[name]; !found {
			return overlay, errNoNode(name)
		} else if weight := layer.Mask[name]; !(weight >= 0 && weight <= 1) {
			return overlay, fmt.Errorf("the mask gives node %q a weight of %g, which must be from 0 to 1", name, weight)
		}
	}
	if len(layer.Mask) > 0 && m.skeleton != nil {
		overlay.Mask = m.compileMask(layer.Mask)
	}
	return overlay, nil
}

func (m *Model) compileMask(byName map[string]float32) []float32 {
	mask := make([]float32, len(m.skeleton.Rest))
	for _, node := range m.order {
		bone := m.boneOf(node)
		if bone < 0 {
			continue
		}
		weight, named := byName[m.data.Nodes[node].Name]
		if parent := m.skeleton.Parents[bone]; !named && parent >= 0 {
			weight = mask[parent]
		}
		mask[bone] = weight
	}
	return mask
}

// SetAnimationWeight says how much a layer counts, from 0 to 1; beyond those it is clamped. It may be called in each
// tick, and frames between two ticks show a weight in between.
func (s *Scene) SetAnimationWeight(layer Object, weight float32) {
	const method = "SetAnimationWeight"
	if !s.live(method, layer) {
		return
	}
	switch d, found := s.animator.layers[layer.id()]; {
	case !found:
		s.check(method, errors.New("the object is not one that AddAnimationLayer returned, or its model is gone"))
	case !finite(float64(weight)):
		s.check(method, fmt.Errorf("weight %g is not finite", weight))
	case d.rig != 0:
		s.world.EditPlayer(d.rig)
		s.world.Pools.SetWeight(d.overlay, min(max(weight, 0), 1), s.world.RigTick())
		s.showFields(d.instance)
	}
}

// deckOf takes a model's root or one of its layers.
func (s *Scene) deckOf(method string, o Object) (d deck, found bool) {
	if d, found = s.animator.layers[o.id()]; found && s.Alive(o) {
		return d, true
	}
	d = deck{instance: s.instanceOf(method, o)}
	return d, d.instance != nil
}

func (s *Scene) playerOf(d deck) *rig.Player {
	return s.world.Pools.Player(&s.world.Rigs.Peek(d.rig).Player, d.overlay)
}

func (s *Scene) editPlayer(d deck) *rig.Player {
	return s.world.Pools.EditPlayer(s.world.EditPlayer(d.rig), d.overlay)
}

// forgetLayer sees every object that is despawned.
func (s *Scene) forgetLayer(id state.ID) {
	d, found := s.animator.layers[id]
	if !found {
		return
	}
	delete(s.animator.layers, id)
	a := s.actorOf(d.instance)
	a.layers = slices.DeleteFunc(a.layers, func(o Object) bool { return o.id() == id })
	a.stale = true // Its lights and visibility cannot change in the middle of a Despawn.
	if d.rig != 0 {
		s.world.Pools.RemoveOverlay(s.world.EditPlayer(d.rig), d.model.skeleton, d.overlay)
	}
}
