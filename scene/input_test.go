package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestDragCountsOnlyMotionWithAButtonDown(t *testing.T) {
	to := func(x float32) Event { return Event{Kind: CursorMoved, Vector: mgl32.Vec2{x, 0}} }
	var in Input
	in.Advance(to(0), to(1),
		Event{Kind: KeyPressed, Key: MouseLeft}, to(11), Event{Kind: KeyReleased, Key: MouseLeft}, to(20),
		Event{Kind: KeyPressed, Key: MouseRight}, to(17), Event{Kind: KeyReleased, Key: MouseRight})
	if left, other := in.Drag(); left != (mgl32.Vec2{10, 0}) || other != (mgl32.Vec2{-3, 0}) {
		t.Errorf("got %v and %v, want 10 and -3 across", left, other)
	}
}

func TestALetterIsOneKeyInEitherCase(t *testing.T) {
	var in Input
	in.Advance(Event{Kind: KeyPressed, Key: 'A'}, Event{Kind: KeyPressed, Key: 'z'})
	if !in.Down('a') || !in.Pressed('Z') || in.Down('[') {
		t.Errorf("after A and z, a is %t, Z is %t and [ is %t", in.Down('a'), in.Pressed('Z'), in.Down('['))
	}
	in.Advance(Event{Kind: KeyReleased, Key: 'a'})
	if in.Down('A') || !in.Released('A') {
		t.Error("releasing a left A down")
	}
}
