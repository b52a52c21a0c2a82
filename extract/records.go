package extract

import (
	"math/bits"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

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
