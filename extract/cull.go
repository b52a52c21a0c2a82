package extract

import (
	"math/bits"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// list is what one view draws of one page. It has a region of the Instances buffer as long as a page, so workers need
// no offsets from each other. Opaque objects fill the front of it, and the view's blended ones share the backs.
type list struct {
	opaque  drawlist.List
	blended drawlist.List
	depths  []uint64 // A sort key for each of the page's own visible blended objects.
	sorted  []uint64 // Its share of the view's keys.

	region    int
	grouping  uint32 // The version of the page's groups.
	visible   state.Bits
	current   [limits.FramesInFlight]bool // That slot's buffer has the opaque objects.
	rewritten bool                        // In this frame.
}

// lister is one worker's memory for making lists.
type lister struct {
	visible state.Bits
	next    [state.PageObjects + 1]uint16 // By group.
	ids     [state.PageObjects]state.ID
}

// list culls a page for a view, and rewrites the list if that has changed it.
func (x *Extractor) list(p *page, v *view, s *lister) {
	l, visible := &v.lists[p.index], &s.visible
	p.cull(visible, v)
	l.depths = l.depths[:0]
	for word, blended := range &p.blended {
		if v.blendsAll {
			blended = ^uint64(0)
		}
		for mask := visible[word] & blended; mask != 0; mask &= mask - 1 {
			center := p.spheres[word][bits.TrailingZeros64(mask)%state.WordObjects].Center
			l.depths = append(l.depths, depthKey(center.Sub(v.uniforms.Eye).Dot(v.uniforms.Forward), p.id(word, mask)))
		}
		visible[word] &^= blended
	}
	if region := p.index*len(x.views) + v.index; l.region != region || l.grouping != p.groups.version || l.visible != *visible {
		l.region, l.grouping, l.visible, l.current = region, p.groups.version, *visible, [limits.FramesInFlight]bool{}
	}
	if l.rewritten = !l.current[x.in.Slot]; l.rewritten {
		l.current[x.in.Slot] = true
		// Through the cache first: the buffer may be write-combined, and the sort writes all over it.
		copy(x.instances[l.region][:], l.sort(p, s))
	}
}

// cull tests the page's box, then its words' boxes, and only where those cross a plane the objects' spheres.
func (p *page) cull(visible *state.Bits, v *view) {
	*visible = state.Bits{}
	side := v.volume.Classify(&p.box)
	if side == geom.Outside {
		return
	}
	for layers := p.anyLayer & v.layers; layers != 0; layers &= layers - 1 {
		for word, members := range &p.layers[bits.TrailingZeros16(layers)] {
			visible[word] |= members
		}
	}
	for word := range visible {
		mask := visible[word] & p.drawable[word] & p.valid[word]
		if v.kind == shadowView {
			mask &= p.caster[word]
		}
		if mask != 0 && side == geom.Across {
			switch v.volume.Classify(&p.boxes[word]) {
			case geom.Outside:
				mask = 0
			case geom.Across:
				mask &= kernel.Cull(&p.spheres[word], &v.volume)
			}
		}
		visible[word] = mask
	}
}

// sort is a counting sort of the visible objects by group. It makes the runs, and returns the IDs.
func (l *list) sort(p *page, s *lister) []state.ID {
	const last = state.PageObjects - 1 // As a mask, it spares the bounds checks.
	g := &p.groups
	next := s.next[:len(g.keys)]
	clear(next)
	for word, mask := range &l.visible {
		for ; mask != 0; mask &= mask - 1 {
			next[g.of[(word*state.WordObjects+bits.TrailingZeros64(mask))&last]]++
		}
	}
	l.opaque.Runs, l.opaque.Objects = l.opaque.Runs[:0], 0
	for _, group := range g.order {
		if count := int(next[group]); count > 0 {
			first := l.region*state.PageObjects + l.opaque.Objects
			l.opaque.Runs = append(l.opaque.Runs, drawlist.Run{State: g.keys[group].state(), First: uint32(first), Count: uint32(count)})
			next[group] = uint16(l.opaque.Objects)
			l.opaque.Objects += count
		}
	}
	for word, mask := range &l.visible {
		for ; mask != 0; mask &= mask - 1 {
			id := p.id(word, mask)
			at := &next[g.of[id&last]]
			s.ids[*at&last] = id
			*at++
		}
	}
	return s.ids[:l.opaque.Objects]
}
