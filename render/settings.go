package render

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/passes"
)

const (
	defaultMSAA       = 4
	defaultShadowSize = 2048
)

// SetMSAA changes Config.MSAA, and 0 is its default. In real time, frames go on as they are until the pipelines that it
// needs are built.
func (r *Renderer) SetMSAA(samples int) error {
	if err := (Config{MSAA: samples}).Check(); err != nil {
		return err
	}
	asked, using := cmp.Or(samples, defaultMSAA), 1
	for _, count := range r.device.Info().SampleCounts {
		if count <= asked {
			using = count
		}
	}
	if using != asked {
		r.config.Logger.Warn("the device lacks that MSAA", "asked", asked, "using", using)
	}
	r.samples.Store(int32(using))
	return nil
}

// SetShadowSize changes Config.ShadowSize from the next frame on. 0 is its default.
func (r *Renderer) SetShadowSize(size int) error {
	if err := (Config{ShadowSize: size}).Check(); err != nil {
		return err
	}
	r.shadowSize.Store(int32(min(cmp.Or(size, defaultShadowSize), r.device.Info().MaxImageSize)))
	return nil
}

// SetPresentMode changes Config.PresentMode from the next frame on: FIFO turns vsync on, and Immediate off.
func (r *Renderer) SetPresentMode(mode PresentMode) error {
	if mode != FIFO && mode != Mailbox && mode != Immediate && mode != Relaxed {
		return fmt.Errorf("the present mode must be FIFO, Mailbox, Immediate or Relaxed, not %d", mode)
	}
	r.presentMode.Store(int32(mode))
	return nil
}

// takeSettings comes between one tick's end and the next one's start, so in step a frame has its own tick's settings.
func (r *Renderer) takeSettings() Quality {
	r.passes.ShadowSize = int(r.shadowSize.Load())
	switch samples := int(r.samples.Load()); {
	case samples == r.passes.Samples:
		r.resampled = nil
	case r.waits():
		r.passes.Samples, r.resampled = samples, nil
	case r.resampled == nil || r.resampled.Samples != samples:
		r.resampled = r.planner()
	case r.pipelinesBuilt():
		r.passes.Samples, r.resampled = samples, nil
	}
	return r.frameQuality()
}

// planner returns passes that only ask for pipelines, with the MSAA that is wanted. They hold nothing on the GPU.
func (r *Renderer) planner() *passes.Passes {
	planner := &passes.Passes{Config: r.passes.Config}
	planner.Samples = int(r.samples.Load())
	return planner
}

func (r *Renderer) pipelinesBuilt() bool {
	built, asked := r.pipelines.Progress()
	return built == asked
}

// prepare starts to build the pipelines of the frame's objects, and those for an MSAA that is on its way.
func (r *Renderer) prepare(list *drawlist.Frame) error {
	list.NewKinds = list.NewKinds || !r.warm // A loaded scene has told them only to its planner.
	if r.resampled != nil {
		if err := r.resampled.Prepare(list); err != nil {
			return err
		}
	}
	return r.passes.Prepare(list)
}

// SetMode changes the mode from the next frame on. For one that the device lacks, the error wraps errors.ErrUnsupported.
func (r *Renderer) SetMode(mode Mode) error {
	mode, err := cmdbuf.Resolve(mode, r.device.Info())
	if err == nil {
		r.mode.Store(int32(mode))
	}
	return err
}

// SetWorkers changes how many workers extract and record, from the next frame on: at least 1, and at most Config.Workers.
func (r *Renderer) SetWorkers(workers int) {
	r.workers.Store(int32(min(max(workers, 1), r.config.Workers)))
}

// SetMaxFrameRate changes Config.MaxFrameRate from the next frame on. 0 is no limit.
func (r *Renderer) SetMaxFrameRate(rate float64) error {
	if err := (Config{MaxFrameRate: rate}).Check(); err != nil {
		return err
	}
	r.frameRate.Store(math.Float64bits(rate))
	return nil
}

// Resize changes the size of offscreen frames, from the next one on. A size that the device cannot draw ends Run.
func (r *Renderer) Resize(size image.Point) { r.size.Store(&size) }
