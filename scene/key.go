package scene

// Key is a key, or a button of the mouse or a gamepad. Keys are named by their place on a US keyboard, whatever the layout.
// One that prints is its character: Down('W'), Pressed('1'), Pressed('['). A window's events have letters in
// upper case, and Input takes either case.
type Key uint16

func (k Key) upper() Key {
	if k >= 'a' && k <= 'z' {
		return k - 'a' + 'A'
	}
	return k
}

// Mouse buttons.
const (
	MouseLeft Key = 1 + iota
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
)

// KeySpace is the space bar.
const KeySpace Key = ' '

// Keys that don't print. The left and right modifiers count as one, and the keypad's keys as their twins.
const (
	KeyEscape Key = 128 + iota
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
	KeyShift
	KeyControl
	KeyAlt
	KeySuper
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
)

// The parts of a gamepad, named by their place on an Xbox pad: PadA is the lowest of the four on the right.
// A stick is down while it is pressed in, and a trigger while it is pulled half way.
const (
	PadA Key = 224 + iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadUp
	PadRight
	PadDown
	PadLeft
	PadLeftStick
	PadRightStick
	PadLeftTrigger
	PadRightTrigger
	keyCount
)
