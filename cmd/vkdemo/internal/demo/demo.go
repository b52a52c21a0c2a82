// Package demo is what vkdemo's scenes have in common. They are built on weft's public API alone.
package demo

import (
	"log/slog"
	"time"

	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// Demo is a scene and its game. While it runs, it belongs to the game goroutine.
type Demo struct {
	Scene *scene.Scene
	Tick  func(*scene.Tick) error
	// Keys says what the demo's own keys and buttons do, a line for each.
	Keys []Key
	// Close, if set, stops what the demo has started. It is called after the last tick, and before the renderer closes.
	Close func()
}

// Key is a line of the key list.
type Key struct{ Name, Does string }

// Host is where a demo runs, and what the command line has asked of it. While the demo runs, only its ticks
// may use Overrides. The other fields never change.
type Host struct {
	Renderer  *render.Renderer
	Window    Window // Nil without one.
	Logger    *slog.Logger
	Overrides Overrides
}

// Window is what a demo may ask of its window, from any goroutine.
type Window interface {
	SetTitle(title string)
	SetFullscreen(fullscreen bool)
	CaptureCursor(captured bool)
}

// Spin keeps a core busy, to stand in for work.
func Spin(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; {
	}
}
