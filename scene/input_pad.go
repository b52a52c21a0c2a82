package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// MaxPads limits the gamepads that are connected at once.
const MaxPads = 16

const defaultDeadZone = 0.2

// A trigger counts as a button. It comes up lower than it goes down, so that a shaking finger gives one press.
const triggerDown, triggerUp = 0.5, 0.4

// Pad is a gamepad, as of one tick. It is a plain value. One that is not connected is at rest.
type Pad struct {
	Connected bool
	Name      string
	// A stick has +X to the right, +Y away from the player, and a length of at most 1. A trigger runs from 0 to 1.
	// Each is exactly zero within Input.DeadZone, and rises from zero at its edge.
	LeftStick, RightStick     mgl32.Vec2
	LeftTrigger, RightTrigger float32

	down, pressed, released buttonSet
	sticks                  [2]mgl32.Vec2 // Before the dead zone,
	triggers                [2]float32    // as these are.
}

// buttonSet has a bit for each key from PadA on.
type buttonSet uint32

func (k Key) button() buttonSet {
	if k < PadA || k >= keyCount {
		return 0
	}
	return 1 << (k - PadA)
}

// Down is Input.Down for this pad alone.
func (p *Pad) Down(button Key) bool { return p.down&button.button() != 0 }

// Pressed is Input.Pressed for this pad alone.
func (p *Pad) Pressed(button Key) bool { return p.pressed&button.button() != 0 }

// Released is Input.Released for this pad alone.
func (p *Pad) Released(button Key) bool { return p.released&button.button() != 0 }

func (in *Input) takePadEvent(e *Event) {
	if e.Pad < 0 || e.Pad >= MaxPads {
		return
	}
	p := &in.Pads[e.Pad]
	switch e.Kind {
	case PadConnected:
		p.Connected, p.Name = true, e.Text
	case PadDisconnected:
		in.restPad(p)
		p.Connected, p.Name = false, ""
	case PadMoved:
		p.Connected = true
		in.movePad(p, e.Key, e.Vector)
	case KeyPressed:
		p.Connected = true
		in.pressButton(p, e.Key)
	case KeyReleased:
		in.releaseButton(p, e.Key)
	}
}

func (in *Input) movePad(p *Pad, part Key, to mgl32.Vec2) {
	if !geom.Finite(to.Len()) {
		return
	}
	switch part {
	case PadLeftStick, PadRightStick:
		p.sticks[part-PadLeftStick] = to
	case PadLeftTrigger, PadRightTrigger:
		p.triggers[part-PadLeftTrigger] = to[0]
		if to[0] >= triggerDown && !p.Down(part) {
			in.pressButton(p, part)
		} else if to[0] < triggerUp {
			in.releaseButton(p, part)
		}
	}
}

func (in *Input) pressButton(p *Pad, key Key) {
	p.down |= key.button()
	p.pressed |= key.button()
	in.down[key], in.pressed[key] = true, true
}

func (in *Input) releaseButton(p *Pad, key Key) {
	if !p.Down(key) {
		return
	}
	p.down &^= key.button()
	p.released |= key.button()
	in.down[key], in.released[key] = false, true
	for i := range in.Pads {
		in.down[key] = in.down[key] || in.Pads[i].Down(key)
	}
}

func (in *Input) restPad(p *Pad) {
	for key := PadA; key < keyCount; key++ {
		in.releaseButton(p, key)
	}
	clear(p.sticks[:])
	clear(p.triggers[:])
}

// settle applies the dead zone. A stick's is round, so that it keeps its direction.
func (p *Pad) settle(deadZone float32) {
	deadZone = geom.Min(0.99, geom.Max(0, cmp.Or(deadZone, defaultDeadZone)))
	beyond := func(amount float32) float32 { return min(max(amount-deadZone, 0)/(1-deadZone), 1) }
	tilt := func(stick mgl32.Vec2) mgl32.Vec2 {
		if length := stick.Len(); length > deadZone {
			return stick.Mul(beyond(length) / length)
		}
		return mgl32.Vec2{}
	}
	p.LeftStick, p.RightStick = tilt(p.sticks[0]), tilt(p.sticks[1])
	p.LeftTrigger, p.RightTrigger = beyond(p.triggers[0]), beyond(p.triggers[1])
}
