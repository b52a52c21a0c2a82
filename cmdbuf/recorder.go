// Package cmdbuf turns a frame's draw lists into secondary command buffers, on the workers.
// It is a stage of package render, which is what programs use.
//
// A worker writes a span's commands to a stream in plain Go, and one cgo call replays the stream into a secondary
// from the worker's own pool for the frame's slot. The primary runs the secondaries in the order of their spans,
// so it doesn't matter who recorded which.
package cmdbuf

import (
	"strconv"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/vk"
)

// Recorder owns the workers' command pools. One goroutine at a time may use it.
type Recorder struct {
	device  *vk.Device
	group   *workers.Group
	workers []*worker
	step    func(worker, item int)

	// This frame's.
	input
	slot        *frames.Slot
	sky         *vk.Framebuffer
	secondaries []vk.CommandBuffer // One for each span, then the screen's, then the sky atlas's.
}

type worker struct {
	encoder
	pools [frames.MaxInFlight]*vk.CommandPool // By slot, made when first needed.
	frame uint64                              // The last that it has recorded for.
}

// Options say how to record one frame.
type Options struct {
	Mode Mode // From Resolve.
	// Wait builds a missing pipeline at once. Otherwise it is built in the background, and its draws are left out.
	Wait bool
	// Discard records everything and runs none of it, to measure the CPU's work alone.
	Discard bool
}

// Result is a recorded frame.
type Result struct {
	Screen      vk.CommandBuffer // For the ring's screen pass.
	Secondaries int
	Draws       int  // Draw calls for objects. A multi-draw counts as one.
	Incomplete  bool // Some draws were left out, because their pipelines are being built.
}

// Config is what a recorder works with. All of it is required, and must outlast the recorder.
type Config struct {
	Device    *vk.Device
	Crew      *workers.Group
	Layouts   *pipelines.Layouts
	Pipelines *pipelines.Cache
	Store     *resident.Store
}

// New returns a recorder that has no pools yet.
func New(c Config) *Recorder {
	r := &Recorder{device: c.Device, group: c.Crew, workers: make([]*worker, c.Crew.Size())}
	r.input = input{layouts: c.Layouts, pipeline: c.Pipelines.Get, store: c.Store, maxIndirect: c.Device.Info().MaxIndirectDraws}
	r.step = r.record
	for i := range r.workers {
		r.workers[i] = &worker{encoder: encoder{input: &r.input}}
	}
	return r
}

// Record records a frame's secondaries in parallel, and adds its transfers and offscreen passes to the slot's commands.
func (r *Recorder) Record(slot *frames.Slot, frame *drawlist.Frame, options Options) (Result, error) {
	if err := r.begin(slot, frame, options); err != nil {
		return Result{}, err
	}
	r.group.For("record", len(r.secondaries), r.step)
	result := Result{Secondaries: len(r.secondaries)}
	for _, w := range r.workers {
		if w.err != nil {
			return Result{}, w.err
		}
		result.Draws, w.draws = result.Draws+w.draws, 0
		result.Incomplete, w.missed = result.Incomplete || w.missed, false
	}
	if options.Discard {
		clear(r.secondaries)
	}
	r.execute(&slot.Commands)
	result.Screen = r.secondaries[len(frame.Spans)]
	return result, nil
}

func (r *Recorder) begin(slot *frames.Slot, frame *drawlist.Frame, options Options) (err error) {
	memory := r.store.Slot(slot.Index)
	r.slot, r.frame, r.options = slot, frame, options
	if options.Mode == Indirect && frame.Commands > 0 {
		size := frame.Commands * vk.IndirectDrawSize
		commands, _, err := memory.Reserve(drawlist.Indirect, size)
		if err != nil {
			return err
		}
		r.commands = asset.Cast[vk.IndirectDraw](commands)
		frame.Written[drawlist.Indirect] = append(frame.Written[drawlist.Indirect], drawlist.Range{Size: size})
	}
	if r.sky, err = r.store.Prepare(memory, frame, &slot.Commands); err != nil {
		return err
	}
	r.lit, r.casting = memory.Lit, memory.Casting
	r.instances, r.sketch, r.indirect = memory.Buffer(drawlist.Instances), memory.Buffer(drawlist.DebugDraw), memory.Buffer(drawlist.Indirect)
	count := len(frame.Spans) + 1
	if r.sky != nil {
		count++
	}
	r.secondaries = r.secondaries[:0]
	for range count {
		r.secondaries = append(r.secondaries, 0)
	}
	return nil
}

func (r *Recorder) record(index, item int) {
	w := r.workers[index]
	if w.frame != r.slot.Frame && w.err == nil {
		w.frame, w.err = r.slot.Frame, r.resetPool(w, index)
	}
	if w.err != nil {
		return
	}
	var pass *vk.Pass
	switch spans := r.frame.Spans; {
	case item < len(spans):
		var canvas *resident.Canvas
		if pass, canvas = r.layouts.View, r.store.Canvas(&r.frame.Passes[spans[item].Pass]); canvas == nil {
			pass = r.layouts.Shadow
		}
		w.span(&spans[item], canvas)
	case item == len(spans):
		pass = r.layouts.Screen
		w.screen()
	default:
		pass = r.layouts.Sky
		w.skyAtlas(r.sky.Size())
	}
	if pool := w.pools[r.slot.Index]; w.err == nil && r.options.Mode == Naive {
		r.secondaries[item], w.err = pool.RecordNaive(pass, &w.stream)
	} else if w.err == nil {
		r.secondaries[item], w.err = pool.Record(pass, &w.stream)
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

func (r *Recorder) execute(primary *vk.Stream) {
	r.store.Slot(r.slot.Index).Flush(r.frame, primary)
	if r.sky != nil {
		primary.BeginPass(r.layouts.Sky, r.sky, [4]float32{})
		primary.Execute(r.secondaries[len(r.secondaries)-1])
		primary.EndPass()
	}
	for i := 0; i < len(r.frame.Passes) && !r.options.Discard; i++ {
		pass := &r.frame.Passes[i]
		target, framebuffer := r.store.Target(pass)
		primary.BeginPass(target, framebuffer, pass.Clear)
		primary.Execute(r.secondaries[pass.Spans.Offset:][:pass.Spans.Size]...)
		primary.EndPass()
	}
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
