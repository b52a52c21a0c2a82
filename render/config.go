package render

import (
	"cmp"
	"fmt"
	"image"
	"log/slog"
	"runtime"
	"time"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/job"
	"github.com/weft/weft/vk"
)

// Config describes a Renderer. The zero value draws 1280x720 on the best device, one frame for each tick.
// It is a plain value, which New copies.
type Config struct {
	// Size is in pixels. A Surface gives its own.
	Size image.Point
	// Device is an index from [Devices], or part of a name.
	Device string
	// Validate turns on core, synchronization and thread-safety validation. See [Renderer.Findings].
	Validate bool

	// Workers is how many goroutines extract and record, the one that calls Run included. Default: one for each core.
	Workers int
	// FramesInFlight is how far the CPU may run ahead of the GPU: 1 to 3. Default: 2.
	FramesInFlight int
	// Mode is how objects become draw calls. Default: Auto.
	Mode Mode

	// MSAA is the samples for each pixel: 1, 2, 4 or 8. Default: 4. A device that lacks it takes the next lower.
	MSAA int
	// Anisotropy is the most samples for a slanted texture, from 1 to 16. Default: 8, but 1 on a software device:
	// lavapipe 22.3's filter can take minutes over one triangle that is seen edge on.
	Anisotropy int
	// ShadowSize is each side of a shadow map, in texels. Default: 2048.
	ShadowSize int

	// Transparent gives offscreen pictures an alpha channel. It is less than 1 where views with NoSky have a Background
	// that is, and nothing opaque in front of it.
	Transparent bool

	Quality Quality

	// TickRate is in ticks a second of game time. Default: 60.
	TickRate float64
	// Realtime makes ticks follow the wall clock. Frames then come as they can, between ticks, and leave out what is
	// not on the GPU yet. Without it each frame shows exactly one tick, whole, and the same scene gives the same pixels.
	Realtime bool
	// UploadBudget is the bytes of meshes and textures that a realtime frame uploads. Default: 4 MiB.
	UploadBudget int
	// DispatchBudget is the time that Tick.Game has in each realtime tick, and Tick.Main in each frame. Default: 2 ms.
	DispatchBudget time.Duration

	// Serial finishes each frame on the GPU before the next tick starts, and RecordOnly records draws without running
	// them, which leaves the picture black. Both are for measuring. Serial does nothing with Realtime.
	Serial, RecordOnly bool

	// BeforeSubmit is called in each frame once it is recorded, on the goroutine that called Run.
	// Its time is part of the render stage, and of Stats.Submit.
	BeforeSubmit func()
	// OnFrame is called after each frame is submitted, on the goroutine that called Run. It must not keep stats.
	// An error ends Run, as a tick's does.
	OnFrame func(stats *Stats) error
	// Timeline, if set, gets a track for the game, the main thread, each worker and the GPU.
	Timeline *job.Timeline
	// Logger hears of the choice of device, of fallbacks and of validation findings.
	// With nil nothing is logged, whereas a gltf.Loader then uses slog.Default.
	Logger *slog.Logger
	// PipelineCache is a file that keeps compiled pipelines between runs. A stale or damaged one is ignored.
	PipelineCache string

	// Surface is a window to present to, which package window supplies. Without one, frames are drawn offscreen.
	Surface Surface
	// PresentMode matters only with a Surface. Default: FIFO.
	PresentMode PresentMode
	// MaxFrameRate is the most frames a second, from 1 to 100,000. It keeps a GPU cool where vsync is off. Default: no limit.
	MaxFrameRate float64
}

// Surface is a window. Its methods are called on the goroutine that calls New and Run.
//
// Some systems keep Poll from returning while a window is dragged. A Surface that has a method OnRefresh(draw func())
// is given a function for the length of each Run, and then nil. It may call that from inside Poll, to draw a frame.
type Surface interface {
	vk.Surface
	// Poll handles the window's events before each frame. With idle there is nothing to draw on, so it should
	// wait a little for one. An error ends Run, as a tick's does.
	Poll(idle bool) error
}

// Mode is how objects become draw calls. All give the same pixels.
type Mode = cmdbuf.Mode

// The modes.
const (
	Auto      = cmdbuf.Auto      // Indirect on a GPU that has it, and otherwise Instanced.
	Naive     = cmdbuf.Naive     // Direct, with a cgo call for each command. It is there to be compared with.
	Direct    = cmdbuf.Direct    // A draw call for each visible object.
	Instanced = cmdbuf.Instanced // A draw call for each run of objects that share a mesh and their textures.
	Indirect  = cmdbuf.Indirect  // A multi-draw for each run of those that share their textures.
	GPU       = cmdbuf.GPU       // Indirect, with culling in compute shaders, which also leave out what is hidden. Auto never takes it.
)

// PresentMode says when a finished picture reaches a window. One that the window lacks falls back.
type PresentMode = vk.PresentMode

// The present modes.
const (
	FIFO      = vk.FIFO      // At a refresh, in turn: vsync.
	Mailbox   = vk.Mailbox   // At a refresh, the newest only.
	Immediate = vk.Immediate // At once, with tearing.
	Relaxed   = vk.Relaxed   // As FIFO, but at once if late.
)

const maxFrameRate = 100_000

func defaultAnisotropy(device Device) int {
	if device.Software {
		return 1
	}
	return 8
}

func (c Config) withDefaults() Config {
	c.Size = cmp.Or(c.Size, image.Pt(1280, 720))
	c.Workers = cmp.Or(c.Workers, min(runtime.GOMAXPROCS(0), job.MaxWorkers))
	c.FramesInFlight = cmp.Or(c.FramesInFlight, 2)
	c.MSAA, c.ShadowSize = cmp.Or(c.MSAA, defaultMSAA), cmp.Or(c.ShadowSize, defaultShadowSize)
	c.TickRate, c.DispatchBudget = cmp.Or(c.TickRate, 60), cmp.Or(c.DispatchBudget, 2*time.Millisecond)
	c.Serial = c.Serial && !c.Realtime
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	return c
}

// Check returns the error that New would give for a setting that suits no device.
func (c Config) Check() error {
	c = c.withDefaults()
	for _, setting := range []struct {
		name             string
		value, low, high float64
	}{
		{"each side of the size", float64(min(c.Size.X, c.Size.Y)), 1, 1 << 16},
		{"each side of the size", float64(max(c.Size.X, c.Size.Y)), 1, 1 << 16},
		{"workers", float64(c.Workers), 1, job.MaxWorkers},
		{"frames in flight", float64(c.FramesInFlight), 1, frames.MaxInFlight},
		{"anisotropy", float64(cmp.Or(c.Anisotropy, 1)), 1, 16},
		{"the shadow size", float64(c.ShadowSize), 16, 1 << 14},
		{"the tick rate", c.TickRate, 0.01, 100_000},
		{"the most frames a second", cmp.Or(c.MaxFrameRate, 1), 1, maxFrameRate},
		{"the upload budget", float64(c.UploadBudget), 0, 1 << 30},
		{"the dispatch budget in seconds", c.DispatchBudget.Seconds(), 0, 3600},
	} {
		if !(setting.value >= setting.low && setting.value <= setting.high) {
			return fmt.Errorf("%s must be from %.9g to %.10g, not %.12g", setting.name, setting.low, setting.high, setting.value)
		}
	}
	if c.MSAA != 1 && c.MSAA != 2 && c.MSAA != 4 && c.MSAA != 8 {
		return fmt.Errorf("MSAA must be 1, 2, 4 or 8, not %d", c.MSAA)
	}
	if c.Mode > GPU {
		return fmt.Errorf("unknown %s", c.Mode)
	}
	return c.Quality.check()
}
