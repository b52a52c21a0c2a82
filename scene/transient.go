package scene

import (
	"github.com/weft/weft/internal/state"
)

// transient holds the objects that stand in for draws. They are reused from tick to tick,
// so a draw that repeats costs what an object that stands still does.
type transient struct {
	ids         []state.ID
	used, shown int
}

// Draw shows a mesh for this tick only. It is not interpolated, and cannot be picked.
func (s *Scene) Draw(mesh *Mesh, material *Material, pose Pose) {
	t, record := &s.transient, s.record(&Spec{Mesh: mesh, Material: material})
	record.Flags |= state.Transient
	if t.used == len(t.ids) {
		if !s.hasRoom("Draw", 1) {
			return
		}
		t.ids = append(t.ids, s.world.Add(record, pose.resolve()).ID)
	}
	id := t.ids[t.used]
	t.used++
	if s.world.Record(id) != record {
		*s.world.Edit(id) = record
	}
	s.world.SetPose(id, pose.resolve())
	s.world.Jump(id)
}

func (s *Scene) hideUndrawn() {
	t := &s.transient
	for _, id := range t.ids[t.used:max(t.used, t.shown)] {
		*s.world.Edit(id) = state.Record{Flags: state.Transient}
	}
	t.shown, t.used = t.used, 0
}
