package render

import (
	"cmp"
	"errors"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/extract"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

var errHalfDrawn = errors.New("an earlier frame was left half drawn by a panic: close the renderer, and make a new one")

// frame is one frame, from top to bottom. If capture is set, or the game has ended, it asks for the picture.
func (r *Renderer) frame(capture bool) (*frames.Slot, *frames.Capture, error) {
	mode, m := Mode(r.mode.Load()), &r.meter

	// Wait for the slot's fence and for the display, and free what the GPU has finished with.
	if err := r.await(); err != nil {
		return nil, nil, err
	}
	slot := r.slot
	r.slot = nil
	r.announce(slot.Size)
	r.graph.Begin(slot.Index)
	number := m.begin(slot, r.graph.Timings())
	r.group.Start(number, int(r.workers.Load()))

	counts := r.passes.Counts(slot.Index)

	// Take the newest tick. From here on, the game runs the next one.
	snapshot, alpha := r.pin()
	m.pinned(snapshot, r.game.Took())
	capture = capture || errors.Is(r.game.Pinned(), scene.ErrQuit)
	r.screenshots.request(r.ring)
	r.passes.Measurements = r.measurements.request(r.passes.Measurements[:0], slot.Frame, m.current.Tick)
	quality := r.takeSettings()
	if !r.config.Serial {
		r.game.Step()
	}

	// Upload, interpolate, pose, cull and order.
	if err := r.cull(slot, snapshot, alpha, mode, quality); err != nil {
		return nil, nil, err
	}
	list := r.extractor.Order(false)
	if err := r.serveLoads(slot, mode, quality); err != nil {
		return nil, nil, err
	}
	m.lap(&m.current.Extract, "extract")

	// Declare the passes, derive what lies between them, and record their secondaries.
	if err := r.compile(slot, list, mode, quality); err != nil {
		return nil, nil, err
	}
	recorded, err := r.recorder.Record(slot, list, cmdbuf.Options{Mode: mode, Wait: r.waits(), Discard: r.config.RecordOnly})
	if err != nil {
		return nil, nil, err
	}
	if recorded.Incomplete {
		r.passes.ForgetShadows()
	}
	m.lap(&m.current.Record, "record")

	// Submit once, and present.
	if r.config.BeforeSubmit != nil {
		r.config.BeforeSubmit()
	}
	m.slot.submitted = clock.Now()
	var picture *frames.Capture
	if capture {
		picture = r.ring.Capture()
	}
	if err := r.ring.Submit(); err != nil {
		return nil, nil, err
	}
	m.lap(&m.current.Submit, "submit")
	m.current.Mode, m.current.Scale = mode, quality.Scale
	r.count(list, recorded, counts)
	return slot, picture, nil
}

// await does all of a frame's waiting, once, so that what the frame then samples is as new as can be.
func (r *Renderer) await() error {
	if r.slot != nil {
		return nil
	}
	r.ring.SetPresentMode(PresentMode(r.presentMode.Load()))
	slot, err := r.ring.Begin()
	if err == nil {
		_, _, err = r.ring.Acquire()
	}
	if err == nil {
		r.slot = slot
	}
	return err
}

// pin outlasts a panic in a function that the main thread runs while it waits, so that the frame is whole.
func (r *Renderer) pin() (snapshot state.Snapshot, alpha float32) {
	for {
		err := job.Catch(func() error {
			snapshot, alpha = r.game.Pin()
			return nil
		})
		if err == nil {
			return snapshot, alpha
		}
		r.interruption = cmp.Or(r.interruption, err)
	}
}

// cull is all that needs the snapshot, which it releases.
func (r *Renderer) cull(slot *frames.Slot, snapshot state.Snapshot, alpha float32, mode Mode, quality Quality) error {
	defer r.world.Release()
	if err := r.upload(&r.follower, slot, snapshot.Assets(), quality, r.waits()); err != nil {
		return err
	}
	input := r.input(&r.follower, slot, snapshot, mode, quality)
	input.Alpha, input.Memory = alpha, r.memory(slot.Index)
	return r.extractor.Cull(input)
}

// input lacks only Alpha and Memory.
func (r *Renderer) input(f *follower, slot *frames.Slot, snapshot state.Snapshot, mode Mode, quality Quality) extract.Input {
	return extract.Input{
		Snapshot: snapshot, Assets: &f.store.Assets, Slot: slot.Index,
		Screen: slot.Size, MaxSize: r.device.Info().MaxImageSize, ShadowSize: r.passes.ShadowSize, MaxPointSize: r.device.Info().MaxPointSize,
		Scale: quality.Scale, DetailError: quality.LOD, Smallest: quality.Smallest, Coarse: mode == GPU, NoOccluders: quality.Without&DepthPass != 0,
	}
}

func (r *Renderer) compile(slot *frames.Slot, list *drawlist.Frame, mode Mode, quality Quality) error {
	if mode >= Indirect {
		if err := r.commands.Write(list, r.store.Meshes, slot.Index, r.buffers.Slot(slot.Index)); err != nil {
			return err
		}
	}
	r.passes.NoOcclusion, r.passes.NoKeptShadows = quality.Without&Occlusion != 0, quality.Without&KeptShadows != 0
	r.passes.Hurried = !r.waits()
	if list.DropsMaps {
		r.warnOfDroppedMaps()
	}
	shown, rest, err := r.ring.Acquire()
	if err != nil {
		return err
	}
	var screen graph.Image
	if shown != nil {
		screen = r.graph.ImportBlank(shown, rest)
	}
	if err := r.prepare(list); err != nil {
		return err
	}
	if err := r.passes.Declare(list, slot.Index, screen); err != nil {
		return err
	}
	return r.graph.Compile()
}

// waits reports whether this frame waits for all its assets and pipelines. A scene's first one always does.
func (r *Renderer) waits() bool { return !r.config.Realtime || !r.warm }

// draw is frame, and what follows one. It reports whether the frame reached the screen.
func (r *Renderer) draw(capture bool) (_ *frames.Capture, shown bool, err error) {
	// A frame that stops half way, even by a panic, leaves buffers that no later one can trust.
	r.failure = errHalfDrawn
	slot, picture, err := r.frame(capture)
	if err == nil && r.config.Serial {
		start := clock.Now()
		err = r.ring.Wait(slot.Frame)
		r.meter.current.FenceWait += clock.Since(start)
		r.game.Step()
	}
	r.failure = err
	if errors.Is(err, frames.ErrNoArea) {
		r.failure = nil
	}
	err = cmp.Or(r.interruption, err)
	r.interruption = nil
	if err != nil {
		return nil, false, err
	}
	r.warm = true
	r.takeRefusals()
	r.game.StartClock()
	r.screenshots.deliver(false)
	r.measurements.deliver(r.ring.Finished())
	if r.store.ShaderDropped {
		r.store.ShaderDropped = !r.pipelines.Sweep(r.usesShader, r.retire)
	}
	r.meter.end()
	return picture, slot.Drawn, nil
}
