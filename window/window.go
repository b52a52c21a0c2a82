// Package window shows a scene in a desktop window, and gives its game the keyboard, the mouse and gamepads.
//
// Window systems want their calls on the process's first thread. Importing this package ties the main goroutine to
// it, so call Run, or Open and Close, from main.
package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/internal/mainthread"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// ErrNoDisplay reports that there is no window system to open a window on.
var ErrNoDisplay = errors.New("no display")

// Config describes a window. The zero value is 1280x720, with vsync. It is a plain value, which Open copies.
type Config struct {
	Title      string // Default: "weft".
	Fullscreen bool
	Monitor    int         // See Window.SetMonitor. Default: where the desktop puts it, or with Fullscreen the primary one.
	Icon       image.Image // See Window.SetIcon.
	// PadMappings are lines of SDL's gamecontrollerdb.txt, for gamepads that GLFW's own list lacks.
	PadMappings string
	// Render describes the window's renderer, which is always Realtime. Its Size is the window's,
	// in the desktop's units; on a dense screen, frames have more pixels than that.
	Render render.Config
}

// Window is a window with its renderer. Open, Run and Close belong to the main goroutine.
// Any goroutine may call the other methods, which take effect before the next frame.
type Window struct {
	handle   *glfw.Window
	renderer *render.Renderer
	windowed image.Rectangle // Where it was before it filled the screen.
	filling  bool
	shown    settings

	units, pixels image.Point
	minimised     bool
	focused       bool
	cursor        [2]float64 // GLFW's, which has no limit while it is captured.
	shifted       bool       // It has moved or changed size under the cursor.
	running       bool
	held          *heldPoll
	pads          *pads

	mutex    sync.Mutex
	wanted   settings
	requests requests
}

// maxSide stays within X11's 16-bit coordinates, even on a dense screen. Xlib would end the process.
const maxSide = 16000

// open counts the windows, so that the last one ends GLFW. Only the main thread uses it.
var open int

// Run opens a window, runs a scene in it until it is closed, and frees it. See render.Renderer.Run.
func Run(ctx context.Context, config Config, s *scene.Scene, tick func(*scene.Tick) error) (err error) {
	w, err := Open(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	return w.Run(ctx, s, tick)
}

// Open opens a window and its renderer.
func Open(config Config) (*Window, error) {
	if err := errors.Join(onMainThread("Open"), config.Render.Check()); err != nil {
		return nil, err
	}
	if size := config.Render.Size; max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("each side of a window's size must be at most %d, not %dx%d", maxSide, size.X, size.Y)
	}
	w := &Window{held: new(heldPoll), wanted: settings{title: cmp.Or(cleanText(config.Title), "weft"), fullscreen: config.Fullscreen}}
	w.wanted.monitor, w.requests.monitor = config.Monitor, config.Monitor != 0
	if config.Icon != nil {
		if err := w.SetIcon(config.Icon); err != nil {
			return nil, err
		}
	}
	if err := w.create(cmp.Or(config.Render.Size, image.Pt(1280, 720))); err != nil {
		return nil, err
	}
	if err := joysticks.addMappings(config.PadMappings); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	config.Render.Surface, config.Render.Realtime = surface{w}, true
	var err error
	if w.renderer, err = render.New(config.Render); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	w.listen()
	w.watchDesktop()
	w.pads = &pads{driver: &joysticks, send: w.renderer.Send}
	w.pads.poll(false, clock.Now()) // So that the first tick knows of them.
	return w, nil
}

func (w *Window) create(size image.Point) error {
	if open == 0 {
		if err := start(); err != nil {
			return err
		}
	}
	err := guard(func() (err error) {
		noDriver := fmt.Errorf("%w that can show a window here: install one for your GPU, or mesa-vulkan-drivers", render.ErrNoDriver)
		if !glfw.VulkanSupported() {
			return noDriver
		}
		// The binding keeps this call's error for the next one. CreateWindow returns it, where others would panic.
		presents := len(w.handle.GetRequiredInstanceExtensions()) > 0
		glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
		glfw.WindowHint(glfw.ScaleToMonitor, glfw.True) // X11 and Windows would otherwise take the size as pixels.
		w.handle, err = glfw.CreateWindow(size.X, size.Y, w.wanted.title, nil, nil)
		if !presents {
			return noDriver
		}
		return err
	})
	if err == nil && w.handle == nil {
		err = fmt.Errorf("the display refused a window of size %dx%d", size.X, size.Y)
	}
	if err != nil {
		if open == 0 {
			glfw.Terminate()
		}
		return err
	}
	open++
	w.shown.title = w.wanted.title
	w.watchSize()
	return nil
}

// start initialises GLFW, whose binding logs a missing display, returns nil, and panics at the next call.
func start() error {
	advice := "run this on a desktop, or draw without a window"
	if err := missingDisplay(); err != nil {
		return fmt.Errorf("%w: %w: %s", ErrNoDisplay, err, advice)
	}
	if err := guard(func() error {
		err := glfw.Init()
		glfw.DefaultWindowHints()
		if err == nil {
			watchMonitors()
			joysticks.watch()
		}
		return err
	}); err != nil {
		return fmt.Errorf("%w: the window system cannot be reached: %s", ErrNoDisplay, advice)
	}
	return nil
}

func missingDisplay() error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" {
		return nil
	}
	return errors.New("neither DISPLAY nor WAYLAND_DISPLAY is set")
}

// guard turns the binding's panics into errors.
func guard(call func() error) (err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *glfw.Error:
			err = fmt.Errorf("window system: %s", failure.Desc)
		default:
			panic(failure)
		}
	}()
	return call()
}

func onMainThread(method string) error {
	if mainthread.Is() {
		return nil
	}
	return fmt.Errorf("window.%s must be called from the main goroutine, as %s wants windows on the first thread", method, runtime.GOOS)
}

// Run runs a scene until the window is closed. See render.Renderer.Run.
func (w *Window) Run(ctx context.Context, s *scene.Scene, tick func(*scene.Tick) error) error {
	if err := onMainThread("Run"); err != nil {
		return err
	}
	if !w.running { // If it is, the renderer refuses.
		w.running = true
		defer func() { w.running = false }()
	}
	return w.renderer.Run(ctx, s, tick)
}

// Renderer returns the window's renderer, for its statistics, screenshots and settings.
func (w *Window) Renderer() *render.Renderer { return w.renderer }

// Close closes the renderer and the window. It may be called again.
func (w *Window) Close() (err error) {
	if err := onMainThread("Close"); err != nil || w.handle == nil {
		return err
	}
	if w.running {
		return errors.New("window.Close was called from inside Run: return scene.ErrQuit from the tick instead")
	}
	if w.renderer != nil {
		err = w.renderer.Close()
	}
	err = errors.Join(err, guard(func() error {
		w.handle.Destroy()
		return nil
	}))
	w.handle = nil
	if open--; open == 0 {
		glfw.Terminate()
	}
	return err
}
