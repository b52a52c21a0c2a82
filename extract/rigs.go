package extract

import (
	"sync"
	"sync/atomic"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/rig"
)

// rigs holds the animated models. One is posed when something first asks for it in a frame.
type rigs struct {
	posed   []posedRig // By row.
	version uint64     // Of the table.
	floats  int
	memory  []float32
	painted []*painted // By row of the paints.
}

type posedRig struct {
	rig.Posed
	version          uint64 // Of its row.
	edited           bool   // Since it was posed.
	time             float64
	palette, weights int                         // Where they begin in the Deforms buffer, in floats.
	current          [limits.FramesInFlight]bool // That slot's buffer has them.
	written          bool                        // In this frame.

	posing  sync.Mutex
	checked atomic.Uint64 // The last frame that has asked for it,
	changed uint64        // and the last that got a new pose.
}

func (x *Extractor) reserveRigs() (err error) {
	r, table := &x.rigs, x.in.Snapshot.Rigs()
	r.posed = resize(r.posed, table.Len())
	for row := range table.Changed(r.version) {
		instance, out := table.At(row), &r.posed[row]
		if instance.Skeleton != nil && instance.Version != out.version {
			out.version, out.edited = instance.Version, true
			out.palette, out.weights = instance.Floats, instance.Floats+instance.Skeleton.PaletteFloats()
			r.floats = max(r.floats, instance.Floats+instance.Skeleton.Floats())
		}
	}
	r.version = table.Version()
	var fresh bool
	r.memory, fresh, err = reserve[float32](x, drawlist.Deforms, r.floats)
	for row := 0; fresh && row < len(r.posed); row++ {
		r.posed[row].current[x.in.Slot] = false
	}
	return err
}

// poser is one worker's way to the rigs.
type poser struct {
	x       *Extractor
	scratch rig.Scratch
}

// Posed serves state.Placer.
func (p *poser) Posed(row uint32) *rig.Posed { return &p.pose(row).Posed }

// pose returns a rig as this frame shows it, and sees that the slot's buffer has it.
func (p *poser) pose(row uint32) *posedRig {
	x, r := p.x, &p.x.rigs.posed[row]
	if r.checked.Load() == x.number {
		return r
	}
	r.posing.Lock()
	defer r.posing.Unlock()
	if r.checked.Load() == x.number {
		return r
	}
	if r.edited || r.time != x.time && x.in.Snapshot.RigMoves(row, min(r.time, x.time)) {
		x.in.Snapshot.PoseRig(row, x.time, &r.Posed, &p.scratch)
		r.edited, r.time, r.changed = false, x.time, x.number
		r.current = [limits.FramesInFlight]bool{}
	}
	r.written = !r.current[x.in.Slot]
	if r.written {
		r.current[x.in.Slot] = true
		copy(x.rigs.memory[r.palette:], asset.Cast[float32](asset.Bytes(r.Palette)))
		copy(x.rigs.memory[r.weights:], r.Weights)
	}
	r.checked.Store(x.number)
	return r
}

func (x *Extractor) noteWrittenRigs() {
	for row := 0; x.copied && row < len(x.rigs.posed); row++ {
		if r := &x.rigs.posed[row]; r.written {
			r.written = false
			wrote[float32](x, drawlist.Deforms, r.palette, r.weights+len(r.Weights)-r.palette)
		}
	}
}
