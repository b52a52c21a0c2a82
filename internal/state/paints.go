package state

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/table"
)

// Paint is a material of one instance, whose factors follow that instance's clips. An empty row has no Painter.
type Paint struct {
	Rig      uint32
	Material asset.Ref
	Painter  Painter
}

// Painter changes a material's factors, and its Extra, to suit the values of a skeleton's fields. Any goroutine may call it.
type Painter interface {
	Paint(out *asset.Material, fields []float32)
}

// Paints returns the animated materials.
func (s Snapshot) Paints() table.View[Paint] { return s.b.tables.Paints.View }

// RigVersion changes whenever a rig is edited.
func (s Snapshot) RigVersion(row uint32) uint64 { return s.b.tables.Rigs.Peek(row).Version }

// RigFields evaluates a rig's fields at a game time. They hold until the scratch is next used.
func (s Snapshot) RigFields(row uint32, time float64, scratch *rig.Scratch) []float32 {
	return s.b.tables.rigFields(row, time, scratch)
}

// RigFields evaluates a rig's fields as the open tick has them.
func (w *World) RigFields(row uint32, scratch *rig.Scratch) []float32 {
	return w.rigFields(row, w.Clock.Time, scratch)
}

func (t *tables) rigFields(row uint32, time float64, scratch *rig.Scratch) []float32 {
	r := t.Rigs.Peek(row)
	return r.Skeleton.SampleFields(&r.Player, &t.Pools, time, scratch)
}
