// Package headless runs the draw-call benchmark's cases on a real renderer, with no window.
package headless

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strconv"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/scenes"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// Settings are what a benchmark holds fixed. Zero values are defaults.
type Settings struct {
	Device         string
	Size           image.Point // Default: 1280x720, or 64x64 if nothing is drawn on it.
	FramesInFlight int
	RecordOnly     *bool // Default: true on a software device.
}

// Resolve returns the renderer's configuration, and the device that it picks.
func (s Settings) Resolve() (render.Config, render.Device, error) {
	config := render.Config{Device: s.Device, FramesInFlight: cmp.Or(s.FramesInFlight, 2), MSAA: 1}
	devices, err := render.Devices(config)
	if err != nil {
		return config, render.Device{}, err
	}
	device := devices[slices.IndexFunc(devices, func(d render.Device) bool { return d.Picked })]
	config.RecordOnly = device.Software
	if s.RecordOnly != nil {
		config.RecordOnly = *s.RecordOnly
	}
	size := image.Pt(1280, 720)
	if config.RecordOnly {
		size = image.Pt(64, 64) // A software device would still clear it, on the cores that are being measured.
	}
	config.Size = cmp.Or(s.Size, size)
	return config, device, config.Check()
}

// Check returns the error that Sweep would give for a plan that suits no device.
func Check(plan draws.Plan) error {
	if err := plan.Check(); err != nil {
		return err
	}
	for _, name := range plan.Scenes {
		if err := scenes.Check(name); err != nil {
			return err
		}
	}
	for _, name := range plan.Modes {
		if err := new(render.Mode).UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	for _, objects := range plan.Objects {
		if objects > scene.MaxObjects {
			return fmt.Errorf("a scene holds at most %d objects, not %d", scene.MaxObjects, objects)
		}
	}
	return nil
}

// Sweep measures a plan, and fills in what the report says of the device.
func Sweep(ctx context.Context, plan draws.Plan, settings Settings) (*draws.Report, error) {
	if err := Check(plan); err != nil {
		return nil, err
	}
	config, device, err := settings.Resolve()
	if err != nil {
		return nil, err
	}
	plan.RecordOnly = config.RecordOnly
	plan.Environment.Device, plan.Environment.Driver, plan.Environment.Software = device.Name, device.Driver, device.Software
	plan.Options = map[string]string{
		"size":             fmt.Sprintf("%dx%d", config.Size.X, config.Size.Y),
		"frames in flight": strconv.Itoa(config.FramesInFlight),
	}
	return draws.Sweep(ctx, plan, func(ctx context.Context, c draws.Case, warmup, frames int) (draws.Run, error) {
		return measure(ctx, config, c, warmup, frames)
	})
}

func measure(ctx context.Context, config render.Config, c draws.Case, warmup, frames int) (_ draws.Run, err error) {
	if err := config.Mode.UnmarshalText([]byte(c.Mode)); err != nil {
		return draws.Run{}, err
	}
	s, err := scenes.New(c.Scene, c.Objects, c.StateEvery)
	if err != nil {
		return draws.Run{}, err
	}
	m := meter{warmup: warmup, realtime: s.Realtime, run: draws.Run{Samples: make([]draws.Sample, 0, frames)}}
	config.Workers, config.Realtime, config.OnFrame = c.Workers, s.Realtime, m.add
	r, err := render.New(config)
	if err != nil {
		return draws.Run{}, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	if err := r.Run(ctx, s.Scene, s.Tick); err != nil {
		return draws.Run{}, err
	}
	runtime.GC()
	runtime.ReadMemStats(&m.memory)
	runtime.KeepAlive(s)
	m.run.HeapBytes = m.memory.HeapAlloc
	return m.run, nil
}

// meter collects a run's frames without allocating.
type meter struct {
	warmup   int // Frames of it that are left.
	realtime bool
	counting bool // memory has the count of allocations to start from.
	started  bool
	memory   runtime.MemStats
	run      draws.Run
}

// warmUp discards a frame, and decides whether the next is measured.
func (m *meter) warmUp(s *render.Stats) {
	if m.realtime && (s.UploadsPending > 0 || s.PipelinesPending) {
		return // Such frames leave out what has not arrived.
	}
	m.warmup--
	switch {
	case m.warmup > 0 || s.Tick <= 1: // In real time, many frames may pass before there are two ticks to fall between.
	case !m.counting:
		runtime.ReadMemStats(&m.memory) // It stops the world, so the frame that follows is not measured either.
		m.counting = true
	default:
		m.started = true
	}
}

func (m *meter) add(s *render.Stats) error {
	if !m.started {
		m.warmUp(s)
		return nil
	}
	sample := draws.Sample{
		Frame: s.Frame, Game: s.Game, Extract: s.Extract, Record: s.Record, Submit: s.Submit, FenceWait: s.FenceWait, GPU: s.GPU,
		Serial: s.Serial, Objects: s.Objects, Visible: s.Visible, DrawCalls: s.DrawCalls,
	}
	for _, busy := range s.Busy {
		sample.Shared += busy
	}
	m.run.Samples = append(m.run.Samples, sample)
	if len(m.run.Samples) < cap(m.run.Samples) {
		return nil
	}
	before := m.memory.Mallocs
	runtime.ReadMemStats(&m.memory)
	m.run.AllocsPerFrame = float64(m.memory.Mallocs-before) / float64(len(m.run.Samples)+1) // The count began a frame early.
	m.run.DeviceBytes = uint64(s.DeviceMemory)
	return scene.ErrQuit
}
