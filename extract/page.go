package extract

import (
	"math/bits"
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// page is what the extractor keeps about a page of objects. One worker has it for a whole step.
type page struct {
	groups  groups
	written []drawlist.Range // Of the Objects buffer, in this frame.

	index int
	seen  bool

	// From the records.
	drawable state.Bits // It is visible, and its mesh and material are on the GPU.
	attached state.Bits // It has a parent or a rig.
	caster   state.Bits
	blended  state.Bits
	layers   [16]state.Bits
	anyLayer uint16 // The layers that have ever had an object.
	meshes   [state.PageWords][state.WordObjects]uint32

	// From the poses.
	valid    state.Bits // Its bounds are finite.
	mirrored state.Bits
	spheres  [state.PageWords][state.WordObjects]geom.Sphere
	boxes    [state.PageWords]geom.Box // They may be loose.
	grown    [state.PageWords]uint8    // How often a box has grown since it was tight.
	box      geom.Box
	boxStale bool

	between state.Bits // It was last drawn between two poses.
	// What each frame slot's buffer lacks.
	staleMatrix, staleObject [limits.FramesInFlight]state.Bits
}

func newPage(index int) *page {
	p := &page{index: index, box: geom.EmptyBox}
	for i := range p.boxes {
		p.boxes[i] = geom.EmptyBox
	}
	return p
}

func (p *page) id(word int, mask uint64) state.ID {
	return state.ID(p.index*state.PageObjects + word*state.WordObjects + bits.TrailingZeros64(mask))
}

// refresh brings a page, and its part of this slot's Objects buffer, up to date.
func (x *Extractor) refresh(p *page, c *composer) {
	changes := x.changes(p)
	for word, edited := range &changes.Edited {
		for mask := edited; mask != 0; mask &= mask - 1 {
			x.classify(p, p.id(word, mask))
		}
		moved := changes.Changed[word] | edited | p.between[word] | changes.Moving[word]
		p.between[word] = changes.Moving[word]
		if moved != 0 {
			for slot := range limits.FramesInFlight {
				p.staleMatrix[slot][word] |= moved
				p.staleObject[slot][word] |= edited
			}
		}
	}
	matrices, objects := &p.staleMatrix[x.in.Slot], &p.staleObject[x.in.Slot]
	if x.freshObjects {
		*matrices, *objects = p.drawable, p.drawable
	}
	for word, drawable := range &p.drawable {
		matrices[word] &= drawable
		objects[word] &= drawable
	}
	x.compose(p, matrices, c)
	for id := range objects.Each(p.index) {
		x.objects[p.index].Objects[id.Offset()] = x.describe(id)
	}
	if p.written = p.written[:0]; x.staged {
		p.noteWritten(matrices, unsafe.Offsetof(drawlist.ObjectPage{}.Matrices), unsafe.Sizeof(geom.Affine{}))
		p.noteWritten(objects, unsafe.Offsetof(drawlist.ObjectPage{}.Objects), unsafe.Sizeof(drawlist.Object{}))
	}
	*matrices, *objects = state.Bits{}, state.Bits{}
}

// changes returns what has happened to a page since the frame before, in the scene or to its assets.
func (x *Extractor) changes(p *page) state.Changes {
	snapshot, c := x.in.Snapshot, &x.catalog
	changes := snapshot.Changes(p.index)
	if x.in.Alpha == 1 {
		changes.Moving = state.Bits{}
	}
	switch {
	case !p.seen || x.version < snapshot.Since():
		p.seen = true
		for word := range changes.Edited {
			changes.Edited[word] = ^uint64(0)
		}
		return changes
	case x.version == snapshot.Version():
		changes.Changed, changes.Edited = state.Bits{}, state.Bits{}
	}
	for word := 0; c.anyMeshChanged && word < state.PageWords; word++ {
		for i, mesh := range &p.meshes[word] {
			if c.meshChanged[mesh] {
				changes.Edited[word] |= 1 << i
			}
		}
	}
	for i := 0; c.anyMaterialChanged && i < state.PageObjects; i++ {
		if id := state.ID(p.index*state.PageObjects + i); c.materialChanged[snapshot.Record(id).Material.Index] {
			changes.Edited.Set(id)
		}
	}
	return changes
}

// classify reads an object's record.
func (x *Extractor) classify(p *page, id state.ID) {
	record := x.in.Snapshot.Record(id)
	mesh, material := x.catalog.meshes[record.Mesh.Index], x.catalog.materials[record.Material.Index]
	p.meshes[id.Offset()/state.WordObjects][id%state.WordObjects] = record.Mesh.Index

	drawable := record.Flags&state.Invisible == 0 && mesh.Holds(record.Mesh) && material.Holds(record.Material) && mesh.Value.Indices > 0
	if put(&p.drawable, id, drawable); !drawable {
		p.groups.leave(id)
		return
	}
	key := groupKey{class: material.Value.Class, mirrored: p.mirrored.Has(id), mesh: record.Mesh}
	if key.class.Binds() {
		key.material = record.Material
	}
	p.groups.join(id, key)

	blended := key.class&asset.Blended != 0
	put(&p.blended, id, blended)
	put(&p.caster, id, !blended && record.Flags&state.NoShadow == 0 && mesh.Value.Topology == asset.Triangles)
	put(&p.attached, id, record.Parent != 0 || record.Rig != 0)
	p.anyLayer |= record.Layers
	for layers := p.anyLayer; layers != 0; layers &= layers - 1 {
		layer := bits.TrailingZeros16(layers)
		put(&p.layers[layer], id, record.Layers>>layer&1 != 0)
	}
}

func (x *Extractor) describe(id state.ID) drawlist.Object {
	record := x.in.Snapshot.Record(id)
	object := drawlist.Object{Material: record.Material.Index, Tint: record.Tint, Palette: drawlist.None, Weights: drawlist.None}
	if record.Rig != 0 {
		binding, posed, mesh := x.in.Snapshot.Binding(id), &x.rigs.posed[record.Rig], x.catalog.meshes[record.Mesh.Index].Value
		deformer := posed.Deformer(&binding, mesh)
		if len(deformer.Palette) > 0 {
			object.Palette = uint32(posed.palette/4 + 3*int(binding.Joints.First))
		}
		if mesh.Targets > 0 && len(deformer.Weights) == mesh.Targets {
			object.Weights = uint32(posed.weights + int(binding.Weights.First))
		}
	}
	return object
}

func (p *page) noteWritten(which *state.Bits, offset, size uintptr) {
	base := p.index*int(unsafe.Sizeof(drawlist.ObjectPage{})) + int(offset)
	for word, mask := range which {
		for mask != 0 {
			first := bits.TrailingZeros64(mask)
			count := bits.TrailingZeros64(^(mask >> first))
			p.written = extend(p.written, drawlist.Range{Offset: base + (word*state.WordObjects+first)*int(size), Size: count * int(size)})
			mask &^= (1<<count - 1) << first
		}
	}
}

func put(b *state.Bits, id state.ID, value bool) {
	if value {
		b.Set(id)
	} else {
		b.Clear(id)
	}
}
