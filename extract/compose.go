package extract

import (
	"math/bits"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

const (
	// From this many objects on, composing their whole word in place is cheaper than gathering them.
	denseWord = 16
	// A box that has grown this often is made tight again.
	looseBox = 64
)

// composer is one worker's memory for turning poses into matrices.
type composer struct {
	placer state.Placer
	rig    rig.Scratch
	poses  state.Block

	// Scattered objects, gathered for the vector kernel.
	count    int
	slots    [state.WordSlots]state.Slot
	meshes   [state.WordSlots]uint32
	matrices [state.WordSlots]geom.Affine
	spheres  [state.WordSlots]geom.Sphere
	summary  kernel.Composed
}

// compose writes the matrices and bounds of some objects of a page.
func (x *Extractor) compose(p *page, which *state.Bits, c *composer) {
	for word, mask := range which {
		attached := p.attached[word] & p.drawable[word]
		if attached == 0 && bits.OnesCount64(mask) >= denseWord {
			x.composeWord(p, word, c)
			continue
		}
		for rest := mask & attached; rest != 0; rest &= rest - 1 {
			x.composeAttached(p, p.slot(word, rest), c)
		}
		for rest := mask &^ attached; rest != 0; rest &= rest - 1 {
			c.slots[c.count], c.meshes[c.count] = p.slot(word, rest), p.meshes[word][bits.TrailingZeros64(rest)%state.WordSlots]
			if c.count++; c.count == len(c.slots) {
				x.composeGathered(p, c)
			}
		}
	}
	if c.count > 0 {
		x.composeGathered(p, c)
	}
	if p.boxStale {
		p.box, p.boxStale = geom.EmptyBox, false
		for word := range p.boxes {
			p.box.Merge(&p.boxes[word])
		}
	}
}

func (x *Extractor) composeWord(p *page, word int, c *composer) {
	out := state.Shapes{Summary: &c.summary, Matrices: &x.objects[p.index].Matrices[word], Spheres: &p.spheres[word], Meshes: &p.meshes[word], Bounds: x.catalog.bounds}
	x.in.Snapshot.ComposeWord(out, p.slot(word, 1), x.in.Alpha, &c.poses)
	p.valid[word], p.boxes[word], p.grown[word], p.boxStale = c.summary.Valid, c.summary.Box, 0, true
	for flipped := (c.summary.Mirrored ^ p.mirrored[word]) & p.drawable[word]; flipped != 0; flipped &= flipped - 1 {
		p.flip(p.slot(word, flipped))
	}
}

func (x *Extractor) composeGathered(p *page, c *composer) {
	out := state.Shapes{Summary: &c.summary, Matrices: &c.matrices, Spheres: &c.spheres, Meshes: &c.meshes, Bounds: x.catalog.bounds}
	slots := c.slots[:c.count]
	x.in.Snapshot.ComposeSlots(out, slots, x.in.Alpha, &c.poses)
	matrices := &x.objects[p.index].Matrices
	for i, slot := range slots {
		word, at := slot.Index()/state.WordSlots, slot%state.WordSlots
		matrices[word][at], p.spheres[word][at] = c.matrices[i], c.spheres[i]
	}
	for i, slot := range slots {
		p.enclose(slot, &c.spheres[i], c.summary.Valid>>i&1 != 0, c.summary.Mirrored>>i&1 != 0)
	}
	c.count = 0
}

func (x *Extractor) composeAttached(p *page, slot state.Slot, c *composer) {
	word, at := slot.Index()/state.WordSlots, slot%state.WordSlots
	matrix, mesh := c.placer.World(slot), p.meshes[word][at]
	own, sphere := &x.catalog.bounds[mesh], &p.spheres[word][at]
	if _, row := x.in.Snapshot.Attachment(slot); row != 0 {
		binding := x.in.Snapshot.Binding(slot)
		*sphere, own = x.rigs.Posed(row).Bounds(&binding, x.catalog.meshes[mesh].Value), sphere
	}
	sphere.Transform(own, matrix)
	x.objects[p.index].Matrices[word][at] = *matrix
	p.enclose(slot, sphere, sphere.Valid(), matrix.Mirrors())
}

// enclose takes account of one object's new bounds and handedness.
func (p *page) enclose(slot state.Slot, sphere *geom.Sphere, valid, mirrored bool) {
	if mirrored != p.mirrored.Has(slot) {
		p.flip(slot)
	}
	put(&p.valid, slot, valid)
	word := slot.Index() / state.WordSlots
	if !valid || !p.boxes[word].Hold(sphere) {
		return
	}
	p.boxStale = true
	if p.grown[word]++; p.grown[word] == looseBox {
		p.boxes[word], p.grown[word] = geom.EmptyBox, 0
		for mask := p.valid[word] & p.drawable[word]; mask != 0; mask &= mask - 1 {
			p.boxes[word].Hold(&p.spheres[word][bits.TrailingZeros64(mask)%state.WordSlots])
		}
	}
}

// flip moves a drawable object to the group with the other winding.
func (p *page) flip(slot state.Slot) {
	key := p.groups.keyOf(slot)
	key.mirrored = !key.mirrored
	put(&p.mirrored, slot, key.mirrored)
	p.groups.join(slot, key)
}
