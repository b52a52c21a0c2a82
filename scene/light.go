package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// LightKind says how a light spreads.
type LightKind uint8

// The lights of KHR_lights_punctual. Spot and directional lights shine down their object's -Z.
const (
	PointLight LightKind = iota
	SpotLight
	DirectionalLight
)

// Light shines from an object, and is off while the object is hidden. The zero value gives no light.
type Light struct {
	Kind  LightKind
	Color mgl32.Vec3 // Linear. Default: white.
	// Intensity is in candela, or in lux for a directional light.
	Intensity float32
	// Range is where the light has faded to nothing. Default: where it becomes too dim to see.
	// Pixels out of range don't pay for the light, so a short one is fast.
	Range float32
	// A spot fades between these angles from its axis, in radians. OuterCone defaults to 45 degrees.
	InnerCone, OuterCone float32
	// Shadows is for spots: the eight nearest that ask get them. For directional shadows, see Sun.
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
