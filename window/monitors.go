package window

import (
	"image"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Monitor describes a screen. It is a plain value.
type Monitor struct {
	Name        string
	Size        image.Point // That a window has when it fills the screen: in pixels, but on macOS in the desktop's units.
	RefreshRate int         // In hertz, or 0 if the system doesn't say.
	Scale       float32     // As Input.Scale.
}

// monitors is GLFW's list as the main thread last saw it.
var monitors atomic.Pointer[[]Monitor]

// Monitors lists those that are connected, with the primary one first.
func (w *Window) Monitors() []Monitor { return slices.Clone(*monitors.Load()) }

// SetMonitor moves the window to the middle of one of the Monitors, or has it fill that one. An index that is not in
// the list, as when a saved setting names a monitor that has gone, stands for the primary one. Wayland lets a program
// move a window only while it fills a monitor.
func (w *Window) SetMonitor(index int) {
	w.want(func() { w.wanted.monitor, w.requests.monitor = index, true })
}

// watchMonitors follows GLFW's start.
func watchMonitors() {
	listMonitors()
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { listMonitors() })
}

func listMonitors() {
	var list []Monitor
	for _, handle := range glfw.GetMonitors() {
		monitor := Monitor{Name: handle.GetName()}
		monitor.Scale, _ = handle.GetContentScale()
		if mode := handle.GetVideoMode(); mode != nil {
			monitor.Size, monitor.RefreshRate = image.Pt(mode.Width, mode.Height), mode.RefreshRate
		}
		list = append(list, monitor)
	}
	monitors.Store(&list)
}

// findMonitor returns nil if there is none at all.
func findMonitor(index int) *glfw.Monitor {
	if all := glfw.GetMonitors(); index > 0 && index < len(all) {
		return all[index]
	}
	return glfw.GetPrimaryMonitor()
}

// place has the window fill its monitor or not, as it should. A size that is not zero is a new one.
func (w *Window) place(size image.Point, moves bool) {
	h, monitor := w.handle, findMonitor(w.shown.monitor)
	if !w.filling {
		w.windowed = image.Rectangle{Max: image.Pt(h.GetSize())}
		if !onWayland {
			w.windowed = w.windowed.Add(image.Pt(h.GetPos()))
		}
	}
	if size != (image.Point{}) {
		w.windowed.Max = w.windowed.Min.Add(w.toScreenUnits(size))
	}
	if moves && monitor != nil {
		x, y, width, height := monitor.GetWorkarea()
		corner := image.Pt(x+max(width-w.windowed.Dx(), 0)/2, y+max(height-w.windowed.Dy(), 0)/2)
		w.windowed = w.windowed.Add(corner.Sub(w.windowed.Min))
	}
	var mode *glfw.VidMode
	if w.shown.fullscreen && monitor != nil {
		mode = monitor.GetVideoMode()
	}
	switch area := w.windowed; {
	case mode != nil:
		h.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	case w.filling || moves && !onWayland:
		h.SetMonitor(nil, area.Min.X, area.Min.Y, area.Dx(), area.Dy(), glfw.DontCare)
	case size != image.Point{}:
		if h.GetAttrib(glfw.Maximized) == glfw.True {
			h.Restore()
		}
		h.SetSize(area.Dx(), area.Dy())
	}
	w.filling = mode != nil
}

// toScreenUnits converts from the desktop's units to GLFW's, which are pixels on X11 and Windows.
func (w *Window) toScreenUnits(size image.Point) image.Point {
	if onWayland || runtime.GOOS == "darwin" {
		return size
	}
	x, y := w.handle.GetContentScale()
	return image.Pt(max(int(float32(size.X)*x), 1), max(int(float32(size.Y)*y), 1))
}
