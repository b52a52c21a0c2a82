package state

import (
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/rig"
)

// A Placer's matrices are those that it remembers, and then three blocks.
const (
	remembered = 2048
	resultsAt  = remembered
	queuedAt   = resultsAt + WordObjects // The own matrices of the queued objects.
	bonesAt    = queuedAt + WordObjects  // The bones that those follow.
)

// Placer works out world matrices for one goroutine by walking up the hierarchy, so that workers need no order among
// them. It remembers recent answers, and gives the same bits whether or not it remembers.
//
// A walk only queues its arithmetic, which vector kernels then do a block at a time, in the same order.
type Placer struct {
	snapshot Snapshot
	rigs     Rigs
	path     []ID
	alpha    float32
	epoch    uint64
	_        uint64 // The matrices start on a cache line.

	matrices [bonesAt + WordObjects]geom.Affine
	keys     [remembered]uint64 // Whose matrix each will be, once the queue is done.
	poses    wordPoses

	queued                    [WordObjects]ID
	products                  [4 * WordObjects]kernel.Product
	queuedCount, productCount int
}

// Rigs supplies posed rigs by row.
type Rigs interface{ Posed(row uint32) *rig.Posed }

// Reset forgets all answers, and says what to read.
func (p *Placer) Reset(s Snapshot, alpha float32, rigs Rigs) {
	p.snapshot, p.alpha, p.rigs = s, alpha, rigs
	p.epoch += MaxObjects
}

// World returns an object's matrix, which holds until the next call.
func (p *Placer) World(id ID) *geom.Affine {
	at := p.recall(LinkTo(id))
	p.flush()
	return &p.matrices[at]
}

// Worlds is World for up to a word's worth of objects.
func (p *Placer) Worlds(ids []ID) []geom.Affine {
	for i, id := range ids {
		p.multiply(resultsAt+uint16(i), kernel.Alone, p.recall(LinkTo(id)))
	}
	p.flush()
	return p.matrices[resultsAt:][:len(ids)]
}

// recall returns where an object's matrix is, for the next product that is queued.
func (p *Placer) recall(link Link) uint16 {
	var above uint16 = kernel.Alone
	path := p.path[:0]
	for ; link != 0; link = p.snapshot.Carrier(link.ID()) {
		if at := placeOf(link.ID()); p.keys[at] == p.epoch+uint64(link.ID()) {
			above = at
			break
		}
		path = append(path, link.ID())
	}
	for i := len(path) - 1; i >= 0; i-- {
		own, at := p.queue(path[i]), p.remember(path[i])
		p.multiply(at, above, own)
		above = at
	}
	p.path = path
	return above
}

// placeOf keeps neighbours together, but not objects that are whole pages apart.
func placeOf(id ID) uint16 { return uint16((id + id/remembered*(5*WordObjects)) % remembered) }

func (p *Placer) remember(id ID) uint16 {
	at := placeOf(id)
	p.keys[at] = p.epoch + uint64(id)
	return at
}

// queue returns where an object's matrix relative to its carrier is, for the next product, for which it leaves room.
func (p *Placer) queue(id ID) uint16 {
	if p.queuedCount == len(p.queued) || p.productCount+2 > len(p.products) {
		p.flush()
	}
	at := uint16(p.queuedCount)
	p.queued[at] = id
	p.queuedCount++
	page := p.snapshot.b.pages[id.Page()]
	if row := page.records[id.Offset()].Rig; row != 0 {
		if bone := page.bindings[id.Offset()].Bone; bone >= 0 {
			p.matrices[bonesAt+at] = p.rigs.Posed(row).Bones[bone]
			p.multiply(queuedAt+at, bonesAt+at, queuedAt+at)
		}
	}
	return queuedAt + at
}

func (p *Placer) multiply(out, left, right uint16) {
	if p.productCount == len(p.products) {
		p.flush()
	}
	product := &p.products[p.productCount]
	product.Out, product.Left, product.Right = out, left, right
	p.productCount++
}

// flush does what is queued.
func (p *Placer) flush() {
	if p.queuedCount > 0 {
		kernel.Matrices(p.block(queuedAt), p.snapshot.gather(p.queued[:p.queuedCount], p.alpha, &p.poses), p.queuedCount)
	}
	kernel.Multiply(p.matrices[:], p.products[:p.productCount])
	p.queuedCount, p.productCount = 0, 0
}

func (p *Placer) block(at int) *[WordObjects]geom.Affine {
	return (*[WordObjects]geom.Affine)(p.matrices[at:])
}

// Carrier returns what an object moves with. That is its parent, but a skinned mesh's joints are relative to its
// model's root, so it passes over the nodes in between.
func (s Snapshot) Carrier(id ID) Link {
	parent, row := s.Attachment(id)
	if row == 0 || s.b.pages[id.Page()].bindings[id.Offset()].Joints.Count == 0 {
		return parent
	}
	for up := parent; up != 0; {
		record := &s.b.pages[up.ID().Page()].records[up.ID().Offset()]
		if record.Flags&ModelRoot != 0 {
			return up
		}
		up = record.Parent
	}
	return parent
}
