package scene

import (
	"github.com/go-gl/mathgl/mgl32"
)

// GizmoMode says what a Gizmo's handles do.
type GizmoMode uint8

// The modes of a Gizmo.
const (
	GizmoMove   GizmoMode = iota // Along the world's axes, or by the middle handle across the screen.
	GizmoRotate                  // About the world's axes.
	GizmoScale                   // Along the object's own axes, or by the middle handle evenly.
)

// Gizmo shows handles by which the left mouse button moves, rotates or scales an object.
// The zero value is ready, and shows nothing until it has an Object. It belongs to the scene's goroutine.
type Gizmo struct {
	Object Object
	Mode   GizmoMode
	// Pivot is where the handles meet, in the object's own space. Rotating and scaling leave it in place.
	Pivot mgl32.Vec3
	// Size is a handle's length, as a share of the view's height. Default: 0.15.
	Size float32

	drag gizmoDrag
}

// Update obeys a tick's input and draws the handles, as the first view that is on the screen sees them. It reports
// whether the gizmo has the mouse, in which case the caller should neither orbit nor select. It doesn't allocate.
func (g *Gizmo) Update(s *Scene, in *Input) (hasMouse bool) {
	if g.drag.object != g.Object || g.drag.mode != g.Mode {
		g.drag = gizmoDrag{}
	}
	h, visible := g.place(s, in.Size)
	if !visible {
		g.drag = gizmoDrag{}
		return false
	}
	// A slow frame can bring a whole drag in one tick, so the events count in their order.
	cursor, hasMouse := in.Cursor.Sub(in.Motion), g.drag.held
	for _, e := range in.Events {
		switch {
		case e.Kind == CursorMoved:
			cursor = e.Vector
			if g.drag.held {
				g.drag.follow(s, cursor)
			}
		case e.Kind == CursorPlaced:
			cursor = e.Vector
		case e.Kind == KeyPressed && e.Key == MouseLeft:
			h, _ = g.place(s, in.Size)
			if handle := h.nearest(cursor); handle != noHandle {
				g.drag, hasMouse = g.grab(s, h, handle, cursor), true
			}
		case e.Kind == KeyReleased && e.Key == MouseLeft:
			g.drag.held = false
		}
	}
	if h, visible = g.place(s, in.Size); !visible {
		return hasMouse
	}
	lit := noHandle
	if g.drag.held {
		lit = g.drag.handle
	} else if !in.Down(MouseLeft) {
		lit = h.nearest(in.Cursor)
	}
	h.draw(s, lit)
	return hasMouse
}

// Handles 0 to 2 are the axes'.
const (
	middleHandle = 3
	noHandle     = -1
)
