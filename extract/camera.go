package extract

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

func (x *Extractor) interpolate(v *state.View) geom.Camera {
	from, camera, t := &v.Previous, v.Camera, x.in.Alpha
	if t == 1 || x.globals.Cut || (from.Height > 0) != (camera.Height > 0) {
		return camera
	}
	camera.Eye = geom.Lerp(from.Eye, camera.Eye, t)
	camera.Target = geom.Lerp(from.Target, camera.Target, t)
	camera.Up = geom.Lerp(from.Up, camera.Up, t)
	camera.FOV = from.FOV + (camera.FOV-from.FOV)*t
	camera.Height = from.Height + (camera.Height-from.Height)*t
	camera.Shift = from.Shift.Add(camera.Shift.Sub(from.Shift).Mul(t))
	return camera.WithDefaults()
}

func (v *view) setCamera(viewFromWorld, projection mgl32.Mat4, orthographic bool) {
	v.uniforms.ClipFromWorld = projection.Mul4(viewFromWorld)
	v.uniforms.Right = viewFromWorld.Row(0).Vec3().Mul(1 / projection[0])
	v.uniforms.Down = viewFromWorld.Row(1).Vec3().Mul(1 / projection[5])
	v.uniforms.Forward = viewFromWorld.Row(2).Vec3().Mul(-1)
	v.uniforms.Orthographic = flag(orthographic)
	v.Orthographic = orthographic
	v.volume = geom.Frustum(v.uniforms.ClipFromWorld)
}

func ratio(size image.Point) float32 { return float32(max(size.X, 1)) / float32(max(size.Y, 1)) }
