package window

import (
	"cmp"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft/weft/internal/clock"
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
		s.w.apply()
		if idle {
			glfw.WaitEventsTimeout(idlePoll)
		} else {
			s.w.held.poll()
		}
		if s.w.shifted {
			s.w.placeCursor()
		}
		s.w.pads.poll(s.w.focused, clock.Now())
		if s.w.handle.ShouldClose() {
			s.w.handle.SetShouldClose(false)
			return cmp.Or(connectionError(), scene.ErrQuit)
		}
		return nil
	})
}

// OnRefresh is described at render.Surface.
func (s surface) OnRefresh(draw func()) { s.w.held.draw = draw }

// heldPoll keeps the picture moving while a poll is held up, as it is on Windows for as long as a window is dragged.
type heldPoll struct {
	draw  func()    // The renderer's, while it runs.
	since time.Time // When the poll that is under way began, or last drew.
}

// A poll that lasts this long is being held.
const longPoll = 10 * time.Millisecond

func (h *heldPoll) poll() {
	h.since = clock.Now()
	defer func() { h.since = time.Time{} }()
	glfw.PollEvents()
}

// refresh gives one frame for a burst of events, not one for each.
func (h *heldPoll) refresh() {
	if h.draw == nil || h.since.IsZero() || clock.Since(h.since) < longPoll {
		return
	}
	h.since = time.Time{} // The frame's own calls to the window may come back here.
	h.draw()
	h.since = clock.Now()
}
