package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// handles is a gizmo's shape at one moment.
type handles struct {
	mode              GizmoMode
	camera            Camera
	corner, size      mgl32.Vec2 // Of the viewport, in pixels.
	center            mgl32.Vec3
	axes              [3]mgl32.Vec3
	right, up, toward mgl32.Vec3 // The screen's directions, and that of the eye.
	length, pixel     float32    // Of a handle and of a pixel, in metres.
}

func (g *Gizmo) place(s *Scene, screen mgl32.Vec2) (h handles, visible bool) {
	if !s.Alive(g.Object) {
		return h, false
	}
	view, world := &s.views[s.mainView()], s.World(g.Object)
	port, camera := view.shownViewport(), view.Camera.resolve()
	eye := camera.View()
	h = handles{
		mode: g.Mode, camera: view.Camera, center: mgl32.TransformCoordinate(g.Pivot, world),
		corner: mgl32.Vec2{port.X * screen[0], port.Y * screen[1]}, size: mgl32.Vec2{port.Width * screen[0], port.Height * screen[1]},
		right: eye.Row(0).Vec3(), up: eye.Row(1).Vec3(), toward: eye.Row(2).Vec3(),
	}
	height := camera.Height
	offset := camera.Eye.Sub(h.center)
	if height == 0 {
		height, h.toward = 2*offset.Dot(h.toward)*float32(math.Tan(float64(camera.FOV)/2)), offset.Normalize()
	}
	h.length, h.pixel = height*cmp.Or(g.Size, 0.15), height/h.size[1]
	for i := range h.axes {
		h.axes[i][i] = 1
		if g.Mode == GizmoScale && world.Col(i).Len() > 0 {
			h.axes[i] = world.Col(i).Vec3().Normalize()
		}
	}
	return h, h.length > 0 && h.size[0] > 0 && geom.Finite(h.pixel)
}

// outline visits each line of each handle.
func (h *handles) outline(line func(handle int, from, to mgl32.Vec3)) {
	loop := func(sides int, at, u, v mgl32.Vec3, radius float32, each func(from, to mgl32.Vec3)) {
		from := at.Add(u.Mul(radius))
		for i := range sides {
			out := onCircle(float32(i+1) / float32(sides)).Mul(radius)
			to := at.Add(u.Mul(out[1])).Add(v.Mul(out[0]))
			each(from, to)
			from = to
		}
	}
	for i, axis := range h.axes {
		u, v, tip := h.axes[(i+1)%3], h.axes[(i+2)%3], h.center.Add(axis.Mul(h.length))
		if h.mode == GizmoRotate {
			loop(64, h.center, u, v, h.length, func(from, to mgl32.Vec3) {
				if from.Sub(h.center).Dot(h.toward) > -0.2*h.length { // The far halves would only tangle with the near ones.
					line(i, from, to)
				}
			})
			continue
		}
		if geom.Abs(axis.Dot(h.toward)) > 0.985 {
			continue // Seen end on, a pixel of dragging would be a leap.
		}
		line(i, h.center.Add(axis.Mul(0.16*h.length)), tip)
		head := axis.Mul(0.12 * h.length)
		if h.mode == GizmoMove {
			loop(12, tip.Sub(head.Mul(1.6)), u, v, 0.055*h.length, func(from, to mgl32.Vec3) {
				line(i, from, to)
				line(i, from, tip)
			})
			continue
		}
		loop(4, tip, u.Add(v), v.Sub(u), 0.06*h.length, func(from, to mgl32.Vec3) {
			line(i, from, to)
			line(i, from, from.Sub(head))
			line(i, from.Sub(head), to.Sub(head))
		})
	}
	if h.mode != GizmoRotate {
		loop(16, h.center, h.right, h.up, 0.06*h.length, func(from, to mgl32.Vec3) { line(middleHandle, from, to) })
	}
}

func (h *handles) draw(s *Scene, lit int) {
	colors := [...]mgl32.Vec4{{1, 0.05, 0.06, 1}, {0.15, 0.8, 0.05, 1}, {0.04, 0.25, 1, 1}, {0.9, 0.9, 0.9, 1}}
	if lit != noHandle {
		colors[lit] = mgl32.Vec4{1, 0.8, 0.02, 1}
	}
	h.outline(func(handle int, from, to mgl32.Vec3) {
		// Debug lines are a pixel wide, so three lie side by side.
		aside := to.Sub(from).Cross(h.toward)
		aside = aside.Mul(0.8 * h.pixel / max(aside.Len(), 1e-30))
		for _, offset := range [...]mgl32.Vec3{aside.Mul(-1), {}, aside} {
			s.DrawLine(from.Add(offset), to.Add(offset), Pen{Color: colors[handle], XRay: true})
		}
	})
}

func (h *handles) project(point mgl32.Vec3) mgl32.Vec2 {
	pixel, _ := h.camera.Project(point, h.size)
	return pixel.Add(h.corner)
}

// nearest returns the handle that the cursor is on.
func (h *handles) nearest(cursor mgl32.Vec2) int {
	if at := cursor.Sub(h.corner); min(at[0], at[1]) < 0 || at[0] > h.size[0] || at[1] > h.size[1] {
		return noHandle
	}
	found, best := noHandle, max(6, 0.08*h.length/h.pixel)
	h.outline(func(handle int, from, to mgl32.Vec3) {
		start := h.project(from)
		along := h.project(to).Sub(start)
		share := mgl32.Clamp(cursor.Sub(start).Dot(along)/max(along.Dot(along), 1e-6), 0, 1)
		if distance := start.Add(along.Mul(share)).Sub(cursor).Len(); distance < best {
			found, best = handle, distance
		}
	})
	return found
}
