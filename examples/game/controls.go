package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// controls are what the player means in this tick, whichever device says it.
type controls struct {
	run        mgl32.Vec3 // Along the ground, and at most 1 long.
	aim        mgl32.Vec3 // The right stick, along the ground.
	fire, slow bool

	usingPad       bool // A stick has moved since the mouse last did.
	cursor         mgl32.Vec2
	pointed, click bool

	down, right         int // Steps in a menu.
	accept, back, pause bool
}

func (c *controls) read(in *scene.Input) {
	var left, right mgl32.Vec2
	for i := range in.Pads {
		left, right = left.Add(in.Pads[i].LeftStick), right.Add(in.Pads[i].RightStick)
	}
	keys := mgl32.Vec2{float32(axis(in.Down('A'), in.Down('D'))), float32(axis(in.Down('S'), in.Down('W')))}
	c.run, c.aim = limited(onGround(left.Add(keys)), 1), onGround(right)
	c.fire = in.Down(scene.MouseLeft) || in.Pressed(scene.MouseLeft) || in.Down(scene.PadRightTrigger)
	c.slow = in.Down(scene.MouseRight) || in.Down(scene.KeyShift) || in.Down(scene.PadLeftTrigger)

	c.cursor, c.click = in.Cursor, in.Pressed(scene.MouseLeft)
	c.pointed = c.click || in.Motion.Len() > 0
	c.usingPad = left.Len()+right.Len() > 0 || c.usingPad && !c.pointed

	c.down = strokes(in, scene.KeyDown, scene.PadDown) - strokes(in, scene.KeyUp, scene.PadUp)
	c.right = strokes(in, scene.KeyRight, scene.PadRight) - strokes(in, scene.KeyLeft, scene.PadLeft)
	c.accept = in.Pressed(scene.KeyEnter) || in.Pressed(scene.PadA)
	c.back = in.Pressed(scene.KeyEscape) || in.Pressed(scene.PadB)
	c.pause = in.Pressed(scene.KeyEscape) || in.Pressed(scene.PadStart)
}

// strokes counts presses and repeats. When frames are slow, one tick gets several.
func strokes(in *scene.Input, key, button scene.Key) (count int) {
	for _, event := range in.Events {
		if (event.Kind == scene.KeyPressed || event.Kind == scene.KeyRepeated) && (event.Key == key || event.Key == button) {
			count++
		}
	}
	return count
}

func axis(negative, positive bool) int {
	switch {
	case negative == positive:
		return 0
	case negative:
		return -1
	}
	return 1
}

// onGround lays a stick on the floor, as a camera that looks along -Z sees it.
func onGround(stick mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{stick.X(), 0, -stick.Y()} }
