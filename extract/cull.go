package extract

import (
	"math/bits"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// list is what one view sees of one page. It has a region of the Instances buffer as long as a page, so workers need
// no offsets from each other.
type list struct {
	visible state.Bits // Of the opaque objects.
	objects int
	changed bool // In this frame: others are visible, or one has changed its group.

	// Unless the view is gathered.
	runs      []groupRun
	current   [limits.FramesInFlight]bool // That slot's buffer has them.
	rewritten bool                        // In this frame.

	depths       piece // A sort key for each visible blended object.
	bulky, twice int   // How many of those are bulky, and have two keys.
	maySolid     bool

	picked state.Bits // See drawlist.Picked. It holds only if picks is not 0.
	picks  int
	damage drawlist.Tiles // To a shadow map, in this frame.
}

type groupRun struct {
	group        group
	first, count uint16 // In the page's region.
}

// lister is one worker's memory for making lists.
type lister struct {
	visible state.Bits
	tally   tally
	ids     [state.PageObjects]state.ID
}

// list culls a page for a view, and rewrites the list if that has changed it.
func (x *Extractor) list(p *page, v *view, s *scratch) {
	l, visible := &v.lists[p.index], &s.visible
	p.cull(visible, v, x.in.Coarse)
	l.picks = 0
	l.takeSorted(p, v, visible, x.in.Coarse)
	if v.kind == shadowView {
		l.findDamage(p, v, visible, &s.before)
	}
	var differences uint64
	for word, now := range visible {
		differences |= now ^ l.visible[word] | now&p.regrouped[word]
	}
	l.changed, l.rewritten = differences != 0 || v.stale, false
	if l.changed {
		l.visible, l.objects, l.current = *visible, visible.Count(), [limits.FramesInFlight]bool{}
	}
	if !v.gathered && !l.current[x.in.Slot] {
		l.current[x.in.Slot], l.rewritten = true, true
		// Through the cache first: the buffer may be write-combined, and the sort writes all over it.
		copy(v.instances[p.index*state.PageObjects:], l.sort(p, &s.lister))
	}
	if v.seeksOccluders && l.objects > 0 {
		x.findOccluders(p, v, l)
	}
}

// takeSorted takes out the objects that each frame lists anew, and makes their keys.
func (l *list) takeSorted(p *page, v *view, visible *state.Bits, coarse bool) {
	which := &p.blended
	switch {
	case v.kind == shadowView:
		which = &p.displaced
	case v.blendsAll:
		which = &p.drawable
	}
	keys := l.depths.keys[:0]
	l.bulky, l.twice, l.maySolid = 0, 0, false
	for word, sorted := range which {
		mask := visible[word] & sorted
		if mask == 0 {
			continue
		}
		visible[word] &^= mask
		if coarse {
			mask = p.cullWord(word, mask, &v.volume)
		}
		if v.kind == shadowView {
			keys = p.meshKeys(keys, word, mask)
			continue
		}
		first := len(keys)
		keys = p.depthKeys(keys, word, mask, &v.uniforms)
		l.bulky += bits.OnesCount64(mask & p.bulky[word])
		l.maySolid = l.maySolid || mask&p.maySolid[word] != 0
		if mask&p.twoSided[word] != 0 && v.Override == drawlist.None {
			l.twice += bits.OnesCount64(mask & p.twoSided[word])
			keys = p.partFaces(keys, first)
		}
	}
	l.depths.keys = keys
	l.depths.measure()
}

// cull tests the page's box, then its words' boxes, and only where those cross a plane the objects' spheres.
func (p *page) cull(visible *state.Bits, v *view, coarse bool) {
	side := v.volume.Classify(&p.box)
	*visible = state.Bits{}
	if side == geom.Outside {
		return
	}
	for layers := p.anyLayer & v.layers; layers != 0; layers &= layers - 1 {
		visible.Add(&p.layers[bits.TrailingZeros16(layers)%16])
	}
	if v.kind == shadowView {
		visible.Keep(&p.caster)
	}
	for word := range visible {
		visible[word] &= p.drawable[word] & p.valid[word] &^ p.detail.tooSmall[word]
	}
	if side != geom.Across || coarse {
		return
	}
	for word, mask := range visible {
		if mask != 0 {
			visible[word] = p.cullWord(word, mask, &v.volume)
		}
	}
}

func (p *page) cullWord(word int, mask uint64, volume *geom.Volume) uint64 {
	switch volume.Classify(&p.boxes[word]) {
	case geom.Outside:
		return 0
	case geom.Across:
		return mask & kernel.Cull(&p.spheres[word], volume)
	}
	return mask
}

// suits returns the objects of a word that a view would draw if they were in sight.
func (p *page) suits(word int, v *view) (mask uint64) {
	for layers := p.anyLayer & v.layers; layers != 0; layers &= layers - 1 {
		mask |= p.layers[bits.TrailingZeros16(layers)%16][word]
	}
	if v.kind == shadowView {
		mask &= p.caster[word]
	}
	return mask & p.drawable[word]
}

// sort makes a run of each group's visible objects, and returns the IDs.
func (l *list) sort(p *page, s *lister) []state.ID {
	t := &s.tally
	t.count(p, &l.visible)
	l.runs = l.runs[:0]
	var next uint32
	for _, member := range t.used {
		count := t.counts[member]
		l.runs = append(l.runs, groupRun{group: member, first: uint16(next), count: uint16(count)})
		t.counts[member] = next
		next += count
	}
	t.deal(p, &l.visible, s.ids[:])
	t.reset()
	return s.ids[:next]
}
