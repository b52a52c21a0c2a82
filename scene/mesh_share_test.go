package scene

import (
	"errors"
	"testing"
)

func TestReplaceWithSharesGeometryButNotItsFate(t *testing.T) {
	mesh, _ := NewMesh(Plane(1, 1, 1))
	other, _ := NewMesh(Plane(1, 1, 2))
	if err := mesh.ReplaceWith(other); err != nil || mesh.cell.Load() != other.cell.Load() {
		t.Fatalf("the geometry is not shared: %v", err)
	}
	other.Release()
	if err := mesh.ReplaceWith(other); !errors.Is(err, ErrReleased) {
		t.Errorf("replacing with a released mesh gave %v", err)
	}
	if vertices, _ := mesh.Count(); vertices != 9 {
		t.Errorf("the mesh has %d vertices after the other's release, want 9", vertices)
	}
	if err := other.ReplaceWith(mesh); !errors.Is(err, ErrReleased) {
		t.Errorf("replacing a released mesh gave %v", err)
	}
}
