package state

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// Ref names an asset in a world. The zero value is no mesh, no texture, or the default material.
type Ref struct {
	Index uint32 // Its row, which is reused after a release.
	// Serial counts assets in order of first use. Draws are ordered by it, since rows depend on when releases arrive.
	Serial uint32
}

// Entry is a row of assets. An empty one has no Value.
type Entry[T any] struct {
	Serial uint32
	Value  *T
}

// Holds reports whether e is the asset that a Ref with its index names.
func (e Entry[T]) Holds(ref Ref) bool { return e.Value != nil && e.Serial == ref.Serial }

// Material is a material with its textures' places in the world.
type Material struct {
	*asset.Material
	Maps [asset.Maps]Ref
}

// registry gives rows to the assets of one kind that a world uses, and follows their changes.
type registry[Asset, Row any] struct {
	table   *Table[Entry[Row]]
	rowFor  func(*Asset) *Row
	refs    map[*asset.Cell[Asset]]Ref
	inbox   *asset.Inbox[Asset]
	changed []*asset.Cell[Asset]
	serial  uint32
}

type library struct {
	meshes    registry[asset.Mesh, asset.Mesh]
	textures  registry[asset.Texture, asset.Texture]
	materials registry[asset.Material, Material]
}

var defaultMaterial = Material{Material: &asset.Material{Factors: asset.Factors{BaseColor: mgl32.Vec4{1, 1, 1, 1}, Roughness: 0.5}}}

func (w *World) initLibrary() {
	w.library.meshes.init(&w.Meshes, nil, func(m *asset.Mesh) *asset.Mesh { return m })
	w.library.textures.init(&w.Textures, nil, func(t *asset.Texture) *asset.Texture { return t })
	w.library.materials.init(&w.Materials, &defaultMaterial, func(m *asset.Material) *Material {
		row := &Material{Material: m}
		for i, texture := range m.Textures {
			row.Maps[i] = w.UseTexture(texture)
		}
		return row
	})
}

// UseMesh returns a mesh's Ref. A released asset gets one that no row holds.
func (w *World) UseMesh(cell *asset.Cell[asset.Mesh]) Ref { return w.library.meshes.use(cell) }

// UseTexture is UseMesh for a texture.
func (w *World) UseTexture(cell *asset.Cell[asset.Texture]) Ref { return w.library.textures.use(cell) }

// UseMaterial is UseMesh for a material.
func (w *World) UseMaterial(cell *asset.Cell[asset.Material]) Ref {
	return w.library.materials.use(cell)
}

// TakeAssetChanges brings in what any goroutine has replaced or released, so that a snapshot is complete in itself.
func (w *World) TakeAssetChanges() {
	w.library.meshes.update()
	w.library.materials.update()
	w.library.textures.update()
}

// Mesh returns a mesh as of the last TakeAssetChanges, or nil.
func (w *World) Mesh(ref Ref) *asset.Mesh {
	if entry := w.Meshes.At(int(ref.Index)); entry.Holds(ref) {
		return entry.Value
	}
	return nil
}

func (r *registry[Asset, Row]) init(table *Table[Entry[Row]], zero *Row, rowFor func(*Asset) *Row) {
	r.table, r.rowFor, r.refs, r.inbox = table, rowFor, map[*asset.Cell[Asset]]Ref{}, new(asset.Inbox[Asset])
	table.add(Entry[Row]{Value: zero})
}

func (r *registry[Asset, Row]) use(cell *asset.Cell[Asset]) Ref {
	if cell == nil {
		return Ref{}
	}
	ref, known := r.refs[cell]
	if known {
		return ref
	}
	r.serial++
	ref.Serial = r.serial
	if value := cell.Watch(r.inbox); value != nil {
		ref.Index = r.table.add(Entry[Row]{ref.Serial, r.rowFor(value)})
		r.refs[cell] = ref
	}
	return ref
}

func (r *registry[Asset, Row]) update() {
	if r.changed = r.inbox.Take(r.changed[:0]); len(r.changed) == 0 {
		return
	}
	slices.SortFunc(r.changed, func(a, b *asset.Cell[Asset]) int { return cmp.Compare(r.refs[a].Serial, r.refs[b].Serial) })
	for _, cell := range r.changed {
		ref, known := r.refs[cell]
		if !known {
			continue // Its release was seen along with an earlier change.
		}
		if value := cell.Load(); value != nil {
			row := r.rowFor(value)
			r.table.edit(ref.Index).Value = row
		} else {
			r.table.remove(ref.Index)
			delete(r.refs, cell)
		}
	}
	clear(r.changed)
}
