package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// EventKind says what happened, and which fields of an Event are set.
type EventKind uint8

// The kinds of event.
const (
	KeyPressed      EventKind = iota // Key, and Pad for a gamepad's. Holding it gives KeyRepeated, not this.
	KeyReleased                      // Key.
	CursorMoved                      // Vector is the new place, in pixels from the top left.
	Scrolled                         // Vector is in notches, with +Y away from the user.
	Typed                            // Text is a character.
	FileDropped                      // Text is a path.
	Resized                          // Vector is the screen's size in pixels.
	CursorPlaced                     // As CursorMoved, but it has jumped there, which is no Motion.
	KeyRepeated                      // As KeyPressed, again and again while a key or one of a pad's four directions is held.
	MouseMoved                       // Vector is Motion that doesn't move the cursor: the raw mouse's.
	Pasted                           // Text is the clipboard's.
	Rescaled                         // Vector[0] is the new Input.Scale.
	FocusGained                      // The window has the keyboard.
	FocusLost                        // Another has it. All keys come up, and pads come to rest.
	Minimized                        // The window is.
	Restored                         // It is no longer.
	PadConnected                     // Pad, and Text is its name. A pad that is pressed or moved counts as connected too.
	PadDisconnected                  // Pad.
	PadMoved                         // Pad, and Key is a stick or a trigger. Vector, or for a trigger Vector[0], is its place, before the dead zone.
)

// Event is one thing that the user did.
type Event struct {
	Kind   EventKind
	Key    Key
	Vector mgl32.Vec2
	Text   string
	Pad    int // An index of Input.Pads.
}

// Input is what the user has done up to a tick. Each event reaches exactly one tick.
// It belongs to one goroutine, and the zero value is ready.
type Input struct {
	Events []Event    // Since the tick before, in order. The next tick reuses the list.
	Size   mgl32.Vec2 // Of the screen, in pixels.
	Cursor mgl32.Vec2 // In pixels, from the top left.
	Motion mgl32.Vec2 // Of the cursor, since the tick before.
	Scroll mgl32.Vec2 // Since the tick before.

	// Scale is the screen's pixels for each of the desktop's units: 2 on a dense screen, and 1 without a window.
	// Multiply the sizes of text and menus by it.
	Scale float32

	// Pads are the gamepads. Each takes the lowest free index, and keeps it until it is disconnected.
	Pads [MaxPads]Pad
	// DeadZone is the share of the travel of a stick or a trigger that counts as none. It is the game's to set,
	// and holds from the next tick on. Default: 0.2; see Off.
	DeadZone float32

	down, pressed, released keySet
	repeated                keySet
	unfocused, minimized    bool
	hasCursor               bool
	turned, slid            mgl32.Vec2 // The parts of Motion with the left button down, and with only the right or the middle one.
}

type keySet [keyCount]bool

func (set *keySet) has(key Key) bool { return key < keyCount && set[key.upper()] }

// Down reports whether a key is held. For a gamepad's, any pad will do, here and below.
func (in *Input) Down(key Key) bool { return in.down.has(key) }

// Pressed reports whether a key went down since the tick before, even if it is up again.
func (in *Input) Pressed(key Key) bool { return in.pressed.has(key) }

// Repeated is Pressed, but also true each time that a held key repeats: for menus, and for Backspace.
func (in *Input) Repeated(key Key) bool { return in.pressed.has(key) || in.repeated.has(key) }

// Released reports whether a key came up since the tick before.
func (in *Input) Released(key Key) bool { return in.released.has(key) }

// Drag returns the parts of Motion with the left button down, and with only the right or the middle one.
// Down and Motion miss a drag that begins and ends between two ticks, as one does when frames are slow.
func (in *Input) Drag() (left, other mgl32.Vec2) { return in.turned, in.slid }

// Focused reports whether the window has the keyboard. It is true until an event says otherwise.
func (in *Input) Focused() bool { return !in.unfocused }

// Minimized reports whether the window is. Ticks then go on, but frames don't.
func (in *Input) Minimized() bool { return in.minimized }

// Advance moves on to the next tick, with the events since the last. The loop calls it; so can a test of game logic.
func (in *Input) Advance(events ...Event) {
	in.Events = append(in.Events[:0], events...)
	in.Motion, in.Scroll = mgl32.Vec2{}, mgl32.Vec2{}
	in.turned, in.slid = mgl32.Vec2{}, mgl32.Vec2{}
	in.pressed, in.released, in.repeated = keySet{}, keySet{}, keySet{}
	in.Scale = cmp.Or(in.Scale, 1)
	for i := range in.Pads {
		in.Pads[i].pressed, in.Pads[i].released = 0, 0
	}
	for i := range in.Events {
		in.take(&in.Events[i])
	}
	for i := range in.Pads {
		if pad := &in.Pads[i]; pad.Connected || len(events) > 0 {
			pad.settle(in.DeadZone)
		}
	}
}

func (in *Input) take(e *Event) {
	switch e.Kind {
	case KeyPressed, KeyReleased, KeyRepeated:
		in.takeKey(e)
	case CursorMoved, CursorPlaced:
		if in.hasCursor && e.Kind == CursorMoved {
			in.move(e.Vector.Sub(in.Cursor))
		}
		in.Cursor, in.hasCursor = e.Vector, true
	case MouseMoved:
		in.move(e.Vector)
	case Scrolled:
		in.Scroll = in.Scroll.Add(e.Vector)
	case Resized:
		in.Size = e.Vector
	case Rescaled:
		if scale := e.Vector[0]; scale > 0 && geom.Finite(scale) {
			in.Scale = scale
		}
	case FocusGained:
		in.unfocused = false
	case FocusLost:
		in.loseFocus()
	case Minimized, Restored:
		in.minimized = e.Kind == Minimized
	case PadConnected, PadDisconnected, PadMoved:
		in.takePadEvent(e)
	}
}

func (in *Input) takeKey(e *Event) {
	switch key := e.Key.upper(); {
	case key >= keyCount:
	case e.Kind == KeyRepeated:
		in.repeated[key] = true
	case key >= PadA:
		in.takePadEvent(e)
	case e.Kind == KeyPressed:
		in.down[key], in.pressed[key] = true, true
	default:
		in.down[key], in.released[key] = false, true
	}
}

// loseFocus lets go of everything, since the releases will go to another program.
func (in *Input) loseFocus() {
	in.unfocused = true
	for i := range in.Pads {
		in.restPad(&in.Pads[i])
	}
	for key, down := range in.down {
		in.down[key], in.released[key] = false, in.released[key] || down
	}
}

func (in *Input) move(step mgl32.Vec2) {
	in.Motion = in.Motion.Add(step)
	if in.down[MouseLeft] {
		in.turned = in.turned.Add(step)
	} else if in.down[MouseRight] || in.down[MouseMiddle] {
		in.slid = in.slid.Add(step)
	}
}
