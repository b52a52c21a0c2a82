package scene

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// MaxLights limits the lights in one scene.
const MaxLights = 1 << 20

// LightKind says how a light spreads.
type LightKind uint8

// The lights of KHR_lights_punctual. Spot and directional lights shine down their object's -Z.
const (
	PointLight LightKind = iota
	SpotLight
	DirectionalLight
)

// Light shines from an object, and is off while the object is hidden. It lights every view, whatever the layers.
// The zero value gives no light.
type Light struct {
	Kind  LightKind
	Color mgl32.Vec3 // Linear. Default: white; to fade through black, see Exactly.
	// Intensity is in candela, or in lux for a directional light.
	Intensity float32
	// Range is where the light has faded to nothing. Default: where it becomes too dim to see.
	// Pixels out of range don't pay for the light, so a short one is fast.
	Range float32
	// A spot fades between these angles from its axis, in radians. OuterCone defaults to 45 degrees.
	InnerCone, OuterCone float32
	// Shadows are given to the eight nearest spots that ask, and the four nearest points. For directional shadows, see Sun.
	// In each view they are cast by that view's layers.
	Shadows bool
}

func (l *Light) check() error {
	switch {
	case l.Kind > DirectionalLight:
		return fmt.Errorf("light has unknown kind %d", l.Kind)
	case !geom.Finite(l.Color.Len()+l.Intensity+l.Range+l.InnerCone+l.OuterCone) || min(l.Intensity, l.Range, l.InnerCone, l.OuterCone) < 0:
		return fmt.Errorf("light %+v has a negative or infinite value", *l)
	}
	return nil
}

// dimmest is the illuminance, in lux, at which a light without a Range ends. At exposure 1 it shows as nothing.
const dimmest = 0.001

// SetLight gives an object a light, changes it, or with no intensity takes it away.
func (s *Scene) SetLight(o Object, light Light) {
	if !s.live("SetLight", o) || !s.check("SetLight", light.check()) {
		return
	}
	color := cmp.Or(light.Color, white.Vec3()).Mul(light.Intensity)
	brightest := max(color[0], color[1], color[2])
	if brightest <= 0 {
		s.world.RemoveLight(o.id())
		return
	}
	if s.world.Record(o.id()).Flags&state.HasLight == 0 && s.world.LightCount() == MaxLights {
		s.check("SetLight", fmt.Errorf("a scene holds at most %d lights", MaxLights))
		return
	}
	outer := min(cmp.Or(light.OuterCone, math.Pi/4), math.Pi/2)
	s.world.SetLight(o.id(), state.Light{
		Kind: state.LightKind(light.Kind), Color: color, Range: cmp.Or(light.Range, geom.Sqrt(brightest/dimmest)),
		InnerCone: min(light.InnerCone, outer), OuterCone: outer, Shadows: light.Shadows && light.Kind != DirectionalLight, Fades: light.Range == 0,
		Given: state.GivenLight{Color: light.Color, Intensity: light.Intensity, InnerCone: light.InnerCone, OuterCone: light.OuterCone, Shadows: light.Shadows},
	})
}
