package scene

// Key is a key or a mouse button. Keys are named by their place on a US keyboard, whatever the layout.
// One that prints is its character, in upper case: Down('W'), Pressed('1'), Pressed('[').
type Key uint16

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
	keyCount
)
