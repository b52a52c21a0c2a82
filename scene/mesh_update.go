package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// Vertices are new values for some neighbouring vertices of a mesh, as in Geometry. A list that is empty leaves its
// attribute alone, and the others have one length. It is plain data, which any goroutine may use.
type Vertices struct {
	Positions, Normals []mgl32.Vec3
	Tangents           []mgl32.Vec4
	UV, UV2            []mgl32.Vec2
	Colors             []mgl32.Vec4
}

// Update copies values over the mesh's vertices from first on, in place. After an error nothing has changed.
//
// All of a tick's updates show in the frame that shows that tick, whatever the upload budget. Bounds, shadows and rays
// follow. Updates cost what they write, and once they are steady they make no garbage.
//
// Normals and Tangents need a mesh that was made with normals, and UV2 one that was made with UV2. A renderer makes no
// levels of detail for a mesh that has been updated. Those of Geometry.Levels stay, and where they have vertices of
// their own, these are numbered after the mesh's, level by level.
func (m *Mesh) Update(first int, vertices Vertices) error {
	for { // Again only if another goroutine replaces the mesh meanwhile.
		packed, lists := m.cell.Load(), asset.VertexLists(vertices)
		count, err := checkVertices(packed, first, &lists)
		if err != nil || count == 0 {
			return err
		}
		if packed.Wide && !packed.HasUV2 {
			lists.UV2 = lists.UV
		}
		err = asset.UpdateMesh(&m.cell, packed, first, &lists)
		if errors.Is(err, asset.ErrNotFinite) {
			i := slices.IndexFunc(vertices.Positions, func(p mgl32.Vec3) bool { return !geom.Finite(p[0] + p[1] + p[2]) })
			return fmt.Errorf("mesh update's position %d is %v, which is not finite", i, vertices.Positions[i])
		}
		if !errors.Is(err, asset.ErrReplaced) {
			return err
		}
	}
}

// checkVertices returns how many there are.
func checkVertices(packed *asset.Mesh, first int, lists *asset.VertexLists) (int, error) {
	lengths := lists.Lengths()
	count := slices.Max(lengths[:])
	for _, length := range lengths {
		if length != 0 && length != count {
			return 0, fmt.Errorf("mesh update has lists of %d and of %d vertices: give them one length, or leave some empty", length, count)
		}
	}
	switch {
	case packed == nil:
		return 0, fmt.Errorf("mesh %w", ErrReleased)
	case first < 0 || first > packed.Vertices-count:
		return 0, fmt.Errorf("mesh update has %d vertices from %d on, but the mesh has %d: use Replace to change its size", count, first, packed.Vertices)
	case packed.Flat && len(lists.Normals)+len(lists.Tangents) > 0:
		return 0, errors.New("mesh update has normals or tangents, but the mesh was made without normals: use Replace")
	case !packed.HasUV2 && len(lists.UV2) > 0:
		return 0, errors.New("mesh update has second UVs, but the mesh was made without: use Replace")
	}
	return count, nil
}
