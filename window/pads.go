package window

import (
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// A held direction repeats as a key does, for menus.
const repeatDelay, repeatInterval = 400 * time.Millisecond, 80 * time.Millisecond

// padDriver is the system's joysticks, which tests replace.
type padDriver interface {
	// changes counts the times that one has come or gone, or got a mapping.
	changes() int
	// name reports false unless the joystick is there, and has a gamepad's mapping.
	name(glfw.Joystick) (string, bool)
	read(glfw.Joystick, *glfw.GamepadState) bool
}

// pads turns the states of gamepads into events. A pad takes the lowest free number, and keeps it while it is connected.
type pads struct {
	driver  padDriver
	send    func(...scene.Event)
	changes int // The driver's, when it was last asked for all its joysticks.
	slots   [scene.MaxPads]pad
	state   glfw.GamepadState
	events  []scene.Event
}

type pad struct {
	connected bool
	joystick  glfw.Joystick
	name      string
	state     glfw.GamepadState // That the game has been told.
	repeats   time.Time         // When the held directions next do.
}

var padAtRest = glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: -1}}

var padButtons = [...]scene.Key{
	glfw.ButtonA: scene.PadA, glfw.ButtonB: scene.PadB, glfw.ButtonX: scene.PadX, glfw.ButtonY: scene.PadY,
	glfw.ButtonLeftBumper: scene.PadLeftBumper, glfw.ButtonRightBumper: scene.PadRightBumper,
	glfw.ButtonBack: scene.PadBack, glfw.ButtonStart: scene.PadStart, glfw.ButtonGuide: scene.PadGuide,
	glfw.ButtonLeftThumb: scene.PadLeftStick, glfw.ButtonRightThumb: scene.PadRightStick,
	glfw.ButtonDpadUp: scene.PadUp, glfw.ButtonDpadRight: scene.PadRight, glfw.ButtonDpadDown: scene.PadDown, glfw.ButtonDpadLeft: scene.PadLeft,
}

// poll sends what has changed. Without the focus, pads are another program's, and count as at rest.
func (p *pads) poll(focused bool, now time.Time) {
	p.events = p.events[:0]
	if changes := p.driver.changes(); changes != p.changes {
		p.changes = changes
		p.findPads()
	}
	for number := range p.slots {
		if !p.slots[number].connected {
			continue
		}
		if !focused || !p.driver.read(p.slots[number].joystick, &p.state) {
			p.state = padAtRest
		}
		for _, axis := range [...]glfw.GamepadAxis{glfw.AxisLeftTrigger, glfw.AxisRightTrigger} {
			if p.state.Axes[axis] == 0 { // Half way, but also what GLFW gives for a trigger that the pad lacks.
				p.state.Axes[axis] = p.slots[number].state.Axes[axis]
			}
		}
		p.compareButtons(number, now)
		p.compareAxes(number)
		p.slots[number].state = p.state
	}
	if len(p.events) > 0 {
		p.send(p.events...)
	}
}

func (p *pads) findPads() {
	for number := range p.slots {
		if slot := &p.slots[number]; slot.connected {
			if name, present := p.driver.name(slot.joystick); !present || name != slot.name {
				slot.connected = false
				p.events = append(p.events, scene.Event{Kind: scene.PadDisconnected, Pad: number})
			}
		}
	}
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		name, present := p.driver.name(joystick)
		if !present || slices.ContainsFunc(p.slots[:], func(slot pad) bool { return slot.connected && slot.joystick == joystick }) {
			continue
		}
		number := slices.IndexFunc(p.slots[:], func(slot pad) bool { return !slot.connected })
		p.slots[number] = pad{connected: true, joystick: joystick, name: name, state: padAtRest}
		p.events = append(p.events, scene.Event{Kind: scene.PadConnected, Pad: number, Text: name})
	}
}

func (p *pads) compareButtons(number int, now time.Time) {
	slot := &p.slots[number]
	due := !now.Before(slot.repeats)
	if due {
		slot.repeats = now.Add(repeatInterval)
	}
	for button, key := range padButtons {
		down, wasDown := p.state.Buttons[button] == glfw.Press, slot.state.Buttons[button] == glfw.Press
		direction := glfw.GamepadButton(button) >= glfw.ButtonDpadUp
		event := scene.Event{Key: key, Pad: number}
		switch {
		case down && !wasDown:
			event.Kind = scene.KeyPressed
			if direction {
				slot.repeats = now.Add(repeatDelay)
			}
		case wasDown && !down:
			event.Kind = scene.KeyReleased
		case down && direction && due:
			event.Kind = scene.KeyRepeated
		default:
			continue
		}
		p.events = append(p.events, event)
	}
}

func (p *pads) compareAxes(number int) {
	before := padParts(&p.slots[number].state)
	for i, part := range padParts(&p.state) {
		if part != before[i] {
			p.events = append(p.events, scene.Event{Kind: scene.PadMoved, Pad: number, Key: part.key, Vector: part.place})
		}
	}
}

type padPart struct {
	key   scene.Key
	place mgl32.Vec2
}

// padParts converts from GLFW's axes, whose +Y is towards the player and whose triggers rest at -1.
func padParts(state *glfw.GamepadState) [4]padPart {
	axes := &state.Axes
	return [...]padPart{
		{scene.PadLeftStick, mgl32.Vec2{axes[glfw.AxisLeftX], -axes[glfw.AxisLeftY]}},
		{scene.PadRightStick, mgl32.Vec2{axes[glfw.AxisRightX], -axes[glfw.AxisRightY]}},
		{scene.PadLeftTrigger, mgl32.Vec2{(axes[glfw.AxisLeftTrigger] + 1) / 2}},
		{scene.PadRightTrigger, mgl32.Vec2{(axes[glfw.AxisRightTrigger] + 1) / 2}},
	}
}
