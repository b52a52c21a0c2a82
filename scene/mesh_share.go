package scene

import "fmt"

// ReplaceWith is Replace with another mesh's present geometry, which it neither checks nor copies again.
// Workers can therefore do the slow part with NewMesh, and one tick can swap in many meshes, which then appear in
// the same frame. The two meshes stay independent: other may be replaced, released or just dropped.
func (m *Mesh) ReplaceWith(other *Mesh) error {
	packed := other.cell.Load()
	if packed == nil {
		return fmt.Errorf("the replacing mesh is %w", ErrReleased)
	}
	return replace(&m.cell, packed, "mesh")
}
