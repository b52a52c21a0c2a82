package state

import (
	"math/bits"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/rig"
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

// Record returns what is in a slot.
func (s Snapshot) Record(slot Slot) Record { return s.b.pages[slot.Page()].records[slot.Index()] }

// Attachment returns just a record's Parent and Rig.
func (s Snapshot) Attachment(slot Slot) (parent Link, row uint32) {
	record := &s.b.pages[slot.Page()].records[slot.Index()]
	return record.Parent, record.Rig
}

// Binding is for objects whose record has a Rig.
func (s Snapshot) Binding(slot Slot) rig.Binding {
	return s.b.pages[slot.Page()].bindings[slot.Index()]
}

// Meshes returns the meshes that the world has used and not released.
func (s Snapshot) Meshes() Table[Entry[asset.Mesh]] { return s.b.tables.Meshes }

// Textures is Meshes for textures.
func (s Snapshot) Textures() Table[Entry[asset.Texture]] { return s.b.tables.Textures }

// Materials is Meshes for materials.
func (s Snapshot) Materials() Table[Entry[Material]] { return s.b.tables.Materials }

// Lights returns the lights.
func (s Snapshot) Lights() Table[Light] { return s.b.tables.Lights }

// Rigs returns the rigs.
func (s Snapshot) Rigs() Table[Rig] { return s.b.tables.Rigs }

// PoseRig evaluates a rig at a game time.
func (s Snapshot) PoseRig(row uint32, time float64, out *rig.Posed, scratch *rig.Scratch) {
	s.b.tables.poseRig(row, time, out, scratch)
}

// HasQuads reports whether the tick drew rectangles or text.
func (s Snapshot) HasQuads() bool { return len(s.b.Quads) > 0 }

// CopyStage copies the stage into out, reusing its lists.
func (s Snapshot) CopyStage(out *Stage) { out.copyStage(&s.b.Stage) }

// Pose returns an object's pose relative to its parent.
func (s Snapshot) Pose(slot Slot, alpha float32) (pose geom.Pose) {
	s.b.pages[slot.Page()].readPose(&pose, slot, alpha)
	return pose
}

func (p *page) readPose(pose *geom.Pose, slot Slot, alpha float32) {
	i := slot.Index()
	pose.Position = p.position[i]
	pose.Rotation = p.rotation[i]
	pose.Scale = p.scale[i]
	if alpha < 1 {
		if p.moved[positions].Has(slot) {
			pose.Position = geom.Lerp(p.previous.position[i], pose.Position, alpha)
		}
		if p.moved[rotations].Has(slot) {
			pose.Rotation = geom.LerpQuat(p.previous.rotation[i], pose.Rotation, alpha)
		}
		if p.moved[scales].Has(slot) {
			pose.Scale = geom.Lerp(p.previous.scale[i], pose.Scale, alpha)
		}
	}
}

// Block is one goroutine's room for a word of poses.
type Block struct {
	position [WordSlots]mgl32.Vec3
	rotation [WordSlots]mgl32.Quat
	scale    [WordSlots]mgl32.Vec3
}

// Shapes is where composed objects go, and what their own bounds are. See kernel.Compose.
type Shapes struct {
	Summary  *kernel.Composed
	Matrices *[WordSlots]geom.Affine
	Spheres  *[WordSlots]geom.Sphere
	Meshes   *[WordSlots]uint32
	Bounds   []geom.Sphere
}

// ComposeWord turns the poses of the word that starts at a slot into matrices, as if none had a parent.
func (s Snapshot) ComposeWord(out Shapes, first Slot, alpha float32, scratch *Block) {
	p, word := s.b.pages[first.Page()], first.Index()/WordSlots
	in := kernel.Poses{Position: block(&p.position, word), Rotation: block(&p.rotation, word), Scale: block(&p.scale, word)}
	if alpha < 1 {
		if moved := p.moved[positions][word]; moved != 0 {
			in.Position = blendVectors(&scratch.position, block(&p.previous.position, word), in.Position, moved, alpha)
		}
		if moved := p.moved[rotations][word]; moved != 0 {
			kernel.LerpRotations(&scratch.rotation, block(&p.previous.rotation, word), in.Rotation, alpha)
			copyMasked(&scratch.rotation, in.Rotation, ^moved)
			in.Rotation = &scratch.rotation
		}
		if moved := p.moved[scales][word]; moved != 0 {
			in.Scale = blendVectors(&scratch.scale, block(&p.previous.scale, word), in.Scale, moved, alpha)
		}
	}
	kernel.Compose(out.Summary, out.Matrices, out.Spheres, in, out.Meshes, out.Bounds, WordSlots)
}

func blendVectors(out, previous, current *[WordSlots]mgl32.Vec3, moved uint64, alpha float32) *[WordSlots]mgl32.Vec3 {
	floats := func(v *[WordSlots]mgl32.Vec3) []float32 { return unsafe.Slice(&v[0][0], 3*WordSlots) }
	kernel.Lerp(floats(out), floats(previous), floats(current), alpha)
	copyMasked(out, current, ^moved)
	return out
}

// ComposeSlots is ComposeWord for up to a word's worth of scattered slots of one page.
func (s Snapshot) ComposeSlots(out Shapes, slots []Slot, alpha float32, scratch *Block) {
	p := s.b.pages[slots[0].Page()]
	for i, slot := range slots { // A loop with nothing else in it lets the cache misses overlap.
		at := slot.Index()
		scratch.position[i], scratch.rotation[i], scratch.scale[i] = p.position[at], p.rotation[at], p.scale[at]
	}
	if alpha < 1 {
		for i, slot := range slots {
			pose := s.Pose(slot, alpha)
			scratch.position[i], scratch.rotation[i], scratch.scale[i] = pose.Position, pose.Rotation, pose.Scale
		}
	}
	in := kernel.Poses{Position: &scratch.position, Rotation: &scratch.rotation, Scale: &scratch.scale}
	kernel.Compose(out.Summary, out.Matrices, out.Spheres, in, out.Meshes, out.Bounds, len(slots))
}

// Each yields the slots of a page whose bits are set, in order.
func (b *Bits) Each(page int) func(yield func(Slot) bool) {
	return func(yield func(Slot) bool) {
		for word, mask := range b {
			for ; mask != 0; mask &= mask - 1 {
				if !yield(Slot(page*PageSlots + word*WordSlots + bits.TrailingZeros64(mask))) {
					return
				}
			}
		}
	}
}
