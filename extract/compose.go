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
	ids      [state.WordObjects]state.ID
	meshes   [state.WordObjects]uint32
	matrices [state.WordObjects]geom.Affine
	spheres  [state.WordObjects]geom.Sphere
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
			x.composeAttached(p, p.id(word, rest), c)
		}
		for rest := mask &^ attached; rest != 0; rest &= rest - 1 {
			c.ids[c.count], c.meshes[c.count] = p.id(word, rest), p.meshes[word][bits.TrailingZeros64(rest)%state.WordObjects]
			if c.count++; c.count == len(c.ids) {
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
	x.in.Snapshot.ComposeWord(out, p.id(word, 1), x.in.Alpha, &c.poses)
	p.valid[word], p.boxes[word], p.grown[word], p.boxStale = c.summary.Valid, c.summary.Box, 0, true
	for flipped := (c.summary.Mirrored ^ p.mirrored[word]) & p.drawable[word]; flipped != 0; flipped &= flipped - 1 {
		p.flip(p.id(word, flipped))
	}
}

func (x *Extractor) composeGathered(p *page, c *composer) {
	out := state.Shapes{Summary: &c.summary, Matrices: &c.matrices, Spheres: &c.spheres, Meshes: &c.meshes, Bounds: x.catalog.bounds}
	ids := c.ids[:c.count]
	x.in.Snapshot.ComposeScattered(out, ids, x.in.Alpha, &c.poses)
	matrices := &x.objects[p.index].Matrices
	for i, id := range ids {
		word, at := id.Offset()/state.WordObjects, id%state.WordObjects
		matrices[word][at], p.spheres[word][at] = c.matrices[i], c.spheres[i]
	}
	for i, id := range ids {
		p.enclose(id, &c.spheres[i], c.summary.Valid>>i&1 != 0, c.summary.Mirrored>>i&1 != 0)
	}
	c.count = 0
}

func (x *Extractor) composeAttached(p *page, id state.ID, c *composer) {
	word, at := id.Offset()/state.WordObjects, id%state.WordObjects
	matrix, mesh := c.placer.World(id), p.meshes[word][at]
	own, sphere := &x.catalog.bounds[mesh], &p.spheres[word][at]
	if _, row := x.in.Snapshot.Attachment(id); row != 0 {
		binding := x.in.Snapshot.Binding(id)
		*sphere, own = x.rigs.Posed(row).Bounds(&binding, x.catalog.meshes[mesh].Value), sphere
	}
	sphere.Transform(own, matrix)
	x.objects[p.index].Matrices[word][at] = *matrix
	p.enclose(id, sphere, sphere.Valid(), matrix.Mirrors())
}

// enclose takes account of one object's new bounds and handedness.
func (p *page) enclose(id state.ID, sphere *geom.Sphere, valid, mirrored bool) {
	if mirrored != p.mirrored.Has(id) {
		p.flip(id)
	}
	put(&p.valid, id, valid)
	word := id.Offset() / state.WordObjects
	if !valid || !p.boxes[word].Hold(sphere) {
		return
	}
	p.boxStale = true
	if p.grown[word]++; p.grown[word] == looseBox {
		p.boxes[word], p.grown[word] = geom.EmptyBox, 0
		for mask := p.valid[word] & p.drawable[word]; mask != 0; mask &= mask - 1 {
			p.boxes[word].Hold(&p.spheres[word][bits.TrailingZeros64(mask)%state.WordObjects])
		}
	}
}

// flip moves a drawable object to the group with the other winding.
func (p *page) flip(id state.ID) {
	key := p.groups.keyOf(id)
	key.mirrored = !key.mirrored
	put(&p.mirrored, id, key.mirrored)
	p.groups.join(id, key)
}
