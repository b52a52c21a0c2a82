package overlay_test

import (
	"context"
	"errors"
	"image"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/overlay"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// fake is a window, and a renderer that lacks the indirect mode.
type fake struct {
	demo.Window
	workers    []int
	modes      []render.Mode
	fullscreen []bool
	stalled    bool // It draws no more frames.
}

func (f *fake) SetWorkers(n int)      { f.workers = append(f.workers, n) }
func (f *fake) SetFullscreen(on bool) { f.fullscreen = append(f.fullscreen, on) }

func (f *fake) SetMode(mode render.Mode) error {
	if mode >= render.Indirect {
		return errors.ErrUnsupported
	}
	f.modes = append(f.modes, mode)
	return nil
}

func (f *fake) Screenshot(ctx context.Context) *job.Future[*image.RGBA] {
	future, settle := job.NewPromise[*image.RGBA](ctx)
	if !f.stalled {
		settle(image.NewRGBA(image.Rect(0, 0, 3, 2)), nil)
	}
	return future
}

func madeUp(frame, workers int) *render.Stats {
	const unit = 100 * time.Microsecond
	s := &render.Stats{
		Mode: render.Instanced, Frame: time.Duration(100+frame%16*4+frame%50/49*300) * unit,
		FenceWait: 52 * unit, TickWait: 3 * unit, Extract: 31 * unit, Record: 44 * unit, Submit: 6 * unit, Game: 20 * unit, GPU: 97 * unit,
		Workers: workers - 1, Objects: 1_000_000, Visible: 123_456, DrawCalls: 789, Passes: 5, Secondaries: 24, DeviceMemory: 300 << 20,
	}
	for i := range workers {
		s.Busy = append(s.Busy, time.Duration(72-i*9%40)*unit)
	}
	return s
}

func start(t *testing.T, config overlay.Config, workers int) (*overlay.Overlay, *fake) {
	f := new(fake)
	config.Renderer, config.Window, config.Keys = f, f, []demo.Key{{Name: "drag", Does: "orbit"}}
	if config.Logger == nil {
		config.Logger = slog.New(slog.DiscardHandler)
	}
	o := overlay.New(config)
	t.Cleanup(o.Close)
	for frame := range 200 {
		o.Record(madeUp(frame, workers))
	}
	return o, f
}

func presses(keys ...scene.Key) (events []scene.Event) {
	for _, key := range keys {
		events = append(events, scene.Event{Kind: scene.KeyPressed, Key: key}, scene.Event{Kind: scene.KeyReleased, Key: key})
	}
	return events
}

func press(o *overlay.Overlay, keys ...scene.Key) error {
	tick := &scene.Tick{Scene: scene.New()}
	tick.Input.Advance(presses(keys...)...)
	return o.Tick(tick)
}

func TestLook(t *testing.T) {
	r := rendertest.New(t, render.Config{Size: image.Pt(480, 360), MSAA: 1})
	s := scene.New()
	s.SetViews(scene.View{NoSky: true, Background: mgl32.Vec4{1, 1, 1, 1}})
	blank := r.Step(s, nil, 1)

	o, _ := start(t, overlay.Config{}, 4)
	r.Send(presses('H', 'M')...)
	rendertest.Golden(t, "overlay", r.Step(s, func(t *scene.Tick) error {
		overlay.Caption(t, "a caption\nof two lines")
		return o.Tick(t)
	}, 1))

	o, _ = start(t, overlay.Config{}, 32)
	rendertest.Golden(t, "many-workers", r.Step(s, o.Tick, 1))
	r.Send(presses('O')...)
	rendertest.Identical(t, r.Step(s, o.Tick, 1), blank)
}

func TestCaptionWraps(t *testing.T) {
	r := rendertest.New(t, render.Config{Size: image.Pt(84, 96), MSAA: 1}) // Ten characters to a row.
	show := func(text string) image.Image {
		return r.Step(scene.New(), func(t *scene.Tick) error {
			overlay.Caption(t, text)
			return nil
		}, 1)
	}
	rendertest.Identical(t, show("cannot load a/very/long/path"), show("cannot\nload\na/very/lon\ng/path"))
}

func TestKeys(t *testing.T) {
	o, f := start(t, overlay.Config{}, 4)
	if err := press(o, ']', ']', '[', '[', '[', '[', 'M', 'M', 'M', scene.KeyF11, scene.KeyF11); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(f.workers, []int{4, 4, 3, 2, 1, 1}) || !slices.Equal(f.fullscreen, []bool{true, false}) ||
		!slices.Equal(f.modes, []render.Mode{render.Naive, render.Direct, render.Instanced}) {
		t.Errorf("the keys asked for %+v", *f)
	}
	if err := press(o, scene.KeyEscape); !errors.Is(err, scene.ErrQuit) {
		t.Errorf("Esc gave %v", err)
	}
}

func TestScreenshotsOverwriteNothing(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "weft-002.png"), []byte("kept"), 0o666); err != nil {
		t.Fatal(err)
	}
	o, f := start(t, overlay.Config{Folder: folder}, 2)
	err := press(o, 'P', scene.KeyF12)
	f.stalled = true
	if err := errors.Join(err, press(o, 'P')); err != nil {
		t.Fatal(err)
	}
	o.Close()
	if entries, _ := os.ReadDir(folder); len(entries) != 3 {
		t.Errorf("the folder holds %v", entries)
	}
	for _, name := range []string{"weft-001.png", "weft-002.png", "weft-003.png"} {
		data, _ := os.ReadFile(filepath.Join(folder, name))
		if _, err := png.Decode(strings.NewReader(string(data))); (err == nil) == (name == "weft-002.png") {
			t.Errorf("%s holds %q", name, data)
		}
	}
}

func TestFailedScreenshotIsReported(t *testing.T) {
	var log strings.Builder
	o, _ := start(t, overlay.Config{Folder: filepath.Join(t.TempDir(), "absent"), Logger: slog.New(slog.NewTextHandler(&log, nil))}, 2)
	err := press(o, 'P')
	o.Close()
	if err != nil || !strings.Contains(log.String(), "not saved") {
		t.Errorf("error %v, log %q", err, log.String())
	}
}

func TestNoAllocation(t *testing.T) {
	o, _ := start(t, overlay.Config{}, 4)
	stats, s := madeUp(0, 4), scene.New()
	tick := &scene.Tick{Scene: s}
	tick.Input.Advance(append(presses('H', 'M'), scene.Event{Kind: scene.Resized, Vector: mgl32.Vec2{1280, 720}})...)
	// With no loop to clear them the quads pile up, but their list grows far less than once a run.
	allocations := testing.AllocsPerRun(200, func() {
		o.Record(stats)
		overlay.Caption(tick, "a caption that is longer than a conversion's buffer")
		if err := o.Tick(tick); err != nil {
			t.Fatal(err)
		}
		tick.Input.Advance()
	})
	if allocations != 0 {
		t.Errorf("%g allocations a tick", allocations)
	}
}

func TestNoPanelCoversAnAside(t *testing.T) {
	r := rendertest.New(t, render.Config{Size: image.Pt(640, 480), MSAA: 1})
	s := scene.New()
	s.SetViews(scene.View{NoSky: true, Background: mgl32.Vec4{1, 1, 1, 1}})
	aside := r.Step(s, func(t *scene.Tick) error {
		overlay.Aside(t, strings.Repeat("a line about as long as any\n", 20))
		return nil
	}, 1)
	o, _ := start(t, overlay.Config{}, 4)
	r.Send(presses('H', 'M')...)
	panels := r.Step(s, o.Tick, 1)
	blank := aside.RGBAAt(0, 0)
	for y := range aside.Rect.Dy() {
		for x := range aside.Rect.Dx() {
			if aside.RGBAAt(x, y) != blank && panels.RGBAAt(x, y) != blank {
				t.Fatalf("they overlap at %d, %d", x, y)
			}
		}
	}
}
