package window

import (
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// listen passes the window's events to the game.
func (w *Window) listen() {
	h, send := w.handle, w.renderer.Send
	held := map[scene.Key]int{} // Twins, such as the two Shift keys, are down while either is.
	press := func(key scene.Key, action glfw.Action) {
		if key != 0 && action == glfw.Press {
			if held[key]++; held[key] == 1 {
				send(scene.Event{Kind: scene.KeyPressed, Key: key})
			}
		} else if held[key] > 0 && action == glfw.Repeat {
			send(scene.Event{Kind: scene.KeyRepeated, Key: key})
		} else if held[key] > 0 && action == glfw.Release {
			if held[key]--; held[key] == 0 {
				send(scene.Event{Kind: scene.KeyReleased, Key: key})
			}
		}
	}
	h.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, modifiers glfw.ModifierKey) {
		press(translate(key), action)
		if action != glfw.Release && pastes(key, modifiers) {
			w.paste()
		}
	})
	h.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		if button <= glfw.MouseButton5 {
			press(scene.MouseLeft+scene.Key(button), action)
		}
	})
	h.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		if w.shown.captured && w.shown.raw {
			send(scene.Event{Kind: scene.MouseMoved, Vector: mgl32.Vec2{float32(x - w.cursor[0]), float32(y - w.cursor[1])}})
		} else {
			send(scene.Event{Kind: scene.CursorMoved, Vector: toPixels(x, y, w.units, w.pixels)})
		}
		w.cursor = [2]float64{x, y}
	})
	h.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		send(scene.Event{Kind: scene.Scrolled, Vector: mgl32.Vec2{float32(x), float32(y)}})
	})
	h.SetCharCallback(func(_ *glfw.Window, r rune) { send(scene.Event{Kind: scene.Typed, Text: string(r)}) })
	h.SetDropCallback(func(_ *glfw.Window, paths []string) {
		for _, path := range paths {
			send(scene.Event{Kind: scene.FileDropped, Text: path})
		}
	})
}

// watchSize keeps the window's two sizes, which differ on a dense screen.
func (w *Window) watchSize() {
	h := w.handle
	w.units, w.pixels = image.Pt(h.GetSize()), image.Pt(h.GetFramebufferSize())
	h.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.units, w.shifted = image.Pt(width, height), true })
	h.SetPosCallback(func(*glfw.Window, int, int) {
		w.shifted = true
		w.held.refresh()
	})
	h.SetRefreshCallback(func(*glfw.Window) { w.held.refresh() })
	h.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { w.pixels = image.Pt(width, height) })
}

// watchDesktop tells the game of the focus, of minimising and of the scale.
func (w *Window) watchDesktop() {
	h, send := w.handle, w.renderer.Send
	either := func(state bool, on, off scene.EventKind) {
		if state {
			send(scene.Event{Kind: on})
		} else {
			send(scene.Event{Kind: off})
		}
	}
	w.focused = true // A desktop gives a new window the focus a moment later, and a game should not start paused.
	h.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if focused != w.focused {
			w.focused = focused
			either(focused, scene.FocusGained, scene.FocusLost)
		}
	})
	h.SetIconifyCallback(func(_ *glfw.Window, minimised bool) {
		w.minimised = minimised
		either(minimised, scene.Minimized, scene.Restored)
	})
	rescale := func(_ *glfw.Window, scale, _ float32) {
		send(scene.Event{Kind: scene.Rescaled, Vector: mgl32.Vec2{scale}})
	}
	h.SetContentScaleCallback(rescale)
	if x, y := h.GetContentScale(); x != 1 {
		rescale(h, x, y)
	}
}

// pastes reports whether a key is the desktop's for pasting. That is the V of the layout, if it has Latin letters.
func pastes(key glfw.Key, modifiers glfw.ModifierKey) bool {
	command := glfw.ModControl
	if runtime.GOOS == "darwin" {
		command = glfw.ModSuper
	}
	if key == glfw.KeyInsert {
		return modifiers == glfw.ModShift
	}
	if modifiers&^glfw.ModShift != command || key <= glfw.KeySpace || key > glfw.KeyGraveAccent {
		return false
	}
	if name := glfw.GetKeyName(key, 0); len(name) == 1 {
		return name == "v" || name == "V"
	}
	return key == glfw.KeyV
}

// placeCursor tells the game where the cursor is, when that has changed with no motion to report.
func (w *Window) placeCursor() {
	x, y := w.handle.GetCursorPos()
	w.cursor = [2]float64{x, y}
	w.renderer.Send(scene.Event{Kind: scene.CursorPlaced, Vector: toPixels(x, y, w.units, w.pixels)})
	w.shifted = false
}

func toPixels(x, y float64, units, pixels image.Point) mgl32.Vec2 {
	return mgl32.Vec2{float32(x * float64(pixels.X) / float64(max(units.X, 1))), float32(y * float64(pixels.Y) / float64(max(units.Y, 1)))}
}

var namedKeys = map[glfw.Key]scene.Key{
	glfw.KeyEscape: scene.KeyEscape, glfw.KeyEnter: scene.KeyEnter, glfw.KeyTab: scene.KeyTab,
	glfw.KeyBackspace: scene.KeyBackspace, glfw.KeyInsert: scene.KeyInsert, glfw.KeyDelete: scene.KeyDelete,
	glfw.KeyRight: scene.KeyRight, glfw.KeyLeft: scene.KeyLeft, glfw.KeyDown: scene.KeyDown, glfw.KeyUp: scene.KeyUp,
	glfw.KeyPageUp: scene.KeyPageUp, glfw.KeyPageDown: scene.KeyPageDown, glfw.KeyHome: scene.KeyHome, glfw.KeyEnd: scene.KeyEnd,
	glfw.KeyLeftShift: scene.KeyShift, glfw.KeyRightShift: scene.KeyShift,
	glfw.KeyLeftControl: scene.KeyControl, glfw.KeyRightControl: scene.KeyControl,
	glfw.KeyLeftAlt: scene.KeyAlt, glfw.KeyRightAlt: scene.KeyAlt,
	glfw.KeyLeftSuper: scene.KeySuper, glfw.KeyRightSuper: scene.KeySuper,
	glfw.KeyKPDecimal: '.', glfw.KeyKPDivide: '/', glfw.KeyKPMultiply: '*', glfw.KeyKPSubtract: '-',
	glfw.KeyKPAdd: '=', glfw.KeyKPEqual: '=', glfw.KeyKPEnter: scene.KeyEnter,
}

// translate returns 0 for a key that scene has no name for.
func translate(key glfw.Key) scene.Key {
	switch {
	case key >= glfw.KeySpace && key <= glfw.KeyGraveAccent: // GLFW numbers these by their characters too.
		return scene.Key(key)
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return scene.KeyF1 + scene.Key(key-glfw.KeyF1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return '0' + scene.Key(key-glfw.KeyKP0)
	}
	return namedKeys[key]
}
