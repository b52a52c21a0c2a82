package scene

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// gizmoDesk is a gizmo on an object under a parent, and a mouse.
type gizmoDesk struct {
	*Scene
	gizmo Gizmo
	in    Input
}

func newGizmoDesk(camera Camera, parent Pose, mode GizmoMode) *gizmoDesk {
	d := &gizmoDesk{Scene: New()}
	own := Pose{Position: mgl32.Vec3{0.2, 0.1, 0}, Rotation: mgl32.QuatRotate(0.3, mgl32.Vec3{0, 0, 1})}
	d.gizmo = Gizmo{Object: d.Add(Spec{Parent: d.Add(Spec{Pose: parent}), Pose: own}), Mode: mode, Pivot: mgl32.Vec3{0.1, 0.2, 0}}
	d.SetCamera(camera)
	d.in.Advance(Event{Kind: Resized, Vector: mgl32.Vec2{800, 600}})
	return d
}

func (d *gizmoDesk) tick(events ...Event) bool {
	d.world.XRay = d.world.XRay[:0]
	d.in.Advance(events...)
	return d.gizmo.Update(d.Scene, &d.in)
}

func (d *gizmoDesk) shape() *handles {
	h, _ := d.gizmo.place(d.Scene, d.in.Size)
	return &h
}

func (d *gizmoDesk) over(point mgl32.Vec3) Event {
	return Event{Kind: CursorMoved, Vector: d.shape().project(point)}
}

var (
	gizmoPress, gizmoRelease = Event{Kind: KeyPressed, Key: MouseLeft}, Event{Kind: KeyReleased, Key: MouseLeft}
	gizmoCamera              = Camera{Eye: mgl32.Vec3{5, 4, 6}}
)

func TestGizmoKeepsTheGrabbedPointUnderTheCursor(t *testing.T) {
	tilt := mgl32.QuatRotate(0.4, mgl32.Vec3{1, 2, 3}.Normalize())
	parents := map[string]Pose{
		"plain":    {},
		"scaled":   {Position: mgl32.Vec3{1, 0, -1}, Rotation: tilt, Scale: mgl32.Vec3{0.5, 0.5, 0.5}},
		"mirrored": {Rotation: tilt, Scale: mgl32.Vec3{2, 2, -2}},
	}
	for name, parent := range parents {
		for _, camera := range []Camera{gizmoCamera, {Eye: gizmoCamera.Eye, Height: 6}} {
			for mode := range GizmoScale + 1 {
				for axis := range 3 {
					d := newGizmoDesk(camera, parent, mode)
					h := d.shape()
					from, to := h.axes[axis].Mul(0.6*h.length), h.axes[axis].Mul(1.5*h.length)
					if mode == GizmoRotate {
						from = h.axes[(axis+1)%3].Add(h.axes[(axis+2)%3]).Normalize().Mul(h.length)
						to = mgl32.QuatRotate(1, h.axes[axis]).Rotate(from)
					}
					from, to = from.Add(h.center), to.Add(h.center)
					grabbed := mgl32.TransformCoordinate(from, d.World(d.gizmo.Object).Inv())
					had := d.tick(d.over(from), gizmoPress) && d.tick(d.over(to)) && d.tick(gizmoRelease) && !d.tick(d.over(from))
					if got := mgl32.TransformCoordinate(grabbed, d.World(d.gizmo.Object)); !had || got.Sub(to).Len() > 0.01 {
						t.Errorf("%s parent, height %g, mode %d, axis %d: had the mouse %t; the point is at %v, want %v", name, camera.Height, mode, axis, had, got, to)
					}
					if moved := d.shape().center.Sub(h.center).Len(); mode != GizmoMove && moved > 1e-4 {
						t.Errorf("%s parent, mode %d, axis %d: the pivot moved by %g", name, mode, axis, moved)
					}
				}
			}
		}
	}
}

func TestGizmoTakesAWholeDragInOneTickInAViewport(t *testing.T) {
	d := newGizmoDesk(gizmoCamera, Pose{Scale: mgl32.Vec3{1, 3, 0.5}}, GizmoMove)
	d.SetViews(View{Camera: gizmoCamera, Viewport: Rect{0.5, 0.25, 0.5, 0.75}})
	h := d.shape()
	to := h.center.Add(h.right).Add(h.up)
	if !d.tick(d.over(h.center), gizmoPress, d.over(to), gizmoRelease, d.over(mgl32.Vec3{})) || d.shape().center.Sub(to).Len() > 0.01 {
		t.Errorf("the middle handle is at %v, want %v", d.shape().center, to)
	}
}

func TestGizmoTakesAClickWhereTheCursorHasJumped(t *testing.T) {
	d := newGizmoDesk(gizmoCamera, Pose{}, GizmoMove)
	jump := Event{Kind: CursorPlaced, Vector: d.over(d.shape().center).Vector}
	if !d.tick(Event{Kind: CursorMoved}, jump, gizmoPress) {
		t.Error("the gizmo missed a click on its middle handle")
	}
}

func TestGizmoTakesNoClickOutsideItsViewport(t *testing.T) {
	d := newGizmoDesk(gizmoCamera, At(5, 0, -3), GizmoMove)
	d.SetViews(View{Camera: gizmoCamera, Viewport: Rect{Width: 0.5, Height: 1}})
	over := d.over(d.shape().center)
	if over.Vector[0] <= 400 || d.tick(over, gizmoPress) {
		t.Errorf("the gizmo took a click at %v, and its viewport ends at 400", over.Vector)
	}
}

func TestGizmoRollsARingThatIsSeenEdgeOn(t *testing.T) {
	d := newGizmoDesk(Camera{Eye: mgl32.Vec3{0, 0, 9}, Height: 6}, Pose{}, GizmoRotate)
	h, before := d.shape(), d.Pose(d.gizmo.Object).Rotation
	d.tick(d.over(h.center.Add(h.right.Mul(0.3*h.length))), gizmoPress, d.over(h.center.Add(h.right.Mul(0.8*h.length))))
	if got, want := d.Pose(d.gizmo.Object).Rotation, mgl32.QuatRotate(0.5, mgl32.Vec3{0, 1, 0}).Mul(before); got.Sub(want).Len() > 1e-3 {
		t.Errorf("rotation %v, want %v", got, want)
	}
}

func TestGizmoLeavesOtherDragsAlone(t *testing.T) {
	d := newGizmoDesk(gizmoCamera, Pose{}, GizmoMove)
	before, center := d.Pose(d.gizmo.Object), d.shape().center
	if d.tick(Event{Kind: CursorMoved}, gizmoPress) || d.tick(d.over(center)) || d.tick(gizmoRelease) || d.Pose(d.gizmo.Object) != before {
		t.Error("the gizmo took a drag that began elsewhere")
	}
	d.tick(gizmoPress)
	d.Despawn(d.gizmo.Object)
	if d.tick(Event{Kind: CursorMoved}) || len(d.world.XRay) > 0 || d.Err() != nil {
		t.Errorf("the gizmo outlived its object: %v", d.Err())
	}
}

func TestGizmoHighlightsAndKeepsItsSize(t *testing.T) {
	for _, distance := range []float32{1, 1000} {
		d := newGizmoDesk(Camera{Eye: mgl32.Vec3{0, 0, distance}}, Pose{}, GizmoMove)
		h := d.shape()
		tip := h.center.Add(mgl32.Vec3{h.length, 0, 0})
		if pixels := h.project(tip).Sub(h.project(h.center)).Len(); math.Abs(float64(pixels)-90) > 0.5 {
			t.Errorf("at %g m a handle is %g pixels long, want 90", distance, pixels)
		}
		d.tick()
		plain := d.world.XRay[0].Color
		d.tick(d.over(tip))
		if d.world.XRay[0].Color == plain {
			t.Errorf("at %g m the handle under the cursor is not highlighted", distance)
		}
	}
}

func TestGizmoDoesNotAllocate(t *testing.T) {
	for mode := range GizmoScale + 1 {
		d := newGizmoDesk(gizmoCamera, Pose{}, mode)
		h := d.shape()
		tip, away := d.over(h.center.Add(h.axes[0].Mul(h.length))), d.over(h.center.Add(h.up))
		if n := testing.AllocsPerRun(10, func() { d.tick(tip, gizmoPress, away, tip, gizmoRelease) }); n != 0 {
			t.Errorf("mode %d: %g allocations a tick", mode, n)
		}
	}
}

func TestOrbitCountsOnlyMotionWithAButtonDown(t *testing.T) {
	var in Input
	at := func(x float32) Event { return Event{Kind: CursorMoved, Vector: mgl32.Vec2{x, 0}} }
	in.Advance(Event{Kind: Resized, Vector: mgl32.Vec2{800, 600}}, at(0), at(300), gizmoPress)
	if got := gizmoCamera.Orbited(&in); got != gizmoCamera {
		t.Errorf("motion before the press turned the camera to %v", got.Eye)
	}
	in.Advance(at(900), gizmoRelease, at(0))
	if got, want := gizmoCamera.Orbited(&in).Eye, (mgl32.Vec3{-5, 4, -6}); got.Sub(want).Len() > 1e-3 {
		t.Errorf("a drag that ended in its tick left the eye at %v, want %v", got, want)
	}
}

func TestGizmoFollowsAViewportThatIsShrunkToFit(t *testing.T) {
	d := newGizmoDesk(gizmoCamera, Pose{}, GizmoMove)
	for given, drawn := range map[Rect]Rect{{0.5, 0.25, 2, 2}: {0.5, 0.25, 0.5, 0.75}, {-1, -0.5, 1.5, 1}: {0, 0, 0.5, 0.5}} {
		d.SetViews(View{Camera: gizmoCamera, Viewport: drawn})
		want := *d.shape()
		d.SetViews(View{Camera: gizmoCamera, Viewport: given})
		if got := *d.shape(); got != want {
			t.Errorf("in %v the handles are %+v, want %+v", given, got, want)
		}
	}
	d.SetViews(View{Camera: gizmoCamera, Viewport: Rect{1, 0, 1, 1}})
	if _, visible := d.gizmo.place(d.Scene, d.in.Size); visible {
		t.Error("a view that is off the screen has handles")
	}
}
