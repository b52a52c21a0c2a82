// Package cmdbuf turns the draws of a frame's passes into secondary command buffers, on the workers.
// It knows no pass by name. It is a part of package render, which is what programs use.
//
// A worker writes a span's commands to a stream in plain Go, and one cgo call replays the stream into a secondary
// from the worker's own pool for the frame's slot. The primary runs the secondaries in the order of their spans,
// so it doesn't matter who recorded which.
package cmdbuf

import (
	"slices"
	"strconv"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/indirect"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/vk"
)

// Recorder owns the workers' command pools. One goroutine at a time may use it.
type Recorder struct {
	device   *vk.Device
	group    *workers.Group
	scene    *buffers.Scene
	graph    *graph.Graph
	workers  []*worker
	step     func(worker, item int)
	commands *indirect.Commands

	// This frame's.
	input
	slot        *frames.Slot
	cutter      cutter
	secondaries []vk.CommandBuffer // By span.
	executed    int                // How many of them are in the primary.
}

type worker struct {
	encoder
	pools [frames.MaxInFlight]*vk.CommandPool // By slot, made when first needed.
	frame uint64                              // The last that it has recorded for.
}

// Options say how to record one frame. It is a plain value.
type Options struct {
	Mode Mode // From Resolve.
	// Wait builds a missing pipeline at once. Otherwise it is built in the background, and its draws are left out.
	Wait bool
	// Discard records everything and runs none of it, to measure the CPU's work alone.
	Discard bool
}

// Result is a recorded frame. It is a plain value.
type Result struct {
	// Deprecated: Screen is 0. The passes that draw on the screen are in the slot's commands with the others.
	Screen vk.CommandBuffer

	Secondaries int
	Draws       int  // Draw calls for objects. A multi-draw counts as one.
	Triangles   int  // In those, but for the lists that the GPU culls.
	Incomplete  bool // Some draws were left out, because their pipelines are being built.
}

// Config is what a recorder works with. All of it but Layouts is required, and must outlast the recorder.
// It is a plain value.
type Config struct {
	Device    *vk.Device
	Crew      *workers.Group
	Layouts   *pipelines.Layouts
	Pipelines *pipelines.Cache
	Store     *resident.Store
	Buffers   *buffers.Scene
	Graph     *graph.Graph
	Commands  *indirect.Commands
}

// New returns a recorder that has no pools yet.
func New(c Config) *Recorder {
	r := &Recorder{device: c.Device, group: c.Crew, scene: c.Buffers, graph: c.Graph, workers: make([]*worker, c.Crew.Size())}
	r.input = input{pipeline: c.Pipelines.Get, store: c.Store, maxIndirect: c.Device.Info().MaxIndirectDraws}
	r.step, r.commands = r.record, c.Commands
	for i := range r.workers {
		r.workers[i] = &worker{encoder: encoder{input: &r.input}}
	}
	return r
}

// Record records the secondaries of the compiled graph in parallel, and adds the whole frame to the slot's commands.
func (r *Recorder) Record(slot *frames.Slot, frame *drawlist.Frame, options Options) (Result, error) {
	r.begin(slot, options)
	r.group.For("record", len(r.secondaries), r.step)
	r.scene.Slot(slot.Index).Flush(frame, &slot.Commands)
	if options.Discard {
		r.graph.Skip(&slot.Commands)
	} else {
		r.graph.Execute(&slot.Commands, (*runner)(r))
	}
	result := Result{Secondaries: len(r.secondaries), Triangles: r.cutter.triangles}
	for _, w := range r.workers {
		if w.err != nil {
			return Result{}, w.err
		}
		result.Draws += w.draws
		result.Triangles += w.corners / 3
		result.Incomplete = result.Incomplete || w.missed
		w.draws, w.corners, w.missed = 0, 0, false
	}
	return result, nil
}

func (r *Recorder) begin(slot *frames.Slot, options Options) {
	r.slot, r.options, r.executed = slot, options, 0
	memory := r.scene.Slot(slot.Index)
	for which := range drawlist.Buffers {
		r.buffers[which] = memory.Buffer(which)
	}
	r.cutter.cut(r.graph.Passes(), options.Mode, r.commands, r.group.Active())
	r.secondaries = slices.Grow(r.secondaries[:0], len(r.cutter.spans))[:len(r.cutter.spans)]
}

func (r *Recorder) record(index, item int) {
	w, s := r.workers[index], &r.cutter.spans[item]
	if w.frame != r.slot.Frame && w.err == nil {
		w.frame, w.err = r.slot.Frame, r.resetPool(w, index)
	}
	if w.err != nil {
		return
	}
	w.span(s)
	if s.last {
		r.graph.EndDraws(s.pass, &w.stream)
	}
	for _, pass := range s.after {
		if !pass.Empty() {
			w.add(&span{pass: pass})
			r.graph.EndDraws(pass, &w.stream)
		}
	}
	switch pool := w.pools[r.slot.Index]; {
	case w.err != nil:
	case r.options.Mode == Naive:
		r.secondaries[item], w.err = pool.RecordNaive(s.pass.Signature.Pass, &w.stream)
	default:
		r.secondaries[item], w.err = pool.Record(s.pass.Signature.Pass, &w.stream)
	}
}

// resetPool runs on the worker: a driver may take as long to reset a pool as to fill it.
func (r *Recorder) resetPool(w *worker, index int) (err error) {
	if pool := &w.pools[r.slot.Index]; *pool == nil {
		*pool, err = r.device.NewCommandPool("worker "+strconv.Itoa(index)+", slot "+strconv.Itoa(r.slot.Index), vk.GraphicsQueue)
		return err
	}
	return w.pools[r.slot.Index].Reset()
}

// runner is the recorder as a graph.Recorder, which is no part of its API.
type runner Recorder

// Run encodes an inline pass on the spot.
func (r *runner) Run(pass *graph.Pass, primary *vk.Stream) {
	if pass.Inline() {
		r.workers[0].inline(pass)
		primary.Append(&r.workers[0].stream)
		return
	}
	first := r.executed
	for r.executed < len(r.secondaries) && r.cutter.spans[r.executed].pass == pass {
		r.executed++
	}
	primary.Execute(r.secondaries[first:r.executed]...)
}

// Destroy frees the pools, which no frame may be using. It is safe on nil.
func (r *Recorder) Destroy() {
	if r == nil {
		return
	}
	for _, w := range r.workers {
		for _, pool := range w.pools {
			pool.Destroy()
		}
	}
}
