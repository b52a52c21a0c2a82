package extract

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

func (v *view) setEnvironment(e *state.Environment, settings *state.View) {
	u := &v.uniforms
	u.Origin = vector(v.Rect.Min)
	u.Shading = settings.Shading
	u.Exposure = e.Exposure
	u.ToneMap = e.ToneMap
	u.SunDirection = e.SunDirection
	u.SunColor = e.SunColor
	u.SkyLight = e.SkyLight
	u.Ambient = e.Ambient
	u.SkyColors = [...]mgl32.Vec4{e.Zenith.Vec4(0), e.Horizon.Vec4(0), e.Ground.Vec4(0), e.Cloud.Vec4(0)}
	sin, cos := math.Sincos(float64(e.Panorama.Rotation))
	u.Panorama = mgl32.Vec4{float32(cos), float32(sin), e.Panorama.Strength, e.Panorama.Blur}
	v.Occluded = e.AmbientOcclusion > 0 && v.Lit && !v.blendsAll
	if v.Occluded {
		u.AmbientOcclusion = e.AmbientOcclusion
	}
	if settings.Shading != drawlist.ShadingLit {
		u.Exposure, u.ToneMap = 1, drawlist.ToneMapNone
	} else if e.FogEnd > 0 {
		u.FogColor = e.FogColor
		u.FogFromSky = flag(e.FogFromSky)
		u.FogStart = e.FogStart
		u.FogScale = 1 / max(e.FogEnd-e.FogStart, 1e-6)
	}
	// On the screen the background is mixed in after tone mapping, which keeps it exact.
	background := settings.Background.Vec3().Mul(settings.Background[3]).Vec4(settings.Background[3])
	if v.kind == targetView {
		v.Clear = background
	} else {
		u.Background = background
	}
}

func vector(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
