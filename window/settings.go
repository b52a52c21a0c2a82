package window

import (
	"fmt"
	"image"
	"image/draw"
	"reflect"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft/weft/scene"
)

type settings struct {
	title                     string
	fullscreen, captured, raw bool
	monitor                   int
}

// requests are done once, even if they repeat the one before: the user may have changed the same thing since.
type requests struct {
	size      image.Point
	icon      *image.NRGBA
	newIcon   bool
	clipboard *string
	paste     bool
	monitor   bool
}

const maxIconSide = 1024

// SetTitle changes the title.
func (w *Window) SetTitle(title string) { w.want(func() { w.wanted.title = cleanText(title) }) }

// cleanText returns what GLFW takes: UTF-8, with no zero to end it early.
func cleanText(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}

// SetFullscreen makes the window fill its monitor, in the mode that the desktop has, or returns it to its place.
// That is the primary monitor, unless SetMonitor or the config has chosen another.
func (w *Window) SetFullscreen(fullscreen bool) { w.want(func() { w.wanted.fullscreen = fullscreen }) }

// SetSize changes the size, in the desktop's units as the config's is. While the window fills a monitor, it is the
// size to return to. The desktop has the last word: Input.Size is what came of it.
func (w *Window) SetSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide {
		return fmt.Errorf("each side of a window's size must be from 1 to %d, not %dx%d", maxSide, size.X, size.Y)
	}
	w.want(func() { w.requests.size = size })
	return nil
}

// SetIcon copies a picture, of at most 1,024 pixels a side, for the title bar and the task bar. With nil the window
// has the desktop's default. macOS and Wayland ignore it, and take the icon from the application's own files.
func (w *Window) SetIcon(picture image.Image) error {
	if value := reflect.ValueOf(picture); value.Kind() == reflect.Pointer && value.IsNil() {
		return fmt.Errorf("the icon is a nil %T: pass a picture, or a plain nil for the desktop's default", picture)
	}
	var icon *image.NRGBA
	if picture != nil {
		size := picture.Bounds().Size()
		if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxIconSide {
			return fmt.Errorf("each side of an icon must be from 1 to %d pixels, not %dx%d", maxIconSide, size.X, size.Y)
		}
		icon = image.NewNRGBA(image.Rectangle{Max: size})
		draw.Draw(icon, icon.Rect, picture, picture.Bounds().Min, draw.Src)
	}
	w.want(func() { w.requests.icon, w.requests.newIcon = icon, true })
	return nil
}

// CaptureCursor hides the cursor and lets it move without limit, for looking around by Input.Motion, or frees it.
func (w *Window) CaptureCursor(captured bool) { w.want(func() { w.wanted.captured = captured }) }

// SetRawMotion makes a captured cursor's Input.Motion the mouse's own counts, without the desktop's acceleration
// where the system can leave that out. They come as scene.MouseMoved, and Input.Cursor stands still.
func (w *Window) SetRawMotion(raw bool) { w.want(func() { w.wanted.raw = raw }) }

// SetClipboard puts text on the clipboard.
func (w *Window) SetClipboard(text string) {
	text = cleanText(text)
	w.want(func() { w.requests.clipboard = &text })
}

// Paste sends the game the clipboard's text as scene.Pasted, if it has any, as the desktop's keys for pasting do.
func (w *Window) Paste() { w.want(func() { w.requests.paste = true }) }

func (w *Window) want(change func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
}

// apply makes the window what other goroutines have asked for.
func (w *Window) apply() {
	w.mutex.Lock()
	wanted, asked := w.wanted, w.requests
	w.requests = requests{}
	w.mutex.Unlock()
	shown := w.shown
	w.shown = wanted

	if wanted.title != shown.title {
		w.handle.SetTitle(wanted.title)
	}
	if wanted.captured != shown.captured || wanted.raw != shown.raw {
		w.setCursorMode()
	}
	if asked.size != (image.Point{}) || asked.monitor || wanted.fullscreen != shown.fullscreen {
		w.place(asked.size, asked.monitor)
	}
	if asked.newIcon && runtime.GOOS != "darwin" && !onWayland {
		w.showIcon(asked.icon)
	}
	if asked.clipboard != nil {
		w.handle.SetClipboardString(*asked.clipboard)
	}
	if asked.paste {
		w.paste()
	}
}

func (w *Window) setCursorMode() {
	if glfw.RawMouseMotionSupported() {
		raw := glfw.False
		if w.shown.raw {
			raw = glfw.True
		}
		w.handle.SetInputMode(glfw.RawMouseMotion, raw)
	}
	mode := glfw.CursorNormal
	if w.shown.captured {
		mode = glfw.CursorDisabled
	}
	w.handle.SetInputMode(glfw.CursorMode, mode)
	w.placeCursor() // A captured cursor has a place of its own.
}

func (w *Window) showIcon(icon *image.NRGBA) {
	if icon == nil {
		w.handle.SetIcon(nil)
	} else {
		w.handle.SetIcon([]image.Image{icon})
	}
}

func (w *Window) paste() {
	if text := glfw.GetClipboardString(); text != "" {
		w.renderer.Send(scene.Event{Kind: scene.Pasted, Text: text})
	}
}
