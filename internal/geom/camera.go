package geom

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Camera has the fields of scene.Camera, which documents them.
type Camera struct {
	Eye, Target, Up mgl32.Vec3
	FOV             float32
	Height          float32
	Near, Far       float32
	Shift           mgl32.Vec2
	PixelAspect     float32
}

// WithDefaults fills in the zero fields.
func (c Camera) WithDefaults() Camera {
	if c.Eye == c.Target {
		c.Target = c.Eye.Sub(mgl32.Vec3{0, 0, 1})
	}
	if c.Up == (mgl32.Vec3{}) {
		c.Up = mgl32.Vec3{0, 1, 0}
	}
	if c.FOV == 0 {
		c.FOV = math.Pi / 4
	}
	distance := c.Target.Sub(c.Eye).Len()
	if c.Near == 0 && c.Height == 0 {
		c.Near = min(0.05, distance/100)
	}
	if c.Far == 0 && c.Height > 0 {
		c.Far = c.Near + 2*distance + 100*c.Height
	}
	return c
}

// View returns the matrix from world space to eye space, where the camera looks down -Z.
func (c *Camera) View() mgl32.Mat4 { return LookAlong(c.Eye, c.Target.Sub(c.Eye), c.Up) }

// LookAlong is a view matrix that also copes with looking straight along up.
func LookAlong(eye, direction, up mgl32.Vec3) mgl32.Mat4 {
	back := direction.Normalize().Mul(-1)
	right := up.Normalize().Cross(back)
	for _, other := range [...]mgl32.Vec3{{0, 0, -1}, {0, 1, 0}} {
		if right.Len() < 1e-5 {
			right = other.Cross(back)
		}
	}
	right = right.Normalize()
	up = back.Cross(right)
	return mgl32.Mat4FromRows(right.Vec4(-right.Dot(eye)), up.Vec4(-up.Dot(eye)), back.Vec4(-back.Dot(eye)), mgl32.Vec4{0, 0, 0, 1})
}

// Projection returns the matrix from eye space to Vulkan's clip space, with +Y down. Depth is
// reversed, 1 at the near plane and 0 at the far one, which spreads a float's precision evenly.
func (c *Camera) Projection(aspect float32) mgl32.Mat4 {
	aspect *= cmp.Or(c.PixelAspect, 1)
	shift := c.Shift.Mul(2)
	if c.Height > 0 {
		y, z := 2/c.Height, 1/(c.Far-c.Near)
		return mgl32.Mat4{0: y / aspect, 5: -y, 10: z, 12: shift[0], 13: shift[1], 14: c.Far * z, 15: 1}
	}
	y := float32(1 / math.Tan(float64(c.FOV)/2))
	var z float32
	if c.Far > 0 {
		z = c.Near / (c.Far - c.Near)
	}
	return mgl32.Mat4{0: y / aspect, 5: -y, 8: -shift[0], 9: -shift[1], 10: z, 11: -1, 14: c.Near * (1 + z)}
}

// Reflection mirrors space in a plane.
func Reflection(plane mgl32.Vec4) mgl32.Mat4 {
	plane = plane.Mul(1 / plane.Vec3().Len())
	return mgl32.Ident4().Sub(plane.Vec3().Vec4(0).OuterProd4(plane).Mul(2))
}
