package scene

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

var sampleCameras = []Camera{
	{},
	{Eye: mgl32.Vec3{3, 2, 4}, Target: mgl32.Vec3{1, 0, -1}, FOV: 1.3},
	{Eye: mgl32.Vec3{0, 9, 0}}, // Straight down its own Up.
	{Eye: mgl32.Vec3{-3, 2, 4}, Height: 6},
}

func TestProjectUndoesRay(t *testing.T) {
	size := mgl32.Vec2{640, 360}
	for _, c := range sampleCameras {
		for _, pixel := range []mgl32.Vec2{{}, {320, 180}, {600, 10}} {
			ray := c.Ray(pixel, size)
			got, ahead := c.Project(ray.At(7), size)
			if _, behind := c.Project(ray.At(-7), size); !(got.Sub(pixel).Len() < 0.01) || !ahead || behind != (c.Height > 0) {
				t.Errorf("%+v: %v came back as %v", c, pixel, got)
			}
		}
	}
	if pixel, _ := (Camera{}).Project(mgl32.Vec3{1, 1, -5}, size); pixel[0] <= 320 || pixel[1] >= 180 {
		t.Errorf("a point above and to the right is at %v", pixel)
	}
	moved := Camera{}.Transformed(mgl32.Translate3D(1, 2, 3).Mul4(mgl32.HomogRotate3DY(math.Pi / 2)))
	wantNear(t, "a point ahead of the carried camera", moved.Ray(size.Mul(0.5), size).At(1), mgl32.Vec3{0, 2, 3})
}

func TestFramingShowsAllOfABoxOfAnySize(t *testing.T) {
	for _, c := range sampleCameras {
		for _, size := range []mgl32.Vec2{{800, 200}, {200, 800}} {
			for _, scale := range []float32{1e-6, 1, 1e9} {
				box := Box{mgl32.Vec3{1, 2, 3}.Mul(scale), mgl32.Vec3{2, 4, 5}.Mul(scale)}
				framed, widest := c.Framing(box, size), float32(0)
				for _, corner := range box.corners() {
					pixel, _ := framed.Project(corner, size)
					widest = max(widest, mgl32.Abs(2*pixel[0]/size[0]-1), mgl32.Abs(2*pixel[1]/size[1]-1))
				}
				if !(widest > 0.3 && widest <= 1) || framed.check() != nil {
					t.Errorf("%+v at %v: the box reaches %v of the way to the edge, and %v", framed, size, widest, framed.check())
				}
			}
		}
		if err := c.Framing(Box{}, mgl32.Vec2{}).check(); err != nil {
			t.Error(err)
		}
	}
}

func TestFramingWidensTheDepthRangeOnlyIfItMust(t *testing.T) {
	box := Box{Max: mgl32.Vec3{100, 100, 100}}
	framed := Camera{Near: 500, Far: 600}.Framing(box, mgl32.Vec2{})
	framed.Far = Camera{Far: 10}.Framing(box, mgl32.Vec2{}).Far
	for _, corner := range box.corners() {
		if depth := corner.Sub(framed.Eye).Dot(framed.Target.Sub(framed.Eye).Normalize()); depth < framed.Near || depth > framed.Far {
			t.Errorf("a corner is %v away, outside %v to %v", depth, framed.Near, framed.Far)
		}
	}
	if kept := (Camera{Near: 1, Far: 5000}).Framing(box, mgl32.Vec2{}); kept.Near != 1 || kept.Far != 5000 {
		t.Errorf("a range that would do became %v to %v", kept.Near, kept.Far)
	}
}

func dragged(button Key, by mgl32.Vec2) *Input {
	in := new(Input)
	in.Advance(Event{Kind: Resized, Vector: mgl32.Vec2{400, 200}}, Event{Kind: CursorMoved, Vector: mgl32.Vec2{200, 100}},
		Event{Kind: KeyPressed, Key: button}, Event{Kind: CursorMoved, Vector: by.Add(mgl32.Vec2{200, 100})}, Event{Kind: KeyReleased, Key: button})
	return in
}

func TestOrbiting(t *testing.T) {
	c := Camera{Eye: mgl32.Vec3{1, 0, 5}, Target: mgl32.Vec3{1, 0, 0}}
	if got := c.Orbited(dragged(KeyEscape, mgl32.Vec2{9, 9})); got != c {
		t.Errorf("with no button down, got %+v", got)
	}
	wantNear(t, "the eye after a quarter turn", c.Orbited(dragged(MouseLeft, mgl32.Vec2{100, 0})).Eye, mgl32.Vec3{-4, 0, 0})
	if eye := c.Orbited(dragged(MouseLeft, mgl32.Vec2{0, 1000})).Eye; eye[1] < 4.99 || eye[2] <= 0 {
		t.Errorf("the eye should stop short of the pole, but is at %v", eye)
	}
	for _, c.Height = range []float32{0, 3} {
		in := dragged(MouseRight, mgl32.Vec2{30, -20})
		pixel, _ := c.Orbited(in).Project(c.Target, in.Size)
		wantNear(t, "the point that was slid", pixel.Vec3(0), in.Cursor.Vec3(0))
		for _, notches := range []float32{1, -1, 1e6, -1e6} {
			in.Advance(Event{Kind: Scrolled, Vector: mgl32.Vec2{0, notches}})
			zoomed := c.Orbited(in)
			if nearer := zoomed.Eye[2] < 4.9 || zoomed.Height < c.Height; nearer != (notches > 0) || zoomed.check() != nil || zoomed.Eye == zoomed.Target {
				t.Errorf("%v notches gave %+v, and %v", notches, zoomed, zoomed.check())
			}
		}
	}
}

func TestInputSumsUpATick(t *testing.T) {
	var in Input
	in.Advance(
		Event{Kind: KeyPressed, Key: KeyEscape}, Event{Kind: KeyReleased, Key: KeyEscape}, Event{Kind: KeyPressed, Key: MouseLeft},
		Event{Kind: KeyPressed, Key: keyCount}, Event{Kind: CursorMoved, Vector: mgl32.Vec2{50, 50}}, Event{Kind: CursorMoved, Vector: mgl32.Vec2{53, 49}},
		Event{Kind: Scrolled, Vector: mgl32.Vec2{0, 1}}, Event{Kind: Scrolled, Vector: mgl32.Vec2{0, 2}},
	)
	if !in.Pressed(KeyEscape) || !in.Released(KeyEscape) || in.Down(KeyEscape) || in.Down(keyCount) {
		t.Error("a tap within a tick was lost, or an unknown key is down")
	}
	if in.Motion != (mgl32.Vec2{3, -1}) || in.Scroll != (mgl32.Vec2{0, 3}) || len(in.Events) != 8 {
		t.Errorf("got motion %v, scroll %v and %d events", in.Motion, in.Scroll, len(in.Events))
	}
	in.Advance()
	if !in.Down(MouseLeft) || in.Pressed(MouseLeft) || in.Released(KeyEscape) || in.Motion.Len()+in.Scroll.Len() != 0 || len(in.Events) != 0 || in.Cursor[0] != 53 {
		t.Errorf("a tick later, got %+v", in)
	}
}
