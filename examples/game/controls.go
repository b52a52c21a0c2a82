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

	down, right         int // A step in a menu: -1, 0 or 1.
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

	stepped := func(key, button scene.Key) bool { return in.Repeated(key) || in.Repeated(button) }
	c.down = axis(stepped(scene.KeyUp, scene.PadUp), stepped(scene.KeyDown, scene.PadDown))
	c.right = axis(stepped(scene.KeyLeft, scene.PadLeft), stepped(scene.KeyRight, scene.PadRight))
	c.accept = in.Pressed(scene.KeyEnter) || in.Pressed(scene.PadA)
	c.back = in.Pressed(scene.KeyEscape) || in.Pressed(scene.PadB)
	c.pause = in.Pressed(scene.KeyEscape) || in.Pressed(scene.PadStart)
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
