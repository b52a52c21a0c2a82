package extract

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/rig"
)

// A character takes a few microseconds.
const rigGrain = 8

// rigs holds every animated model in this frame's pose.
type rigs struct {
	posed   []posedRig // By row.
	version uint64     // Of the table, when floats was counted.
	floats  int
	memory  []float32
}

type posedRig struct {
	rig.Posed
	version          uint64
	time             float64
	palette, weights int // Where they begin in the Deforms buffer, in floats.
}

// Posed serves state.Placer.
func (r *rigs) Posed(row uint32) *rig.Posed { return &r.posed[row].Posed }

func (x *Extractor) reserveRigs() (err error) {
	r, table := &x.rigs, x.in.Snapshot.Rigs()
	if r.version != table.Version() {
		r.version, r.floats = table.Version(), 0
		used := 0
		for row := range table.Len() {
			if instance := table.At(row); instance.Skeleton != nil {
				used, r.floats = row+1, max(r.floats, instance.Floats+instance.Skeleton.Floats())
			}
		}
		r.posed = resize(r.posed, used)
	}
	r.memory, err = rewrite[float32](x, drawlist.Deforms, r.floats)
	return err
}

func (x *Extractor) poseRigs(worker, chunk int) {
	table := x.in.Snapshot.Rigs()
	for row := chunk * rigGrain; row < min((chunk+1)*rigGrain, len(x.rigs.posed)); row++ {
		instance, out := table.At(row), &x.rigs.posed[row]
		if instance.Skeleton == nil {
			continue
		}
		if out.version != instance.Version || out.time != x.time && instance.Player.Moving(min(out.time, x.time)) {
			x.in.Snapshot.PoseRig(uint32(row), x.time, &out.Posed, &x.scratch[worker].rig)
			out.version, out.time = instance.Version, x.time
		}
		palette := asset.Cast[float32](asset.Bytes(out.Palette))
		out.palette, out.weights = instance.Floats, instance.Floats+len(palette)
		copy(x.rigs.memory[out.palette:], palette)
		copy(x.rigs.memory[out.weights:], out.Weights)
	}
}
