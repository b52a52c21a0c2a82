package state

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/table"
)

// Snapshot reads one buffer, from any number of goroutines. It hands out copies, so it has no way to write.
//
// Where a method takes alpha, that runs from 0 at the tick before to 1 at this one.
type Snapshot struct{ b *buffer }

// Version counts published ticks.
func (s Snapshot) Version() uint64 { return s.b.version }

// Since is the version from which Changes are counted. A reader that has an older one must read everything.
func (s Snapshot) Since() uint64 { return s.b.since }

// Clock returns the tick's time.
func (s Snapshot) Clock() Clock { return s.b.clock }

// Pace returns when the tick ran.
func (s Snapshot) Pace() Pace { return s.b.pace }

// Count returns the number of objects.
func (s Snapshot) Count() int { return s.b.count }

// Pages returns the number of pages.
func (s Snapshot) Pages() int { return len(s.b.pages) }

// Changes returns those of a page.
func (s Snapshot) Changes(page int) Changes { return s.b.pages[page].changes }

// Record returns an object's record.
func (s Snapshot) Record(id ID) Record { return s.b.pages[id.Page()].records[id.Offset()] }

// Attachment returns just a record's Parent and Rig.
func (s Snapshot) Attachment(id ID) (parent Link, row uint32) {
	record := &s.b.pages[id.Page()].records[id.Offset()]
	return record.Parent, record.Rig
}

// Binding is for objects whose record has a Rig.
func (s Snapshot) Binding(id ID) rig.Binding {
	return s.b.pages[id.Page()].bindings[id.Offset()]
}

// Assets returns the assets that the world has used and not released.
func (s Snapshot) Assets() asset.Tables {
	t := &s.b.tables
	return asset.Tables{Meshes: t.Meshes.View, Textures: t.Textures.View, Materials: t.Materials.View}
}

// Lights returns the lights.
func (s Snapshot) Lights() table.View[Light] { return s.b.tables.Lights.View }

// Rigs returns the rigs.
func (s Snapshot) Rigs() table.View[Rig] { return s.b.tables.Rigs.View }

// RigMoves reports whether a rig's pose changes after a game time.
func (s Snapshot) RigMoves(row uint32, after float64) bool {
	return s.b.tables.rigMoves(row, after)
}

// PoseRig evaluates a rig at a game time.
func (s Snapshot) PoseRig(row uint32, time float64, out *rig.Posed, scratch *rig.Scratch) {
	s.b.tables.poseRig(row, time, out, scratch)
}

// CopyGlobals copies the globals into out, reusing its lists.
func (s Snapshot) CopyGlobals(out *Globals) { out.copyFrom(&s.b.Globals) }

// Pose returns an object's pose relative to its parent.
func (s Snapshot) Pose(id ID, alpha float32) (pose geom.Pose) {
	s.b.pages[id.Page()].readPose(&pose, id, alpha)
	return pose
}

func (p *page) readPose(pose *geom.Pose, id ID, alpha float32) {
	i := id.Offset()
	pose.Position = p.position[i]
	pose.Rotation = p.rotation[i]
	pose.Scale = p.scale[i]
	if alpha < 1 {
		if p.moved[Positions].Has(id) {
			pose.Position = geom.Lerp(p.previous.position[i], pose.Position, alpha)
		}
		if p.moved[Rotations].Has(id) {
			pose.Rotation = geom.LerpQuat(p.previous.rotation[i], pose.Rotation, alpha)
		}
		if p.moved[Scales].Has(id) {
			pose.Scale = geom.Lerp(p.previous.scale[i], pose.Scale, alpha)
		}
	}
}

// wordPoses is one goroutine's room for a word of poses.
type wordPoses struct {
	position [WordObjects]mgl32.Vec3
	rotation [WordObjects]mgl32.Quat
	scale    [WordObjects]mgl32.Vec3
}

// word returns the poses of the word that starts at an ID. They may be in scratch, and must not be written.
func (s Snapshot) word(first ID, alpha float32, scratch *wordPoses) kernel.Poses {
	p, word := s.b.pages[first.Page()], first.Offset()/WordObjects
	in := kernel.Poses{Position: block(&p.position, word), Rotation: block(&p.rotation, word), Scale: block(&p.scale, word)}
	if alpha < 1 {
		if moved := p.moved[Positions][word]; moved != 0 {
			in.Position = blendVectors(&scratch.position, block(&p.previous.position, word), in.Position, moved, alpha)
		}
		if moved := p.moved[Rotations][word]; moved != 0 {
			kernel.LerpRotations(&scratch.rotation, block(&p.previous.rotation, word), in.Rotation, alpha)
			copyMasked(&scratch.rotation, in.Rotation, ^moved)
			in.Rotation = &scratch.rotation
		}
		if moved := p.moved[Scales][word]; moved != 0 {
			in.Scale = blendVectors(&scratch.scale, block(&p.previous.scale, word), in.Scale, moved, alpha)
		}
	}
	return in
}

func blendVectors(out, previous, current *[WordObjects]mgl32.Vec3, moved uint64, alpha float32) *[WordObjects]mgl32.Vec3 {
	floats := func(v *[WordObjects]mgl32.Vec3) []float32 { return unsafe.Slice(&v[0][0], 3*WordObjects) }
	kernel.Lerp(floats(out), floats(previous), floats(current), alpha)
	copyMasked(out, current, ^moved)
	return out
}

// gather returns the poses of up to a word's worth of scattered IDs, in scratch.
func (s Snapshot) gather(ids []ID, alpha float32, scratch *wordPoses) kernel.Poses {
	pages := s.b.pages
	for i, id := range ids { // A loop with nothing else in it lets the cache misses overlap.
		p, at := pages[id.Page()], id.Offset()
		scratch.position[i], scratch.rotation[i], scratch.scale[i] = p.position[at], p.rotation[at], p.scale[at]
	}
	if alpha < 1 {
		for i, id := range ids {
			pose := s.Pose(id, alpha)
			scratch.position[i], scratch.rotation[i], scratch.scale[i] = pose.Position, pose.Rotation, pose.Scale
		}
	}
	return kernel.Poses{Position: &scratch.position, Rotation: &scratch.rotation, Scale: &scratch.scale}
}
