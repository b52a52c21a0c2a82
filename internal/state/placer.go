package state

import (
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/rig"
)

// Placer works out world matrices for one goroutine by walking up the hierarchy, so that workers need no order among
// them. It remembers recent answers, and gives the same bits whether or not it remembers.
type Placer struct {
	snapshot Snapshot
	alpha    float32
	rigs     Rigs
	epoch    uint64
	path     []Slot
	recent   [1024]placed
}

// Rigs supplies posed rigs by row.
type Rigs interface{ Posed(row uint32) *rig.Posed }

type placed struct {
	key    uint64
	matrix geom.Affine
}

// Reset forgets all answers, and says what to read.
func (p *Placer) Reset(s Snapshot, alpha float32, rigs Rigs) {
	p.snapshot, p.alpha, p.rigs = s, alpha, rigs
	p.epoch += MaxSlots
}

// World returns an object's matrix, which holds until the next call.
func (p *Placer) World(slot Slot) *geom.Affine {
	var above *geom.Affine
	p.path = p.path[:0]
	for link := LinkTo(slot); link != 0; link = p.snapshot.Record(link.Slot()).Parent {
		if entry := p.entry(link.Slot()); entry.key == p.epoch+uint64(link.Slot()) {
			above = &entry.matrix
			break
		}
		p.path = append(p.path, link.Slot())
	}
	for i := len(p.path) - 1; i >= 0; i-- {
		s := p.path[i]
		var matrix geom.Affine
		pose := p.snapshot.Pose(s, p.alpha)
		matrix.Compose(&pose)
		if row := p.snapshot.Record(s).Rig; row != 0 {
			if bone := p.snapshot.Binding(s).Bone; bone >= 0 {
				kernel.Mul(&matrix, &p.rigs.Posed(row).Bones[bone], &matrix)
			}
		}
		entry := p.entry(s)
		if above != nil {
			kernel.Mul(&entry.matrix, above, &matrix)
		} else {
			entry.matrix = matrix
		}
		entry.key, above = p.epoch+uint64(s), &entry.matrix
	}
	return above
}

func (p *Placer) entry(s Slot) *placed { return &p.recent[int(s)%len(p.recent)] }
