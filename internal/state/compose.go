package state

import (
	"math/bits"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
)

// Shapes is where composed objects go, and what their own bounds are. See kernel.Compose.
type Shapes struct {
	Summary  *kernel.Composed
	Matrices *[WordObjects]geom.Affine
	Spheres  *[WordObjects]geom.Sphere
	Meshes   *[WordObjects]uint32
	Bounds   []geom.Sphere
}

// ComposeWord works out the matrices and bounds of the word that starts at an ID, and streams the matrices: see
// kernel.Stream. Of the objects that have a parent only the wanted ones come out right, and none of those may be Rigged.
func (p *Placer) ComposeWord(out Shapes, first ID, wanted uint64) {
	poses, own := p.snapshot.word(first, p.alpha, &p.poses), p.block(resultsAt)
	attached, _ := p.snapshot.Kin(first)
	if attached&wanted == 0 {
		kernel.ComposeStreamed(out.Summary, out.Matrices, own, out.Spheres, poses, out.Meshes, out.Bounds)
		return
	}
	kernel.Compose(out.Summary, own, out.Spheres, poses, out.Meshes, out.Bounds, WordObjects)
	mirroredRoots := out.Summary.Mirrored &^ attached
	p.attachWord(first)
	kernel.Bound(out.Summary, own, out.Spheres, out.Meshes, out.Bounds, ^attached, WordObjects)
	out.Summary.Mirrored = out.Summary.Mirrored&attached | mirroredRoots
	kernel.Stream(out.Matrices[:], own[:])
}

// TurnWord is ComposeWord for a word whose bounds are known, and in which nothing is attached. It reports false if a
// rotation is none, which spoils the bounds after all.
func (p *Placer) TurnWord(matrices *[WordObjects]geom.Affine, first ID) (sound bool) {
	return kernel.MatricesStreamed(matrices, p.block(resultsAt), p.snapshot.word(first, p.alpha, &p.poses))
}

// BoundWord is ComposeWord without the matrices, for a word in which nothing is attached.
func (p *Placer) BoundWord(out Shapes, poses kernel.Poses) {
	kernel.Compose(out.Summary, p.block(resultsAt), out.Spheres, poses, out.Meshes, out.Bounds, WordObjects)
}

// Poses returns those of the word that starts at an ID. They hold until the placer's next call, and must not be written.
func (p *Placer) Poses(first ID) kernel.Poses { return p.snapshot.word(first, p.alpha, &p.poses) }

// attachWord turns the results from a word's own matrices into its world matrices, but for the Rigged objects.
func (p *Placer) attachWord(first ID) {
	page, word := p.snapshot.b.pages[first.Page()], first.Offset()/WordObjects
	t, records := page.lineage, block(&page.records, word)
	for far := t.far[word] &^ t.rigged[word]; far != 0; far &= far - 1 {
		at := uint16(bits.TrailingZeros64(far) % WordObjects)
		p.multiply(resultsAt+at, p.recall(records[at].Parent), resultsAt+at)
	}
	p.flush()
	count, parents := 0, &t.parents[word]
	for near := t.near[word]; near != 0; near &= near - 1 {
		at := uint16(bits.TrailingZeros64(near) % WordObjects)
		product := &p.products[count%WordObjects]
		product.Out, product.Left, product.Right = resultsAt+at, resultsAt+uint16(parents[at]), resultsAt+at
		count++
	}
	kernel.Multiply(p.matrices[:], p.products[:count])
	for shared := t.shared[word] &^ t.rigged[word]; shared != 0; shared &= shared - 1 {
		at := bits.TrailingZeros64(shared)
		p.matrices[p.remember(first+ID(at))] = p.matrices[resultsAt+at]
	}
}

// ComposeRoots is ComposeWord for up to a word's worth of scattered objects that are not attached. It doesn't stream.
func (p *Placer) ComposeRoots(out Shapes, ids []ID) {
	kernel.Compose(out.Summary, out.Matrices, out.Spheres, p.snapshot.gather(ids, p.alpha, &p.poses), out.Meshes, out.Bounds, len(ids))
}

// RootMatrices is ComposeRoots without the bounds. Its result outlasts a ComposeRoots, but no other call.
func (p *Placer) RootMatrices(ids []ID) []geom.Affine {
	matrices := p.block(resultsAt)
	kernel.Matrices(matrices, p.snapshot.gather(ids, p.alpha, &p.poses), len(ids))
	return matrices[:len(ids)]
}

// ComposeAttached is ComposeRoots for objects that are attached.
func (p *Placer) ComposeAttached(out Shapes, ids []ID) {
	copy(out.Matrices[:], p.Worlds(ids))
	kernel.Bound(out.Summary, out.Matrices, out.Spheres, out.Meshes, out.Bounds, 0, len(ids))
}
