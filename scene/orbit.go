package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Framing returns the camera moved so that a view of the given size shows all of a box, from whichever side.
// It keeps its direction; one with none looks from the front, a little above and to the right.
// Near and Far move outwards if they would cut the box.
func (c Camera) Framing(box Box, size mgl32.Vec2) Camera {
	back := cmp.Or(c.Eye.Sub(c.Target), mgl32.Vec3{0.45, 0.35, 1}).Normalize()
	radius := cmp.Or(float64(box.Size().Len())/2, 1)
	narrow := 1.0
	if size[0] > 0 && size[0] < size[1] {
		narrow = float64(size[0] / size[1])
	}
	distance := radius / math.Sin(math.Atan(math.Tan(float64(c.resolve().FOV)/2)*narrow))
	if c.Height > 0 {
		c.Height = float32(2 * radius / narrow)
	}
	c.Near = min(c.Near, float32(distance-radius))
	if c.Far > 0 {
		c.Far = max(c.Far, float32(distance+radius))
	}
	c.Target = box.Center()
	c.Eye = c.Target.Add(back.Mul(float32(distance)))
	return c
}

// Orbited returns the camera after a tick's input, as in a model viewer. Dragging with the left button turns it
// round its target and about +Y, with the right or the middle one slides both, and the wheel zooms.
func (c Camera) Orbited(in *Input) Camera {
	turning, sliding := in.turned != mgl32.Vec2{}, in.slid != mgl32.Vec2{}
	if in.Scroll[1] == 0 && !turning && !sliding {
		return c
	}
	camera, drag := c.resolve(), cmp.Or(in.turned, in.slid).Mul(1/max(in.Size[1], 1))
	offset := camera.Eye.Sub(camera.Target)
	distance := float64(offset.Len())
	yaw, pitch := math.Atan2(float64(offset[0]), float64(offset[2])), math.Asin(min(max(float64(offset[1])/distance, -1), 1))
	c.Target = camera.Target
	if turning {
		const steepest = math.Pi/2 - 0.01
		yaw, pitch = yaw-float64(drag[0])*math.Pi, min(max(pitch+float64(drag[1])*math.Pi, -steepest), steepest)
		c.Up = mgl32.Vec3{}
	} else if sliding {
		view, height := camera.View(), cmp.Or(c.Height, float32(2*distance*math.Tan(float64(camera.FOV)/2)))
		c.Target = c.Target.Sub(view.Row(0).Vec3().Mul(drag[0] * height)).Add(view.Row(1).Vec3().Mul(drag[1] * height))
	}
	// Zooming stops where floats could no longer tell the eye from the target, or hold the distance.
	zoom := min(max(distance*math.Pow(0.88, float64(in.Scroll[1])), 1e-9, 1e-4*float64(c.Target.Len())), 1e12) / distance
	if c.Height > 0 {
		c.Height = min(max(c.Height*float32(zoom), 1e-9), 1e12)
	} else {
		distance *= zoom
	}
	c.Eye = c.Target.Add(mgl32.Vec3{
		float32(math.Sin(yaw) * math.Cos(pitch)), float32(math.Sin(pitch)), float32(math.Cos(yaw) * math.Cos(pitch)),
	}.Mul(float32(distance)))
	return c
}
