package window

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

type fakePads struct {
	count  int
	states [glfw.JoystickLast + 1]*glfw.GamepadState
}

func (f *fakePads) changes() int { return f.count }

func (f *fakePads) name(joystick glfw.Joystick) (string, bool) {
	return string(rune('a' + joystick)), f.states[joystick] != nil
}

func (f *fakePads) read(joystick glfw.Joystick, state *glfw.GamepadState) bool {
	*state = *f.states[joystick]
	return true
}

func (f *fakePads) plug(joystick glfw.Joystick, state *glfw.GamepadState) {
	f.states[joystick] = state
	f.count++
}

func TestPadsBecomeEvents(t *testing.T) {
	var driver fakePads
	var sent []scene.Event
	var now time.Time
	p := pads{driver: &driver, send: func(events ...scene.Event) { sent = append(sent, events...) }}
	expect := func(what string, after time.Duration, focused bool, want ...scene.Event) {
		t.Helper()
		sent, now = nil, now.Add(after)
		p.poll(focused, now)
		if !slices.Equal(sent, want) {
			t.Errorf("%s: got %v, want %v", what, sent, want)
		}
	}
	first, withoutTriggers := padAtRest, glfw.GamepadState{}
	driver.plug(3, &first)
	driver.plug(5, &withoutTriggers)
	expect("plugged in", 0, true, scene.Event{Kind: scene.PadConnected, Text: "d"}, scene.Event{Kind: scene.PadConnected, Pad: 1, Text: "f"})

	first.Buttons[glfw.ButtonB], first.Buttons[glfw.ButtonDpadDown] = glfw.Press, glfw.Press
	first.Axes[glfw.AxisRightY], first.Axes[glfw.AxisLeftTrigger] = -1, 0.5
	expect("used", 0, true,
		scene.Event{Kind: scene.KeyPressed, Key: scene.PadB}, scene.Event{Kind: scene.KeyPressed, Key: scene.PadDown},
		scene.Event{Kind: scene.PadMoved, Key: scene.PadRightStick, Vector: mgl32.Vec2{0, 1}},
		scene.Event{Kind: scene.PadMoved, Key: scene.PadLeftTrigger, Vector: mgl32.Vec2{0.75}})
	repeat := scene.Event{Kind: scene.KeyRepeated, Key: scene.PadDown}
	expect("held", repeatDelay-1, true)
	expect("held longer", 1, true, repeat)
	expect("between repeats", repeatInterval-1, true)
	expect("held longer still", 1, true, repeat)
	expect("without the focus", 0, false,
		scene.Event{Kind: scene.KeyReleased, Key: scene.PadB}, scene.Event{Kind: scene.KeyReleased, Key: scene.PadDown},
		scene.Event{Kind: scene.PadMoved, Key: scene.PadRightStick}, scene.Event{Kind: scene.PadMoved, Key: scene.PadLeftTrigger})

	first = padAtRest
	driver.plug(3, nil)
	expect("unplugged", 0, true, scene.Event{Kind: scene.PadDisconnected})
	driver.plug(9, &first)
	withoutTriggers.Buttons[glfw.ButtonStart] = glfw.Press
	expect("plugged in again", 0, true,
		scene.Event{Kind: scene.PadConnected, Text: "j"}, scene.Event{Kind: scene.KeyPressed, Key: scene.PadStart, Pad: 1})

	if garbage := testing.AllocsPerRun(100, func() {
		sent = sent[:0]
		first.Axes[glfw.AxisLeftX] += 0.001
		p.poll(true, now)
	}); garbage != 0 {
		t.Errorf("a poll makes %g allocations", garbage)
	}
}
