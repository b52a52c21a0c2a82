package demo

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// Look is the flags that change how any scene is seen. Nil leaves the scene's own choice.
type Look struct {
	Eye, Target *mgl32.Vec3
	FOV         float32 // Radians; zero for the scene's own.
	Background  *mgl32.Vec4
	Shading     scene.Shading

	Sun          *mgl32.Vec3
	SunIntensity *float32
	Ambient      *float32
	ToneMap      *scene.ToneMap
	NoShadows    bool
}

// Aimed reports whether the camera has been placed, so that a demo should not move it by itself.
func (l *Look) Aimed() bool { return l.Eye != nil || l.Target != nil }

// Camera returns a demo's own camera with the flags applied.
func (l *Look) Camera(c scene.Camera) scene.Camera {
	c.Eye, c.Target, c.FOV = or(l.Eye, c.Eye), or(l.Target, c.Target), cmp.Or(l.FOV, c.FOV)
	return c
}

// View returns a demo's own main view with the flags applied.
func (l *Look) View(v scene.View) scene.View {
	v.Camera, v.Shading = l.Camera(v.Camera), cmp.Or(l.Shading, v.Shading)
	if l.Background != nil {
		v.NoSky, v.Background = true, *l.Background
	}
	v.NoShadows = v.NoShadows || l.NoShadows
	return v
}

// Environment returns a demo's own environment with the flags applied.
func (l *Look) Environment(e scene.Environment) scene.Environment {
	if l.Sun != nil {
		e.Sun.Direction, e.Sun.Color = *l.Sun, mgl32.Vec3{}
	}
	if l.SunIntensity != nil {
		e.Sun.Intensity = cmp.Or(*l.SunIntensity, scene.Off)
	}
	if l.Ambient != nil {
		e.Sky.Light, e.Ambient = cmp.Or(cmp.Or(e.Sky.Light, 1)**l.Ambient, scene.Off), e.Ambient.Mul(*l.Ambient)
	}
	e.ToneMap, e.Sun.NoShadows = or(l.ToneMap, e.ToneMap), e.Sun.NoShadows || l.NoShadows
	return e
}

func or[T any](given *T, own T) T {
	if given != nil {
		return *given
	}
	return own
}
