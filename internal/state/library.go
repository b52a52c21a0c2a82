package state

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/table"
)

// registry gives rows to the assets of one kind that a world uses, and follows their changes.
type registry[Asset, Row any] struct {
	table   *table.Table[asset.Entry[Row]]
	rowFor  func(*Asset) *Row
	refs    map[*asset.Cell[Asset]]asset.Ref
	cells   []*asset.Cell[Asset] // By row.
	inbox   *asset.Inbox[Asset]
	changed []*asset.Cell[Asset]
	serial  uint32
	// admit reports whether there is room for one more, and if not fails the world.
	admit func(*Asset) bool
	// supersede, if set, hears of each value that a row stops having.
	supersede func(row uint32, value *Row)
}

type library struct {
	meshes    registry[asset.Mesh, asset.Mesh]
	textures  registry[asset.Texture, asset.Texture]
	materials registry[asset.Material, asset.MaterialRow]
	targets   int // There are no more than this.

	formerMeshes []formerMesh
}

var defaultMaterial = asset.MaterialRow{Material: &asset.Material{Factors: asset.Factors{BaseColor: mgl32.Vec4{1, 1, 1, 1}, Roughness: 0.5}}}

func (w *World) initLibrary() {
	w.library.meshes.init(&w.Meshes, nil, (*asset.Mesh).HoldNewest)
	w.library.textures.init(&w.Textures, nil, func(t *asset.Texture) *asset.Texture { return t })
	w.library.materials.init(&w.Materials, &defaultMaterial, func(m *asset.Material) *asset.MaterialRow {
		row := &asset.MaterialRow{Material: m}
		for i, texture := range m.Textures {
			row.Maps[i] = w.UseTexture(texture)
		}
		return row
	})
	l := &w.library
	l.meshes.supersede = w.supersedeMesh
	l.meshes.admit = func(*asset.Mesh) bool { return w.hasRoom("meshes", len(l.meshes.refs), limits.Meshes) }
	l.materials.admit = func(*asset.Material) bool { return w.hasRoom("materials", len(l.materials.refs), limits.Materials) }
	l.textures.admit = func(t *asset.Texture) bool {
		return w.hasRoom("textures", len(l.textures.refs), limits.Textures) && (!t.IsTarget() || w.admitTarget())
	}
}

func (w *World) hasRoom(kind string, count, limit int) bool {
	if count >= limit {
		w.Fail(fmt.Errorf("a scene holds at most %d %s: release those that it no longer shows", limit, kind))
	}
	return count < limit
}

// admitTarget counts them only when there may be too many.
func (w *World) admitTarget() bool {
	l := &w.library
	if l.targets >= limits.Targets {
		l.targets = 0
		for cell := range l.textures.refs {
			if t := cell.Load(); t != nil && t.IsTarget() {
				l.targets++
			}
		}
	}
	room := w.hasRoom("render targets", l.targets, limits.Targets)
	l.targets++
	return room
}

// UseMesh returns a mesh's Ref. A released asset gets one that no row holds.
func (w *World) UseMesh(cell *asset.Cell[asset.Mesh]) asset.Ref { return w.library.meshes.use(cell) }

// UseTexture is UseMesh for a texture.
func (w *World) UseTexture(cell *asset.Cell[asset.Texture]) asset.Ref {
	return w.library.textures.use(cell)
}

// UseMaterial is UseMesh for a material.
func (w *World) UseMaterial(cell *asset.Cell[asset.Material]) asset.Ref {
	return w.library.materials.use(cell)
}

// TakeAssetChanges brings in what any goroutine has replaced or released, so that a snapshot is complete in itself.
func (w *World) TakeAssetChanges() {
	w.library.meshes.update()
	w.letGoOfMeshes()
	w.library.materials.update()
	w.library.textures.update()
}

// Mesh returns a mesh as of the last TakeAssetChanges, or nil.
func (w *World) Mesh(ref asset.Ref) *asset.Mesh {
	if entry := w.Meshes.At(int(ref.Index)); entry.Holds(ref) {
		return entry.Value
	}
	return nil
}

func (r *registry[Asset, Row]) init(rows *table.Table[asset.Entry[Row]], zero *Row, rowFor func(*Asset) *Row) {
	r.table = rows
	r.rowFor = rowFor
	r.refs = map[*asset.Cell[Asset]]asset.Ref{}
	r.inbox = new(asset.Inbox[Asset])
	rows.Add(asset.Entry[Row]{Value: zero})
}

func (r *registry[Asset, Row]) use(cell *asset.Cell[Asset]) asset.Ref {
	if cell == nil {
		return asset.Ref{}
	}
	ref, known := r.refs[cell]
	if known {
		return ref
	}
	r.serial++
	ref.Serial = r.serial
	if value := cell.Watch(r.inbox); value != nil && r.admit(value) {
		ref.Index = r.table.Add(asset.Entry[Row]{Serial: ref.Serial, Value: r.rowFor(value)})
		r.refs[cell] = ref
		r.cells = append(r.cells, make([]*asset.Cell[Asset], r.table.Len()-len(r.cells))...)
		r.cells[ref.Index] = cell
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
		if r.supersede != nil {
			r.supersede(ref.Index, r.table.At(int(ref.Index)).Value)
		}
		if value := cell.Load(); value != nil {
			row := r.rowFor(value)
			r.table.Edit(ref.Index).Value = row
		} else {
			r.table.Remove(ref.Index)
			delete(r.refs, cell)
			r.cells[ref.Index] = nil
		}
	}
	clear(r.changed)
}
