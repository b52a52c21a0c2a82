package state

import (
	"slices"

	"github.com/weft/weft/internal/asset"
)

// formerMesh is a revision that a row no longer has, and that the world still holds.
type formerMesh struct {
	row  int
	mesh *asset.Mesh
}

func (w *World) supersedeMesh(row uint32, mesh *asset.Mesh) {
	if mesh.Revision != nil {
		w.library.formerMeshes = append(w.library.formerMeshes, formerMesh{int(row), mesh})
	}
}

// letGoOfMeshes gives back the revisions that no frame can come to see. While a tick is open, a frame can pin only the front.
func (w *World) letGoOfMeshes() {
	front := &w.front.tables.Meshes
	w.library.formerMeshes = slices.DeleteFunc(w.library.formerMeshes, func(former formerMesh) bool {
		unseen := former.row >= front.Len() || front.At(former.row).Value != former.mesh
		if unseen {
			former.mesh.LetGo()
		}
		return unseen
	})
}
