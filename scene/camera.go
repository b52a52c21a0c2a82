package scene

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Camera says what a view sees. The zero value stands at the origin and looks down -Z.
type Camera struct {
	Eye, Target mgl32.Vec3
	Up          mgl32.Vec3 // Default: +Y.
	// FOV is the vertical field of view in radians. Default: 45 degrees.
	FOV float32
	// Height, when above zero, makes the camera orthographic, and is how many metres it sees from top to bottom.
	// Where Target is far off, Sun.ShadowDistance is then spent on both sides of that, and not from the Eye.
	Height float32
	// Near defaults to 5 cm, or a hundredth of the way to Target if that is less. Far defaults to infinity.
	// An orthographic camera sees from its eye to 100 times its Height beyond its Target.
	Near, Far float32

	// Shift moves the point where the camera's axis meets the picture, right and down from the middle,
	// in shares of the picture's width and height.
	Shift mgl32.Vec2
	// PixelAspect is how many times wider than high a pixel sees. Default: 1.
	PixelAspect float32
}

// WithIntrinsics returns the camera with a pinhole's calibration, for a view of the given size. All are in pixels, as
// OpenCV has them: +Y is down, and the middle of the top left pixel is 0, 0.
func (c Camera) WithIntrinsics(focalLength, principalPoint, size mgl32.Vec2) Camera {
	c.FOV, c.Height = float32(2*math.Atan(float64(size[1]/2/focalLength[1]))), 0
	c.PixelAspect = focalLength[1] / focalLength[0]
	c.Shift = mgl32.Vec2{(principalPoint[0]+0.5)/size[0] - 0.5, (principalPoint[1]+0.5)/size[1] - 0.5}
	return c
}

// Ray is a half-line. Distances along it are multiples of Direction.
type Ray struct{ Origin, Direction mgl32.Vec3 }

// At returns the point at a distance along the ray.
func (r Ray) At(distance float32) mgl32.Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }

func (c Camera) resolve() geom.Camera { return geom.Camera(c).WithDefaults() }

// Ray returns the ray, of unit direction, through a point of a view of the given size.
// Both are in pixels, from the top left.
func (c Camera) Ray(point, size mgl32.Vec2) Ray {
	camera := c.resolve()
	view, projection := camera.View(), camera.Projection(size[0]/size[1])
	right, up, forward := view.Row(0).Vec3(), view.Row(1).Vec3(), view.Row(2).Vec3().Mul(-1)
	offset := right.Mul((2*(point[0]/size[0]-c.Shift[0]) - 1) / projection[0]).Add(up.Mul((2*(point[1]/size[1]-c.Shift[1]) - 1) / projection[5]))
	if camera.Height > 0 {
		return Ray{camera.Eye.Add(offset), forward}
	}
	return Ray{camera.Eye, forward.Add(offset).Normalize()}
}

// Project returns the pixel at which a view of the given size shows a point. It reports false
// for a point that is behind a perspective camera.
func (c Camera) Project(point mgl32.Vec3, size mgl32.Vec2) (mgl32.Vec2, bool) {
	camera := c.resolve()
	clip := camera.Projection(size[0] / size[1]).Mul4x1(camera.View().Mul4x1(point.Vec4(1)))
	return mgl32.Vec2{(clip[0]/clip[3] + 1) / 2 * size[0], (clip[1]/clip[3] + 1) / 2 * size[1]}, clip[3] > 0
}

// Transformed returns the camera carried by a matrix, such as Scene.World of a model's camera node.
func (c Camera) Transformed(m mgl32.Mat4) Camera {
	camera := c.resolve()
	c.Eye, c.Target = mgl32.TransformCoordinate(camera.Eye, m), mgl32.TransformCoordinate(camera.Target, m)
	c.Up = mgl32.TransformNormal(camera.Up, m)
	return c
}

func (c Camera) check() error {
	r := c.resolve()
	switch {
	case !geom.Finite(r.Eye.Len() + r.Target.Len() + r.Up.Len() + r.Height + r.Near + r.Far + r.Shift.Len() + r.PixelAspect):
		return fmt.Errorf("camera %+v is not finite", c)
	case !(r.FOV > 0 && r.FOV < math.Pi):
		return fmt.Errorf("camera's field of view is %g, and must be between 0 and pi radians", c.FOV)
	case r.PixelAspect < 0:
		return fmt.Errorf("camera's pixel aspect is %g, and must not be negative", c.PixelAspect)
	case r.Height < 0:
		return fmt.Errorf("camera's height is %g, and must not be negative", c.Height)
	case r.Height == 0 && r.Near <= 0, r.Far != 0 && r.Far <= r.Near:
		return fmt.Errorf("camera sees from %g to %g, and needs 0 < Near < Far", r.Near, r.Far)
	}
	return nil
}
