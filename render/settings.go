package render

import (
	"cmp"
	"fmt"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/passes"
)

const (
	defaultMSAA       = 4
	defaultShadowSize = 2048
)

// SetMSAA changes Config.MSAA. In real time, frames go on as they are until the pipelines that it needs are built.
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

// SetShadowSize changes Config.ShadowSize from the next frame on.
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
