package state

import "github.com/weft/weft/internal/asset"

// FirstChild returns the child that an object got last.
func (w *World) FirstChild(s ID) Link { return w.firstChild(s) }

// NextSibling is for an object that has a parent. It returns the child which that got before it.
func (w *World) NextSibling(s ID) Link { return w.familyOf(s).next }

// Light is for an object that has one.
func (w *World) Light(s ID) Light { return w.Lights.At(w.lightOf[s]) }

// MeshCell is the reverse of UseMesh. It returns nil once the mesh is released.
func (w *World) MeshCell(ref asset.Ref) *asset.Cell[asset.Mesh] { return w.library.meshes.cell(ref) }

// MaterialCell is MeshCell for a material.
func (w *World) MaterialCell(ref asset.Ref) *asset.Cell[asset.Material] {
	return w.library.materials.cell(ref)
}

func (r *registry[Asset, Row]) cell(ref asset.Ref) *asset.Cell[Asset] {
	if ref.Index == 0 || r.table.At(int(ref.Index)).Serial != ref.Serial || r.cells[ref.Index].Load() == nil {
		return nil
	}
	return r.cells[ref.Index]
}
