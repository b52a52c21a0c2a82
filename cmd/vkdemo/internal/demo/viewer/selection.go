package viewer

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// clickSlack is how many pixels the cursor may travel in what still counts as a click.
const clickSlack = 5

type selection struct {
	gizmo scene.Gizmo
	name  string

	box      scene.Box
	stale    bool
	nextLook time.Time // Bounds reads every vertex, so a large model's box follows it in steps.

	clicking bool
	pressed  mgl32.Vec2
}

// edit selects what is clicked and lets the gizmo change it. It reports whether the gizmo has the mouse.
func (v *viewer) edit(t *scene.Tick) (hasMouse bool) {
	s := &v.selection
	hasMouse = s.gizmo.Update(v.Scene, &t.Input)
	if point, clicked := s.click(&t.Input); clicked && !hasMouse {
		v.selectAt(v.Camera().Ray(point, t.Input.Size))
	}
	if !v.Alive(s.gizmo.Object) {
		return hasMouse
	}
	s.stale = s.stale || hasMouse || len(v.clips) > 0
	if start := time.Now(); s.stale && !start.Before(s.nextLook) {
		s.box, _ = v.Bounds(s.gizmo.Object)
		s.stale, s.nextLook = false, start.Add(5*time.Since(start))
	}
	v.DrawBox(s.box, scene.Pen{Color: scene.SRGB(0xff9020), XRay: true})
	return hasMouse
}

func (s *selection) click(in *scene.Input) (point mgl32.Vec2, clicked bool) {
	cursor := in.Cursor.Sub(in.Motion)
	for _, e := range in.Events {
		switch {
		case e.Kind == scene.CursorMoved:
			cursor = e.Vector
			s.clicking = s.clicking && cursor.Sub(s.pressed).Len() <= clickSlack
		case e.Kind == scene.KeyPressed && e.Key == scene.MouseLeft:
			s.clicking, s.pressed = true, cursor
		case e.Kind == scene.KeyReleased && e.Key == scene.MouseLeft && s.clicking:
			s.clicking, point, clicked = false, s.pressed, true
		}
	}
	return point, clicked
}

// selectAt selects the node that a ray meets. A skinned mesh follows its joints and not its node, so it stands for the whole model.
func (v *viewer) selectAt(ray scene.Ray) {
	s := &v.selection
	*s, v.caption = selection{gizmo: scene.Gizmo{Mode: s.gizmo.Mode}}, ""
	hit, found := v.Pick(ray, 0)
	if !found {
		return
	}
	object := hit.Object
	if v.parts[object] == nil { // One of a node's several parts or instances.
		object = v.Parent(object)
	}
	node := v.parts[object]
	s.name = node.Name
	if node.Skin != nil {
		object = v.root
	}
	// Exporters often leave a node's origin far from its mesh, and off the screen.
	s.box, _ = v.Bounds(object)
	if inverse := v.World(object).Inv(); inverse != (mgl32.Mat4{}) {
		s.gizmo.Pivot = mgl32.TransformCoordinate(s.box.Center(), inverse)
	}
	s.gizmo.Object = object
}
