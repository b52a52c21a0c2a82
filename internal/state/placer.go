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
	path     []ID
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
	p.epoch += MaxObjects
}

// World returns an object's matrix, which holds until the next call.
func (p *Placer) World(id ID) *geom.Affine {
	var above *geom.Affine
	p.path = p.path[:0]
	for link := LinkTo(id); link != 0; link = p.carrier(link.ID()) {
		if entry := p.entry(link.ID()); entry.key == p.epoch+uint64(link.ID()) {
			above = &entry.matrix
			break
		}
		p.path = append(p.path, link.ID())
	}
	var pose geom.Pose
	var own geom.Affine
	for i := len(p.path) - 1; i >= 0; i-- {
		s := p.path[i]
		page, entry := p.snapshot.b.pages[s.Page()], p.entry(s)
		page.readPose(&pose, s, p.alpha)
		own.Compose(&pose)
		if row := page.records[s.Offset()].Rig; row != 0 {
			if bone := page.bindings[s.Offset()].Bone; bone >= 0 {
				kernel.Mul(&own, &p.rigs.Posed(row).Bones[bone], &own)
			}
		}
		if above != nil {
			kernel.Mul(&entry.matrix, above, &own)
		} else {
			entry.matrix = own
		}
		entry.key, above = p.epoch+uint64(s), &entry.matrix
	}
	return above
}

// carrier returns what an object moves with. That is its parent, but a skinned mesh's joints are relative to its
// model's root, so it passes over the nodes in between.
func (p *Placer) carrier(s ID) Link {
	parent, row := p.snapshot.Attachment(s)
	if row == 0 || p.snapshot.b.pages[s.Page()].bindings[s.Offset()].Joints.Count == 0 {
		return parent
	}
	for up := parent; up != 0; {
		record := &p.snapshot.b.pages[up.ID().Page()].records[up.ID().Offset()]
		if record.Flags&ModelRoot != 0 {
			return up
		}
		up = record.Parent
	}
	return parent
}

func (p *Placer) entry(s ID) *placed { return &p.recent[int(s)%len(p.recent)] }
