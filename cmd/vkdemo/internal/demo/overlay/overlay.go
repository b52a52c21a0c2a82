// Package overlay shows a renderer's statistics over any demo, and gives every window the same keys.
package overlay

import (
	"context"
	"image"
	"log/slog"
	"slices"
	"strconv"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// Renderer is what the overlay asks of a render.Renderer.
type Renderer interface {
	SetWorkers(workers int)
	SetMode(mode render.Mode) error
	Screenshot(ctx context.Context) *job.Future[*image.RGBA]
}

// Config says what an overlay controls.
type Config struct {
	Renderer Renderer
	Window   demo.Window
	Logger   *slog.Logger
	Keys     []demo.Key // The demo's own.
	Folder   string     // For screenshots. Default: the working one.
}

const noticeSeconds = 4

var ownKeys = []demo.Key{
	{Name: "[ ]", Does: "fewer or more workers"},
	{Name: "M", Does: "next draw mode"},
	{Name: "O", Does: "hide or show the statistics"},
	{Name: "P, F12", Does: "save a screenshot"},
	{Name: "F11", Does: "fullscreen"},
	{Name: "H, F1", Does: "hide or show this list"},
	{Name: "Esc", Does: "quit"},
}

// Overlay belongs to the game goroutine, but for Record.
type Overlay struct {
	config  Config
	history history
	shown   reading
	saver   saver

	// What the keys last asked for, since the statistics lag behind. Zero until then.
	workers int
	mode    render.Mode

	hidden, listsKeys, fullscreen bool
	notice                        string
	noticeEnds                    float64 // In game time.
}

// New returns an overlay that shows the statistics. Close it after the last tick.
func New(config Config) *Overlay {
	config.Keys = slices.Concat(config.Keys, ownKeys)
	o := &Overlay{config: config}
	o.saver.start(config.Folder, config.Logger)
	return o
}

// Record takes a frame's statistics. Any goroutine may call it.
func (o *Overlay) Record(stats *render.Stats) { o.history.add(stats) }

// Close waits until the screenshots that have been drawn are saved.
func (o *Overlay) Close() { o.saver.close() }

// Tick obeys the keys and draws, so call it after the demo's own. It allocates only when a key is pressed.
func (o *Overlay) Tick(t *scene.Tick) error {
	o.history.read(&o.shown)
	for _, e := range t.Input.Events {
		if e.Kind == scene.KeyPressed && e.Key == scene.KeyEscape {
			return scene.ErrQuit
		} else if e.Kind == scene.KeyPressed {
			o.press(t, e.Key)
		}
	}
	select {
	case news := <-o.saver.news:
		o.say(t, news)
	default:
	}
	p := newPainter(t.Scene, t.Input.Size)
	if !o.hidden && o.shown.mean.Frame > 0 {
		p.statistics(&o.shown)
	}
	if o.listsKeys {
		p.keys(o.config.Keys)
	}
	if t.Time < o.noticeEnds {
		p.notice(o.notice)
	}
	return nil
}

func (o *Overlay) press(t *scene.Tick, key scene.Key) {
	switch key {
	case '[':
		o.addWorkers(t, -1)
	case ']':
		o.addWorkers(t, 1)
	case 'M':
		o.nextMode(t)
	case 'O':
		o.hidden = !o.hidden
	case 'H', scene.KeyF1:
		o.listsKeys = !o.listsKeys
	case 'P', scene.KeyF12:
		o.noticeEnds = 0 // The news of one screenshot doesn't belong in the next.
		o.saver.save(o.config.Renderer)
	case scene.KeyF11:
		o.fullscreen = !o.fullscreen
		o.config.Window.SetFullscreen(o.fullscreen)
	}
}

func (o *Overlay) say(t *scene.Tick, text string) {
	o.notice, o.noticeEnds = text, t.Time+noticeSeconds
}

func (o *Overlay) addWorkers(t *scene.Tick, more int) {
	most := len(o.shown.mean.Busy)
	if most == 0 {
		return // No frame has said how many there are.
	}
	if o.workers == 0 {
		o.workers = o.shown.mean.Workers
	}
	o.workers = min(max(o.workers+more, 1), most)
	o.config.Renderer.SetWorkers(o.workers)
	o.say(t, "workers: "+strconv.Itoa(o.workers)+" of "+strconv.Itoa(most))
}

// nextMode skips the modes that the device lacks.
func (o *Overlay) nextMode(t *scene.Tick) {
	if o.mode == render.Auto {
		o.mode = o.shown.mean.Mode
	}
	for range render.GPU {
		o.mode = o.mode%render.GPU + 1 // Round the modes, leaving out Auto.
		if o.config.Renderer.SetMode(o.mode) == nil {
			o.say(t, "mode: "+o.mode.String())
			return
		}
	}
}
