package extract

import (
	"math/bits"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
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
	poser  poser

	// Scattered objects, gathered for the vector kernels.
	roots, attached gathered
	turned          gathered // Roots that keep their bounds.
	meshes          [state.WordObjects]uint32
	bounds          [state.WordObjects]geom.Sphere
	matrices        [state.WordObjects]geom.Affine
	spheres         [state.WordObjects]geom.Sphere
	summary         kernel.Composed
}

type gathered struct {
	ids   [state.WordObjects]state.ID
	count int
}

func (g *gathered) add(id state.ID) (full bool) {
	g.ids[g.count] = id
	g.count++
	return g.count == len(g.ids)
}

func (g *gathered) take() []state.ID {
	ids := g.ids[:g.count]
	g.count = 0
	return ids
}

// compose writes the matrices and bounds of some objects of a page. It may write those of their neighbours again.
func (x *Extractor) compose(p *page, which *state.Bits, c *composer) {
	streamed := false
	for word, mask := range which {
		if mask == 0 {
			continue
		}
		if p.busy>>word&1 != 0 {
			x.sendPoses(p, word, mask, c)
			streamed = true
			continue
		}
		attached, rigged := x.in.Snapshot.Kin(p.id(word, 1))
		if (rigged|p.billboard[word])&p.drawable[word] == 0 && bits.OnesCount64(mask) >= denseWord {
			x.composeWord(p, word, mask, attached == 0 && p.sameBounds>>word&1 != 0, c)
			streamed = true
			continue
		}
		for rest := mask & attached; rest != 0; rest &= rest - 1 {
			if c.attached.add(p.id(word, rest)) {
				x.composeAttached(p, c)
			}
		}
		for rest := mask &^ attached; rest != 0; rest &= rest - 1 {
			if p.sameBounds>>word&1 == 0 {
				x.addRoot(p, p.id(word, rest), c)
			} else if c.turned.add(p.id(word, rest)) {
				x.composeTurned(p, c)
			}
		}
	}
	if c.turned.count > 0 {
		x.composeTurned(p, c)
	}
	if c.attached.count > 0 {
		x.composeAttached(p, c)
	}
	if c.roots.count > 0 {
		x.composeRoots(p, c)
	}
	if streamed {
		kernel.Fence()
	}
	if p.boxStale {
		p.box, p.boxStale = geom.EmptyBox, false
		for word := range p.boxes {
			p.box.Merge(&p.boxes[word])
		}
	}
}

func (x *Extractor) composeWord(p *page, word int, changed uint64, sameBounds bool, c *composer) {
	matrices := x.wordMatrices(p, word, changed)
	if sameBounds && c.placer.TurnWord(matrices, p.id(word, 1)) {
		return
	}
	out := x.shapes(p, word, c)
	out.Matrices = matrices
	c.placer.ComposeWord(out, p.id(word, 1), p.drawable[word])
	p.encloseWord(word, &c.summary)
}

// shapes says where a word's bounds come from and go.
func (x *Extractor) shapes(p *page, word int, c *composer) state.Shapes {
	return state.Shapes{Summary: &c.summary, Spheres: &p.spheres[word], Meshes: &p.meshes[word], Bounds: x.catalog.bounds}
}

// composeTurned writes only matrices. A rotation that is none spoils an object's bounds after all.
func (x *Extractor) composeTurned(p *page, c *composer) {
	ids := c.turned.take()
	matrices := c.placer.RootMatrices(ids)
	for i, id := range ids {
		if geom.Finite(matrices[i][0][0]) {
			*x.matrix(p, id) = matrices[i]
		} else {
			x.addRoot(p, id, c)
		}
	}
}

func (x *Extractor) addRoot(p *page, id state.ID, c *composer) {
	if c.roots.add(id) {
		x.composeRoots(p, c)
	}
}

func (x *Extractor) composeRoots(p *page, c *composer) {
	ids := c.roots.take()
	out := state.Shapes{Summary: &c.summary, Matrices: &c.matrices, Spheres: &c.spheres, Meshes: &c.meshes, Bounds: x.catalog.bounds}
	for i, id := range ids {
		c.meshes[i] = p.meshes[id.Offset()/state.WordObjects][id%state.WordObjects]
	}
	if !p.billboard.Empty() {
		out.Meshes, out.Bounds = &eachItsOwn, c.bounds[:]
		for i, id := range ids {
			c.bounds[i] = p.turned(id, x.catalog.bounds[c.meshes[i]])
		}
	}
	c.placer.ComposeRoots(out, ids)
	x.scatter(p, ids, c)
}

// composeAttached gives each object bounds of its own, since a rig may deform its mesh.
func (x *Extractor) composeAttached(p *page, c *composer) {
	ids := c.attached.take()
	var flipped uint64
	for i, id := range ids {
		mesh := p.meshes[id.Offset()/state.WordObjects][id%state.WordObjects]
		c.bounds[i] = x.catalog.bounds[mesh]
		if _, row := x.in.Snapshot.Attachment(id); row != 0 {
			binding := x.in.Snapshot.Binding(id)
			posed, shape := c.poser.Posed(row), x.catalog.meshes[mesh].Value
			c.bounds[i] = posed.Bounds(&binding, shape)
			flipped |= uint64(flag(posed.Deformer(&binding, shape).Mirrors(shape))) << i
		}
		c.bounds[i] = p.turned(id, c.bounds[i])
	}
	c.placer.ComposeAttached(state.Shapes{Summary: &c.summary, Matrices: &c.matrices, Spheres: &c.spheres, Meshes: &eachItsOwn, Bounds: c.bounds[:]}, ids)
	c.summary.Mirrored ^= flipped
	x.scatter(p, ids, c)
}

// turned returns bounds that hold an object's own, whichever way a billboard faces.
func (p *page) turned(id state.ID, own geom.Sphere) geom.Sphere {
	if p.billboard.Has(id) {
		return own.AroundOrigin()
	}
	return own
}

var eachItsOwn = func() (indices [state.WordObjects]uint32) {
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}()

func (x *Extractor) scatter(p *page, ids []state.ID, c *composer) {
	for i, id := range ids {
		word, at := id.Offset()/state.WordObjects, id%state.WordObjects
		*x.matrix(p, id), p.spheres[word][at] = c.matrices[i], c.spheres[i]
	}
	for i, id := range ids {
		p.enclose(id, &c.spheres[i], c.summary.Valid>>i&1 != 0, c.summary.Mirrored>>i&1 != 0)
	}
}

// encloseWord is enclose for a whole word.
func (p *page) encloseWord(word int, summary *kernel.Composed) {
	p.valid[word] = summary.Valid
	p.boxes[word] = summary.Box
	p.grown[word] = 0
	p.boxStale = true
	p.largest[word], p.greatest = geom.NoSphere.Radius, geom.NoSphere.Radius
	for flipped := (summary.Mirrored ^ p.mirrored[word]) & p.drawable[word]; flipped != 0; flipped &= flipped - 1 {
		p.flip(p.id(word, flipped))
	}
}

// enclose takes account of one object's new bounds and handedness.
func (p *page) enclose(id state.ID, sphere *geom.Sphere, valid, flipped bool) {
	if flipped != p.mirrored.Has(id) {
		p.flip(id)
	}
	p.valid.Put(id, valid)
	word := id.Offset() / state.WordObjects
	if sphere.Radius > p.largest[word] {
		p.largest[word], p.greatest = sphere.Radius, max(p.greatest, sphere.Radius)
	}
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
	p.groups[id.Offset()] ^= mirrored
	p.mirrored.Put(id, p.groups[id.Offset()]&mirrored != 0)
	p.regrouped.Set(id)
}
