package extract

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
)

// painted is an animated material as frames show it.
type painted struct {
	material asset.Ref
	version  uint64 // Of its rig.
	time     float64

	// The catalog compares a row with what it held a frame ago, so two take turns.
	turn      int
	rows      [2]asset.MaterialRow
	materials [2]asset.Material
	extras    [2]asset.Extra
}

// paintMaterials puts each animated material's factors, at the frame's own time, into the assets.
func (x *Extractor) paintMaterials() {
	r, snapshot := &x.rigs, x.in.Snapshot
	paints := snapshot.Paints()
	for len(r.painted) < paints.Len() {
		r.painted = append(r.painted, new(painted))
	}
	var sampled uint32 // The rig whose fields those are.
	var fields []float32
	for row := range paints.Len() {
		paint, p := paints.At(row), r.painted[row]
		if paint.Painter == nil || !x.needsPaint(&paint, p) {
			continue
		}
		if sampled != paint.Rig {
			sampled, fields = paint.Rig, snapshot.RigFields(paint.Rig, x.time, &x.scratch[0].poser.scratch)
		}
		p.material, p.version, p.time = paint.Material, snapshot.RigVersion(paint.Rig), x.time
		p.turn ^= 1
		shown, own := x.in.Assets.Materials.Edit(paint.Material.Index), &p.materials[p.turn]
		*own = *shown.Value.Material
		if own.Extra != nil {
			own.Extra = &p.extras[p.turn]
		}
		paint.Painter.Paint(own, fields)
		p.rows[p.turn] = *shown.Value
		p.rows[p.turn].Material = own
		shown.Value = &p.rows[p.turn]
	}
}

func (x *Extractor) needsPaint(paint *state.Paint, p *painted) bool {
	shown, snapshot := x.in.Assets.Materials.At(int(paint.Material.Index)), x.in.Snapshot
	switch {
	case !shown.Holds(paint.Material): // Its textures are on their way.
		return false
	case shown.Value != &p.rows[p.turn] || p.material != paint.Material || p.version != snapshot.RigVersion(paint.Rig):
		return true
	}
	return p.time != x.time && snapshot.RigMoves(paint.Rig, min(p.time, x.time))
}
