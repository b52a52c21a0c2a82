package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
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
	port, camera := cmp.Or(view.Viewport, wholeScreen), view.Camera.resolve()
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

// gizmoDrag is how things stood when a handle was grabbed. Each move starts from there, so no error builds up.
type gizmoDrag struct {
	handles
	held   bool
	object Object
	handle int
	cursor mgl32.Vec2
	pose   Pose
	pivot  mgl32.Vec3
	parent mgl32.Mat3 // From the space that the pose is in to the world's.
}

func (g *Gizmo) grab(s *Scene, h handles, handle int, cursor mgl32.Vec2) gizmoDrag {
	d := gizmoDrag{handles: h, held: true, object: g.Object, handle: handle, cursor: cursor, pose: s.Pose(g.Object), pivot: g.Pivot}
	// A bone lies between an object and its parent, so the only way to the pose's space is to take the pose away.
	s.SetPose(g.Object, Pose{})
	d.parent = s.World(g.Object).Mat3()
	s.SetPose(g.Object, d.pose)
	d.pose.Rotation = d.pose.Rotation.Normalize()
	return d
}

func (d *gizmoDrag) follow(s *Scene, cursor mgl32.Vec2) {
	pose := d.pose
	switch {
	case d.mode == GizmoRotate:
		axis, _ := d.toParent(d.axes[d.handle])
		pose.Rotation = mgl32.QuatRotate(d.angle(cursor), axis.Normalize()).Mul(pose.Rotation)
	case d.mode == GizmoScale && d.handle == middleHandle:
		moved := cursor.Sub(d.cursor).Mul(d.pixel / d.length)
		pose.Scale = pose.Scale.Mul(float32(math.Exp2(float64(moved[0] - moved[1]))))
	case d.mode == GizmoScale:
		pose.Scale[d.handle] *= max(d.carried(cursor).Dot(d.axes[d.handle])/d.carried(d.cursor).Dot(d.axes[d.handle]), 0.01)
	default:
		step, determinant := d.toParent(d.carried(cursor).Sub(d.carried(d.cursor)))
		pose.Position = pose.Position.Add(step.Mul(1 / determinant))
	}
	pivotAt := func(p Pose) mgl32.Vec3 { return p.Rotation.Rotate(mgl32.Diag3(p.Scale).Mul3x1(d.pivot)) }
	pose.Position = pose.Position.Add(pivotAt(d.pose).Sub(pivotAt(pose)))
	if geom.Finite(pose.Position.Len() + pose.Rotation.Len() + pose.Scale.Len()) {
		s.SetPose(d.object, pose)
	}
}

// toParent is Cramer's rule without its division. So an axis of rotation comes out flipped under a mirrored parent, as it must.
func (d *gizmoDrag) toParent(v mgl32.Vec3) (scaled mgl32.Vec3, determinant float32) {
	x, y, z := d.parent.Cols()
	return mgl32.Vec3{v.Dot(y.Cross(z)), v.Dot(z.Cross(x)), v.Dot(x.Cross(y))}, x.Dot(y.Cross(z))
}

// onPlane returns where the cursor meets a plane through the center, relative to that. Beyond the horizon it is NaN.
func (d *gizmoDrag) onPlane(cursor mgl32.Vec2, normal mgl32.Vec3) mgl32.Vec3 {
	ray := d.camera.Ray(cursor.Sub(d.corner), d.size)
	ray.Origin = ray.Origin.Sub(d.center)
	distance := -ray.Origin.Dot(normal) / ray.Direction.Dot(normal)
	if distance < 0 && d.camera.Height == 0 {
		distance = float32(math.NaN())
	}
	return ray.At(distance)
}

// carried returns the point nearest the cursor that the handle can reach, relative to the center.
func (d *gizmoDrag) carried(cursor mgl32.Vec2) mgl32.Vec3 {
	if d.handle == middleHandle {
		return d.onPlane(cursor, d.right.Cross(d.up))
	}
	axis := d.axes[d.handle]
	facing := axis.Cross(d.toward).Cross(axis)
	return axis.Mul(d.onPlane(cursor, facing).Dot(axis))
}

// angle returns how far the cursor has turned a ring. One that is seen nearly edge on rolls like a wheel instead.
func (d *gizmoDrag) angle(cursor mgl32.Vec2) float32 {
	axis := d.axes[d.handle]
	if geom.Abs(axis.Dot(d.toward)) < 0.35 {
		along := d.project(d.center.Add(axis.Cross(d.toward).Normalize().Mul(d.length))).Sub(d.project(d.center))
		return cursor.Sub(d.cursor).Dot(along) / along.Dot(along)
	}
	from, to := d.onPlane(d.cursor, axis), d.onPlane(cursor, axis)
	return float32(math.Atan2(float64(from.Cross(to).Dot(axis)), float64(from.Dot(to))))
}
