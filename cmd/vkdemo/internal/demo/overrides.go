package demo

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// Overrides are the flags that change how any scene is seen. Nil leaves the scene's own choice.
type Overrides struct {
	Eye, Target *mgl32.Vec3
	FOV         float32 // Radians; zero for the scene's own.
	Background  *mgl32.Vec4
	Shading     scene.Shading

	Sun              *mgl32.Vec3
	SunIntensity     *float32
	Ambient          *float32
	ToneMap          *scene.ToneMap
	Bloom            *float32
	AmbientOcclusion *float32
	Panorama         scene.Panorama
	Exposure         float32 // Stops.
	NoShadows        bool
}

// Aimed reports whether the camera has been placed, so that a demo should not move it by itself.
func (o *Overrides) Aimed() bool { return o.Eye != nil || o.Target != nil }

// Camera returns a demo's own camera with the flags applied.
func (o *Overrides) Camera(c scene.Camera) scene.Camera {
	c.Eye, c.Target, c.FOV = or(o.Eye, c.Eye), or(o.Target, c.Target), cmp.Or(o.FOV, c.FOV)
	return c
}

// View returns a demo's own main view with the flags applied.
func (o *Overrides) View(v scene.View) scene.View {
	v.Camera, v.Shading = o.Camera(v.Camera), cmp.Or(o.Shading, v.Shading)
	if o.Background != nil {
		v.NoSky, v.Background = true, *o.Background
	}
	v.NoShadows = v.NoShadows || o.NoShadows
	return v
}

// Environment returns a demo's own environment with the flags applied.
func (o *Overrides) Environment(e scene.Environment) scene.Environment {
	if o.Panorama.Texture != nil {
		e.Sky.Panorama, e.Sky.Light = o.Panorama, 1
		if o.Sun == nil { // The picture has its own.
			e.Sun.Intensity = scene.Off
		}
	}
	if o.Sun != nil {
		e.Sun.Direction, e.Sun.Color = *o.Sun, mgl32.Vec3{}
	}
	if o.SunIntensity != nil {
		e.Sun.Intensity = cmp.Or(*o.SunIntensity, scene.Off)
	}
	if o.Ambient != nil {
		e.Sky.Light, e.Ambient = cmp.Or(cmp.Or(e.Sky.Light, 1)**o.Ambient, scene.Off), e.Ambient.Mul(*o.Ambient)
	}
	e.Exposure = cmp.Or(e.Exposure, 1) * float32(math.Exp2(float64(o.Exposure)))
	e.Bloom, e.AmbientOcclusion = or(o.Bloom, e.Bloom), or(o.AmbientOcclusion, e.AmbientOcclusion)
	e.ToneMap, e.Sun.NoShadows = or(o.ToneMap, e.ToneMap), e.Sun.NoShadows || o.NoShadows
	return e
}

func or[T any](given *T, own T) T {
	if given != nil {
		return *given
	}
	return own
}
