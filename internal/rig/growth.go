package rig

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Growth is how far beyond its skeleton's reach one instance may go, by additive clips and overrides. Rotations need
// none, since the reach allows for any. Nor do other overlays and blends, which stay between the poses that they mix.
//
// It counts as if all the changed bones were in one chain, so it is three numbers whatever the skeleton.
type Growth struct {
	distance float32 // In the model's space, before the stretch.
	stretch  float32 // Less 1.
	weight   float32 // For any morph weight.
}

func (g *Growth) add(other Growth) {
	g.distance += other.distance
	g.stretch += other.stretch + g.stretch*other.stretch
	g.weight += other.weight
}

func (g Growth) widen(radius float32) float32 { return (radius + slack*g.distance) * (1 + g.stretch) }

// Growth returns an instance's.
func (p *Pools) Growth(base *Player) Growth { return p.stackOf(base).growth }

// Measure follows a change of the clips that an overlay plays.
func (p *Pools) Measure(base *Player, s *Skeleton, overlay Link) {
	if overlay == 0 || !p.overlays.peek(overlay).Additive {
		return
	}
	o := p.overlays.edit(overlay)
	var reference *frame
	if o.Reference != nil {
		reference = &o.Reference.pose
	}
	o.growth = Growth{}
	for i := range o.player.count {
		for clip := range p.clipsOf(&o.player.layers[i]) {
			o.growth.add(s.additiveGrowth(clip, reference, o.Mask))
		}
	}
	p.regrow(base, s)
}

func (s *Skeleton) additiveGrowth(clip *Clip, reference *frame, mask []float32) (g Growth) {
	for i := range clip.Tracks {
		t := &clip.Tracks[i]
		if t.Property == Rotation || t.Property != Weights && mask != nil && mask[t.Target] == 0 {
			continue
		}
		var most float32
		first := t.origin(nil)
		for k, origin := range t.origin(reference) {
			if t.Property != Scale {
				most = max(most, t.swing+geom.Abs(first[k]-origin))
			} else if geom.Abs(origin) > noScale {
				most = max(most, (t.swing+geom.Abs(first[k]))/geom.Abs(origin)-1)
			}
		}
		switch t.Property {
		case Position:
			g.add(Growth{distance: mgl32.Vec3{most, most, most}.Len() * s.stretchAbove(int32(t.Target))})
		case Scale:
			g.add(Growth{stretch: most})
		default:
			g.add(Growth{weight: most})
		}
	}
	return g
}

func (s *Skeleton) stretchAbove(bone int32) float32 {
	if parent := s.Parents[bone]; parent >= 0 {
		return s.reaches[parent].stretch
	}
	return 1
}

// overrideGrowth covers the way from the tick before too. For a bone that has no size it may be NaN, which is anywhere.
func (s *Skeleton) overrideGrowth(o *override) Growth {
	distance, stretch := max(o.before.Position.Len(), o.change.Position.Len()), max(longest(o.before.Scale), longest(o.change.Scale))
	if o.change.Mode&InModelSpace == 0 {
		distance *= s.stretchAbove(o.bone)
	}
	if o.change.Mode&SetsScale != 0 {
		stretch *= s.stretchAbove(o.bone) / s.reaches[o.bone].stretch
	}
	return Growth{distance: distance, stretch: max(stretch-1, 0)}
}

func (p *Pools) regrow(base *Player, s *Skeleton) {
	top := p.editStack(base)
	top.growth = Growth{}
	for at := top.overlays; at != 0; at = p.overlays.peek(at).next {
		top.growth.add(p.overlays.peek(at).growth)
	}
	for at := top.overrides; at != 0; at = p.overrides.peek(at).next {
		top.growth.add(s.overrideGrowth(p.overrides.peek(at)))
	}
}
