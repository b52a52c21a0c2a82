package scene

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestSticksHaveARoundDeadZone(t *testing.T) {
	for _, c := range []struct {
		deadZone  float32
		raw, want mgl32.Vec2
	}{
		{0, mgl32.Vec2{0.12, -0.15}, mgl32.Vec2{}},
		{0, mgl32.Vec2{0.36, -0.48}, mgl32.Vec2{0.3, -0.4}},
		{0, mgl32.Vec2{1, 1}, mgl32.Vec2{math.Sqrt2 / 2, math.Sqrt2 / 2}},
		{0.5, mgl32.Vec2{0, 0.75}, mgl32.Vec2{0, 0.5}},
		{Off, mgl32.Vec2{0.01, 0}, mgl32.Vec2{0.01, 0}},
		{float32(math.NaN()), mgl32.Vec2{1, 0}, mgl32.Vec2{1, 0}},
		{0, mgl32.Vec2{float32(math.NaN()), 1}, mgl32.Vec2{}},
	} {
		in := Input{DeadZone: c.deadZone}
		in.Advance(Event{Kind: PadMoved, Pad: 2, Key: PadRightStick, Vector: c.raw})
		in.Advance()
		if pad := in.Pads[2]; !(pad.RightStick.Sub(c.want).Len() < 1e-6) || pad.LeftStick != (mgl32.Vec2{}) || !pad.Connected {
			t.Errorf("%+v: got %+v", c, pad)
		}
	}
}

func TestATriggerIsAlsoAButton(t *testing.T) {
	var in Input
	for _, c := range []struct {
		raw, want     float32
		down, pressed bool
	}{{0.1, 0, false, false}, {0.6, 0.5, true, true}, {0.44, 0.3, true, false}, {1, 1, true, false}, {0.2, 0, false, false}} {
		in.Advance(Event{Kind: PadMoved, Key: PadLeftTrigger, Vector: mgl32.Vec2{c.raw}})
		if mgl32.Abs(in.Pads[0].LeftTrigger-c.want) > 1e-6 || in.Down(PadLeftTrigger) != c.down || in.Pressed(PadLeftTrigger) != c.pressed {
			t.Errorf("%+v: got %+v", c, in.Pads[0])
		}
	}
}

func TestPadsAreApartAndTogether(t *testing.T) {
	var in Input
	in.Advance(Event{Kind: PadConnected, Pad: 1, Text: "second"}, Event{Kind: KeyPressed, Key: PadA}, Event{Kind: KeyPressed, Key: PadA, Pad: 1},
		Event{Kind: PadMoved, Pad: 1, Key: PadLeftStick, Vector: mgl32.Vec2{1, 0}},
		Event{Kind: KeyPressed, Key: PadB, Pad: MaxPads}, Event{Kind: PadConnected, Pad: -1})
	if !in.Pressed(PadA) || !in.Pads[1].Pressed(PadA) || in.Pads[2].Down(PadA) || in.Down(PadB) || in.Pads[0].Down('W') || in.Pads[1].Name != "second" {
		t.Errorf("got %+v", in.Pads[:3])
	}
	in.Advance(Event{Kind: PadDisconnected, Pad: 1})
	if !in.Down(PadA) || !in.Pads[1].Released(PadA) || in.Pads[0].Released(PadA) || in.Pads[0].Pressed(PadA) {
		t.Errorf("got %+v", in.Pads[:3])
	}
	in.Advance(Event{Kind: KeyReleased, Key: PadA})
	if in.Down(PadA) || !in.Released(PadA) || in.Pads[1] != (Pad{}) {
		t.Errorf("got %+v", in.Pads[:3])
	}
}

func TestLosingTheFocusLetsGoOfEverything(t *testing.T) {
	var in Input
	in.Advance(Event{Key: 'W'}, Event{Key: PadX}, Event{Kind: PadMoved, Key: PadLeftStick, Vector: mgl32.Vec2{1, 0}})
	if !in.Focused() || in.Minimized() {
		t.Error("it starts in the background")
	}
	in.Advance(Event{Kind: FocusLost}, Event{Kind: Minimized})
	if in.Focused() || !in.Minimized() || in.Down('W') || !in.Released('W') || in.Released('S') || in.Down(PadX) || in.Pads[0].LeftStick[0] != 0 {
		t.Errorf("got %+v", in)
	}
	in.Advance(Event{Kind: Restored}, Event{Kind: FocusGained})
	if !in.Focused() || in.Minimized() || !in.Pads[0].Connected {
		t.Errorf("got %+v", in)
	}
}

func TestRepeatsRawMotionAndScale(t *testing.T) {
	var in Input
	in.Advance(Event{Key: KeyBackspace}, Event{Kind: MouseMoved, Vector: mgl32.Vec2{3, 4}}, Event{Kind: Rescaled})
	if !in.Repeated(KeyBackspace) || in.Motion != (mgl32.Vec2{3, 4}) || in.Cursor != (mgl32.Vec2{}) || in.Scale != 1 {
		t.Errorf("got %+v", in)
	}
	in.Advance(Event{Kind: Rescaled, Vector: mgl32.Vec2{1.5}})
	if in.Repeated(KeyBackspace) {
		t.Error("it repeats in every tick")
	}
	in.Advance(Event{Kind: KeyRepeated, Key: KeyBackspace})
	if !in.Repeated(KeyBackspace) || in.Pressed(KeyBackspace) || !in.Down(KeyBackspace) || in.Scale != 1.5 {
		t.Errorf("got %+v", in)
	}
}
