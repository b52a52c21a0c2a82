// Package render draws a scene with Vulkan: offscreen, or in a window that package window supplies.
//
// Three stages overlap. The game goroutine runs tick N+1 on the scene's back buffer while workers extract and record
// frame N from the front one, and the GPU draws frame N-1. Once warm, a frame allocates nothing.
package render

import (
	"cmp"
	"errors"
	"image"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/internal/game"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/indirect"
	"github.com/weft/weft/internal/gpu/passes"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/ticker"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
	"github.com/weft/weft/vk"
)

// Failures that errors.Is recognises. After a failure of the device, a Renderer can only be closed.
var (
	ErrNoDriver     = vk.ErrNoDriver
	ErrNoValidation = vk.ErrNoValidation
	ErrDeviceLost   = vk.ErrDeviceLost
	ErrOutOfMemory  = vk.ErrOutOfMemory
	ErrClosed       = errors.New("the renderer is closed")
)

// Renderer owns a device, a pool of workers and a game goroutine. A process may have several.
//
// One goroutine at a time may call Run or Render, and that one submits and presents. Any goroutine may call the
// other methods, but a tick, a job and OnFrame must not call Close.
type Renderer struct {
	config Config
	device *vk.Device
	pool   *job.Pool
	game   *ticker.Ticker
	// builder makes pipelines. In pool they would queue behind the game's background jobs, however long those take.
	builder *job.Pool

	mode, workers atomic.Int32
	frameRate     atomic.Uint64               // A float64.
	size          atomic.Pointer[image.Point] // What Resize has asked for.
	quality       atomic.Pointer[Quality]
	samples       atomic.Int32
	shadowSize    atomic.Int32
	presentMode   atomic.Int32
	closed        atomic.Bool
	loads         loads
	screenshots   screenshots
	measurements  measurements
	refusals      refusals
	meter         meter

	// The rest belongs to whoever holds running.
	running   sync.Mutex
	failure   error
	ring      *frames.Ring
	layouts   *pipelines.Layouts
	pipelines *pipelines.Cache
	buffers   *buffers.Scene
	graph     *graph.Graph
	passes    *passes.Passes
	resampled *passes.Passes // The planner for an MSAA that is on its way.
	group     *workers.Group
	recorder  *cmdbuf.Recorder
	commands  *indirect.Commands
	scaler    scaler
	limiter   clock.Limiter
	budget    budgetWatch
	slot      *frames.Slot // The next frame's, if that has been waited for.

	follower
	screen image.Point // The size that the game has been told.
	warm   bool        // A frame of this world has been drawn.

	interruption error // A panic that ends the run once this frame is whole.
}

// New opens a device. It draws nothing yet.
func New(config Config) (*Renderer, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	r := &Renderer{config: config.withDefaults()}
	r.quality.Store(&config.Quality)
	if err := r.open(); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Renderer) open() (err error) {
	c := &r.config
	if r.device, err = vk.Open(c.deviceConfig()); err != nil {
		return err
	}
	if err := r.SetMode(c.Mode); err != nil {
		return err
	}
	if err := errors.Join(r.SetMSAA(c.MSAA), r.SetShadowSize(c.ShadowSize)); err != nil {
		return err
	}
	r.presentMode.Store(int32(c.PresentMode))
	c.Anisotropy = cmp.Or(c.Anisotropy, defaultAnisotropy(r.device.Info()))
	if r.ring, err = frames.New(r.device, frames.Config{InFlight: c.FramesInFlight, Size: c.Size, PresentMode: c.PresentMode}); err != nil {
		return err
	}
	if r.layouts, err = pipelines.NewLayouts(r.device); err != nil {
		return err
	}
	if r.store, err = r.newStore(); err != nil {
		return err
	}
	r.buffers, r.graph = buffers.New(r.device, r.retire), graph.New(r.device, r.layouts, r.retire)
	pool := job.Config{Workers: c.Workers, Name: workers.Label(r)}
	if !c.Realtime {
		pool.Helpers = 1 // The game, between its ticks.
	}
	r.pool = job.NewPool(pool)
	r.game = ticker.Start(game.Config{
		Label: workers.Label(r), Pool: r.pool, Timeline: c.Timeline,
		TickRate: c.TickRate, Realtime: c.Realtime, Budget: c.DispatchBudget, Now: clock.Now,
	})
	r.group = workers.New(r.pool, c.Timeline)
	r.commands = indirect.New(r.group)
	r.meter.init(c.Timeline, c.Workers)
	r.builder = job.NewPool(job.Config{Workers: c.Workers, Name: workers.Label(r)})
	r.pipelines = pipelines.NewCache(r.device, r.builder)
	r.passes = &passes.Passes{Config: passes.Config{
		Device: r.device, Graph: r.graph, Layouts: r.layouts, Pipelines: r.pipelines, Store: r.store, Buffers: r.buffers, Commands: r.commands,
		Workers: r.group, Samples: int(r.samples.Load()), ShadowSize: int(r.shadowSize.Load()),
		Realtime: c.Realtime, Transparent: c.Transparent, RecordOnly: c.RecordOnly,
	}}
	r.recorder = r.newRecorder()
	r.budget = budgetWatch{read: r.device.VideoMemory, logger: c.Logger}
	r.SetWorkers(c.Workers)
	return r.SetMaxFrameRate(c.MaxFrameRate)
}

func (r *Renderer) retire(resource interface{ Destroy() }) { r.ring.Retire(resource) }

func (c *Config) deviceConfig() vk.Config {
	return vk.Config{Validate: c.Validate, Device: c.Device, Surface: c.Surface, Logger: c.Logger, PipelineCache: c.PipelineCache}
}

// Close ends a Run that is under way with ErrClosed, fails what is pending on the dispatchers and the pool, waits
// for the device, and frees everything. Its only error is a leak of GPU objects. It may be called again.
func (r *Renderer) Close() error {
	r.closed.Store(true)
	// The run's last tick may be waiting for a job that only closing the pool cancels,
	// while another job waits for a dispatcher that can close only after the run.
	var jobs sync.WaitGroup
	jobs.Go(r.pool.Close)
	r.running.Lock()
	defer r.running.Unlock()
	r.game.Close()
	r.screenshots.fail(ErrClosed)
	r.measurements.fail(ErrClosed)
	jobs.Wait()
	r.pipelines.Cancel()
	r.builder.Close()
	if r.ring != nil {
		_ = r.ring.Close() // Run has reported a lost device, and all is freed whether or not the wait works.
	}
	r.recorder.Destroy()
	r.passes.Destroy()
	r.graph.Destroy()
	r.buffers.Destroy()
	r.store.Destroy()
	r.loads.destroy()
	r.measurements.destroy()
	r.pipelines.Destroy()
	r.layouts.Destroy()
	r.world, r.extractor, r.levels = nil, nil, nil
	if r.device == nil {
		return nil
	}
	return r.device.Close()
}

// Device describes a Vulkan device.
type Device = vk.Info

// Devices lists the machine's devices, and marks the one that New would pick with the same config.
// If it would pick none, the list comes with New's error.
func Devices(config Config) ([]Device, error) { return vk.Devices(config.deviceConfig()) }

// Device describes the device in use.
func (r *Renderer) Device() Device { return r.device.Info() }

// Finding is an error or a warning from the validation layers.
type Finding = vk.Finding

// Findings returns what validation has found. It works after Close, which may add to them.
func (r *Renderer) Findings() []Finding { return r.device.Findings() }

// Send gives events to the next tick, as a window does.
func (r *Renderer) Send(events ...scene.Event) { r.game.Send(events...) }
