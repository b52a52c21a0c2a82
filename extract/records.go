package extract

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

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
	for words := c.meshUsers.staleWords(p.index) | c.materialUsers.staleWords(p.index); words != 0; words &= words - 1 {
		first := p.id(bits.TrailingZeros64(words), 1)
		for id := first; id < first+state.WordObjects; id++ {
			if record := snapshot.Record(id); c.meshUsers.changed[record.Mesh.Index] || c.materialUsers.changed[record.Material.Index] {
				changes.Edited.Set(id)
			}
		}
	}
	return changes
}

// classify reads an object's record.
func (x *Extractor) classify(p *page, id state.ID) {
	record := x.in.Snapshot.Record(id)
	mesh, material := x.catalog.meshes[record.Mesh.Index], x.catalog.materials[record.Material.Index]
	p.meshes[id.Offset()/state.WordObjects][id%state.WordObjects] = record.Mesh.Index
	x.catalog.meshUsers.add(record.Mesh.Index, id)
	x.catalog.materialUsers.add(record.Material.Index, id)

	resident := mesh.Holds(record.Mesh) && material.Holds(record.Material) && mesh.Value.Indices > 0
	if resident {
		x.kinds.note(drawlist.Kind{Shader: material.Value.Shader, Class: material.Value.Class, Layout: mesh.Value.Layout}, &p.kind)
	}
	drawable := resident && record.Flags&state.Invisible == 0
	p.drawable.Put(id, drawable)
	member := &p.groups[id.Offset()]
	if !drawable {
		*member = 0
		return
	}
	class, old := material.Value.Class, *member
	key := groupKey{class: uint32(class), textures: material.Textures, mesh: record.Mesh}
	if class&asset.Displaced == 0 || !mesh.Value.Simplified { // The shader may need the very vertices that looked useless.
		key.levels = uint32(len(mesh.Value.Levels))
	}
	*member = x.groups.find(key, old) | group(flag(p.mirrored.Has(id)))
	p.regrouped.Put(id, *member != old || x.catalog.meshUsers.changed[record.Mesh.Index])

	blended := class&asset.Sorted != 0
	p.blended.Put(id, blended)
	bulky, standard := class&asset.Sorted == asset.Blended && mesh.Value.IsBulky(), class&asset.Custom == 0
	p.bulky.Put(id, bulky)
	p.twoSided.Put(id, bulky && standard && class&asset.DoubleSided != 0)
	p.maySolid.Put(id, standard && class&(asset.Sorted|asset.SeeThrough) == asset.Blended)
	p.billboard.Put(id, class&asset.Billboard != 0)
	p.offCenter.Put(id, mesh.Value.Bounds.Center != mgl32.Vec3{})
	p.cutout.Put(id, class&asset.Masked != 0)
	p.custom.Put(id, class&asset.Custom != 0)
	p.displaced.Put(id, class&asset.Displaced != 0)
	p.leveled.Put(id, key.levels > 0)
	p.caster.Put(id, !blended && record.Flags&state.NoShadow == 0 && mesh.Value.Topology == asset.Triangles)
	p.anyLayer |= record.Layers
	for layers := p.anyLayer; layers != 0; layers &= layers - 1 {
		layer := bits.TrailingZeros16(layers)
		p.layers[layer].Put(id, record.Layers>>layer&1 != 0)
	}
}

func (x *Extractor) describe(id state.ID) drawlist.Object {
	record := x.in.Snapshot.Record(id)
	object := drawlist.Object{Material: record.Material.Index, Tint: record.Tint, Palette: drawlist.None, Weights: drawlist.None}
	if record.Rig != 0 {
		binding, posed := x.in.Snapshot.Binding(id), &x.rigs.posed[record.Rig]
		skinned, morphed := binding.Deforms(x.catalog.meshes[record.Mesh.Index].Value)
		if skinned {
			object.Palette = uint32(posed.palette/4 + 3*int(binding.Joints.First))
		}
		if morphed {
			object.Weights = uint32(posed.weights + int(binding.Weights.First))
		}
	}
	return object
}
