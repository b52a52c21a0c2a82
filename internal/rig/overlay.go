package rig

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
)

// Overlay is a player whose clips lie over those of an instance's own, and of the overlays before it.
type Overlay struct {
	Weight    float32
	Mask      []float32 // By bone; nil for all of them in full. It is never written.
	Additive  bool
	Reference *Reference // What counts as no change when it adds. Nil for each track's first key.

	player Player
	next   Link
	before float32 // The weight.
	ramp   ramp
	growth Growth
}

// Reference is the first frame of a clip. It never changes.
type Reference struct{ pose, fields frame }

// Reference evaluates one. A nil clip is the rest pose.
func (s *Skeleton) Reference(clip *Clip) *Reference {
	r := new(Reference)
	r.pose.set(&frame{poses: s.Rest, numbers: s.Weights})
	r.fields.set(&frame{numbers: s.Fields})
	if clip != nil {
		r.pose.overwrite(clip.Tracks, 0)
		r.fields.overwrite(clip.Fields, 0)
	}
	return r
}

// AddOverlay puts one on top, which plays nothing yet.
func (p *Pools) AddOverlay(base *Player, overlay Overlay, tick Tick) Link {
	overlay.ramp = ramp{end: tick.Time}
	added := p.overlays.add(overlay)
	last := &p.editStack(base).overlays
	for *last != 0 {
		last = &p.overlays.edit(*last).next
	}
	*last = added
	return added
}

// RemoveOverlay frees one of an instance's.
func (p *Pools) RemoveOverlay(base *Player, s *Skeleton, overlay Link) {
	at := &p.editStack(base).overlays
	for *at != overlay {
		at = &p.overlays.edit(*at).next
	}
	*at = p.freeOverlay(overlay)
	p.regrow(base, s)
}

func (p *Pools) freeOverlay(overlay Link) (next Link) {
	o := p.overlays.peek(overlay)
	next = o.next
	p.freeBlends(&o.player, new(Player))
	p.overlays.remove(overlay)
	return next
}

// Player returns an overlay's, or with no overlay the base. It must not be written.
func (p *Pools) Player(base *Player, overlay Link) *Player {
	if overlay == 0 {
		return base
	}
	return &p.overlays.peek(overlay).player
}

// EditPlayer is Player, for writing. Once it plays other clips, call Measure.
func (p *Pools) EditPlayer(base *Player, overlay Link) *Player {
	if overlay == 0 {
		return base
	}
	return &p.overlays.edit(overlay).player
}

// SetWeight changes an overlay's.
func (p *Pools) SetWeight(overlay Link, weight float32, tick Tick) {
	o := p.overlays.edit(overlay)
	if o.ramp.begin(tick) {
		o.before = o.Weight
	}
	o.Weight = weight
}

// overlay lays one over the result so far.
func (m *mixer) overlay(o *Overlay) {
	weight := between(o.before, o.Weight, o.ramp.share(m.now))
	if weight == 0 || o.player.idle(m.now) {
		return
	}
	m.adding = nil
	if o.Additive {
		m.adding = o
	}
	out, above := &m.result, &m.above
	m.play(above, out, &o.player)
	for bone := range out.poses {
		share := weight
		if o.Mask != nil {
			share *= o.Mask[bone]
		}
		if share == 1 {
			out.poses[bone] = above.poses[bone]
		} else if share > 0 {
			approach(&out.poses[bone], &above.poses[bone], share)
		}
	}
	kernel.Lerp(out.numbers, out.numbers, above.numbers, weight)
}

var beforeAllKeys = float32(math.Inf(-1))

// add changes a frame by as much as some tracks differ from a reference.
func (m *mixer) add(out *frame, tracks []Track, time float32) {
	var reference *frame
	if r := m.adding.Reference; r != nil && m.fields {
		reference = &r.fields
	} else if r != nil {
		reference = &r.pose
	}
	for i := range tracks {
		t := &tracks[i]
		if t.Property == Rotation {
			origin := t.rotation(beforeAllKeys)
			if reference != nil {
				origin = reference.poses[t.Target].Rotation
			}
			rotation := &out.poses[t.Target].Rotation
			*rotation = rotation.Mul(origin.Conjugate().Mul(t.rotation(time))).Normalize()
			continue
		}
		m.values = slices.Grow(m.values[:0], t.Width)[:t.Width]
		t.sample(m.values, time)
		numbers, origin := out.numbersOf(t), t.origin(reference)
		for k, value := range m.values {
			if t.Property != Scale {
				numbers[k] += value - origin[k]
			} else if geom.Abs(origin[k]) > noScale {
				numbers[k] *= value / origin[k]
			}
		}
	}
}

// noScale is too small a scale for another to be a multiple of it.
const noScale = 1e-9

// numbersOf returns what a track writes, unless that is a rotation.
func (f *frame) numbersOf(t *Track) []float32 {
	switch t.Property {
	case Position:
		return f.poses[t.Target].Position[:]
	case Scale:
		return f.poses[t.Target].Scale[:]
	default:
		return f.numbers[t.Target:][:t.Width]
	}
}

// origin returns the value that adds nothing: the reference's, or without one the first key's.
func (t *Track) origin(reference *frame) []float32 {
	switch {
	case reference != nil:
		return reference.numbersOf(t)
	case t.Interpolation == Cubic:
		return t.Values[t.Width:][:t.Width]
	}
	return t.Values[:t.Width]
}
