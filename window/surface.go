package window

import (
	"errors"
	"os"
	"runtime"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft/weft/scene"
)

// A minimised window looks this often, in seconds, for a reason to end.
const idlePoll = 0.05

// surface is the window as its renderer sees it.
type surface struct{ w *Window }

func (s surface) InstanceExtensions() []string { return s.w.handle.GetRequiredInstanceExtensions() }

func (s surface) CreateSurface(instance unsafe.Pointer) (handle uint64, err error) {
	err = guard(func() error {
		address, err := s.w.handle.CreateWindowSurface((*byte)(instance), nil)
		if err == nil {
			// The binding returns the address of its own variable, so it is read before anything else can run.
			handle = **(**uint64)(unsafe.Pointer(&address))
		}
		return err
	})
	return handle, err
}

// FramebufferSize is as the callbacks last reported it. Asking the binding would allocate, and wait for the display.
func (s surface) FramebufferSize() (width, height int) {
	if s.w.minimised {
		return 0, 0
	}
	return s.w.pixels.X, s.w.pixels.Y
}

func (s surface) Poll(idle bool) error {
	if err := onMainThread("Run"); err != nil {
		return err
	}
	return guard(func() error {
		if s.w.apply(); idle {
			glfw.WaitEventsTimeout(idlePoll)
		} else {
			glfw.PollEvents()
		}
		if s.w.shifted {
			s.w.placeCursor()
		}
		if s.w.handle.ShouldClose() {
			s.w.handle.SetShouldClose(false)
			return scene.ErrQuit
		}
		return nil
	})
}

func missingDisplay() error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" {
		return nil
	}
	return errors.New("neither DISPLAY nor WAYLAND_DISPLAY is set")
}
