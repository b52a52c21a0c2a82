package scene

import "github.com/go-gl/mathgl/mgl32"

// EventKind says what happened, and which fields of an Event are set.
type EventKind uint8

// The kinds of event.
const (
	KeyPressed   EventKind = iota // Key. Holding a key doesn't repeat it.
	KeyReleased                   // Key.
	CursorMoved                   // Vector is the new place, in pixels from the top left.
	Scrolled                      // Vector is in notches, with +Y away from the user.
	Typed                         // Text is a character.
	FileDropped                   // Text is a path.
	Resized                       // Vector is the screen's size in pixels.
	CursorPlaced                  // As CursorMoved, but it has jumped there, which is no Motion.
)

// Event is one thing that the user did.
type Event struct {
	Kind   EventKind
	Key    Key
	Vector mgl32.Vec2
	Text   string
}

// Input is what the user has done up to a tick. Each event reaches exactly one tick.
// It belongs to one goroutine, and the zero value is ready.
type Input struct {
	Events []Event    // Since the tick before, in order. The next tick reuses the list.
	Size   mgl32.Vec2 // Of the screen, in pixels.
	Cursor mgl32.Vec2 // In pixels, from the top left.
	Motion mgl32.Vec2 // Of the cursor, since the tick before.
	Scroll mgl32.Vec2 // Since the tick before.

	down, pressed, released keySet
	hasCursor               bool
	turned, slid            mgl32.Vec2 // The parts of Motion with the left button down, and with only the right or the middle one.
}

type keySet [keyCount]bool

func (set *keySet) has(key Key) bool { return key < keyCount && set[key.upper()] }

// Down reports whether a key is held.
func (in *Input) Down(key Key) bool { return in.down.has(key) }

// Pressed reports whether a key went down since the tick before, even if it is up again.
func (in *Input) Pressed(key Key) bool { return in.pressed.has(key) }

// Released reports whether a key came up since the tick before.
func (in *Input) Released(key Key) bool { return in.released.has(key) }

// Drag returns the parts of Motion with the left button down, and with only the right or the middle one.
// Down and Motion miss a drag that begins and ends between two ticks, as one does when frames are slow.
func (in *Input) Drag() (left, other mgl32.Vec2) { return in.turned, in.slid }

// Advance moves on to the next tick, with the events since the last. The loop calls it; so can a test of game logic.
func (in *Input) Advance(events ...Event) {
	in.Events = append(in.Events[:0], events...)
	in.Motion, in.Scroll, in.pressed, in.released = mgl32.Vec2{}, mgl32.Vec2{}, keySet{}, keySet{}
	in.turned, in.slid = mgl32.Vec2{}, mgl32.Vec2{}
	for _, e := range events {
		switch key := e.Key.upper(); {
		case e.Kind == KeyPressed && key < keyCount:
			in.down[key], in.pressed[key] = true, true
		case e.Kind == KeyReleased && key < keyCount:
			in.down[key], in.released[key] = false, true
		case e.Kind == CursorMoved, e.Kind == CursorPlaced:
			if in.hasCursor && e.Kind == CursorMoved {
				in.move(e.Vector.Sub(in.Cursor))
			}
			in.Cursor, in.hasCursor = e.Vector, true
		case e.Kind == Scrolled:
			in.Scroll = in.Scroll.Add(e.Vector)
		case e.Kind == Resized:
			in.Size = e.Vector
		}
	}
}

func (in *Input) move(step mgl32.Vec2) {
	if in.Motion = in.Motion.Add(step); in.down[MouseLeft] {
		in.turned = in.turned.Add(step)
	} else if in.down[MouseRight] || in.down[MouseMiddle] {
		in.slid = in.slid.Add(step)
	}
}
