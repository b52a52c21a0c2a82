package scene

import "github.com/go-gl/mathgl/mgl32"

// Drag returns the parts of Motion with the left button down, and with only the right or the middle one.
// Down and Motion miss a drag that begins and ends between two ticks, as one does when frames are slow.
func (in *Input) Drag() (left, other mgl32.Vec2) { return in.turned, in.slid }
