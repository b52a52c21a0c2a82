package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// Environment is what surrounds the objects, and how their light becomes a picture. The zero value is a fair day.
type Environment struct {
	Sun Sun
	Sky Sky
	// Ambient is light that comes equally from everywhere, besides the sky's. A white surface shows exactly it.
	Ambient mgl32.Vec3
	Fog     Fog
	// Exposure multiplies all light. At 1, the default, a pixel is intensity × BRDF × cosine before tone mapping.
	// To fade to black, see Exactly.
	Exposure float32
	ToneMap  ToneMap
	// Bloom is the share of all light that spreads into a glow, from 0 to 1; a lens is about 0.05. The picture gets no
	// brighter as a whole, so only what is far beyond white shows a halo. It applies to lit views on the screen.
	Bloom float32
	// AmbientOcclusion dims ambient and sky light in corners, as far as each view sees them: from 0 to 1.
	AmbientOcclusion float32
	// OcclusionRadius is how far off a surface can be and still dim another. Default: 0.5 m.
	OcclusionRadius float32
}

// Sun is a directional light with cascaded shadows.
type Sun struct {
	Direction mgl32.Vec3 // Towards it. Default: high, and over the left shoulder of a camera that looks down -Z.
	Color     mgl32.Vec3 // Default: white; see Exactly.
	Intensity float32    // Lux. Default: 3; to fade through zero, see Exactly.
	NoShadows bool
	// ShadowDistance is how far from the camera shadows reach. The nearer, the sharper. Default: 80 m.
	ShadowDistance float32
}

// Sky is a procedural backdrop that also lights the scene. Its colours are linear, and may change in each tick.
type Sky struct {
	Zenith, Horizon, Ground, Cloud mgl32.Vec3 // Default: those of a fair day. For black, fill one with Off.
	// Light scales the light that the sky gives, but not how it looks. Default: 1; see Exactly.
	Light float32
	// Panorama, if it has a texture, takes the place of the colours.
	Panorama Panorama
}

// Panorama is a picture of all that surrounds a scene, which lights it and is its sky. To have only the light,
// see View.NoSky. The Sun is apart from it, so turn that off or aim it to match.
//
// The GPU blurs a new picture for rough surfaces. In real time that takes some frames, in which the old light stays. It is
// a plain value.
type Panorama struct {
	// Texture is equirectangular: its middle lies towards +X, a quarter further right is +Z, and its top is +Y.
	// ReadTexture opens a Radiance .hdr file. It needs its mipmaps, and cannot be a view's target.
	Texture  *Texture
	Strength float32 // Default: 1; see Exactly.
	Rotation float32 // Radians about +Y.
	Blur     float32 // How the sky looks: from 0, sharp, to 1, as the roughest metal reflects it.
}

// Fog hides what is far from the camera. The zero value is none.
type Fog struct {
	Start, End float32    // Where it begins, and where it hides all.
	Color      mgl32.Vec3 // Default: that of the sky behind.
}

// ToneMap fits light of any strength to a screen.
type ToneMap uint8

// The tone maps.
const (
	ToneMapNeutral  ToneMap = iota // Khronos PBR Neutral: base colours stay true, and only highlights are compressed.
	ToneMapFilmic                  // A fit of the ACES curve, with more contrast.
	ToneMapReinhard                // x / (1 + x).
	ToneMapNone                    // What is over 1 is clipped.
)

// Environment returns what SetEnvironment was last given.
func (s *Scene) Environment() Environment { return s.environment }

// SetEnvironment changes the environment.
func (s *Scene) SetEnvironment(e Environment) {
	if s.check("SetEnvironment", e.check()) {
		s.environment, s.world.Environment = e, e.resolve()
		if picture := e.Sky.Panorama.Texture; picture != nil {
			s.world.Environment.Panorama.Texture = s.world.UseTexture(&picture.cell.Cell)
		}
	}
}

func (e *Environment) check() error {
	sum := e.Sun.Intensity + e.Sun.ShadowDistance + e.Sky.Light + e.Fog.Start + e.Fog.End + e.Exposure + e.OcclusionRadius
	for _, v := range [...]mgl32.Vec3{e.Sun.Direction, e.Sun.Color, e.Sky.Zenith, e.Sky.Horizon, e.Sky.Ground, e.Sky.Cloud, e.Ambient, e.Fog.Color} {
		sum += v[0] + v[1] + v[2]
	}
	switch {
	case !geom.Finite(sum) || min(e.Sun.Intensity, e.Sun.ShadowDistance, e.Sky.Light, e.Fog.Start, e.Exposure, e.OcclusionRadius) < 0:
		return fmt.Errorf("environment %+v has a negative or infinite value", *e)
	case e.Fog.End < e.Fog.Start:
		return fmt.Errorf("fog starts at %g but ends at %g", e.Fog.Start, e.Fog.End)
	case !(e.Bloom >= 0 && e.Bloom <= 1):
		return fmt.Errorf("bloom must be from 0 to 1, not %g", e.Bloom)
	case !(e.AmbientOcclusion >= 0 && e.AmbientOcclusion <= 1):
		return fmt.Errorf("ambient occlusion must be from 0 to 1, not %g", e.AmbientOcclusion)
	case e.ToneMap > ToneMapNone:
		return fmt.Errorf("unknown tone map %d", e.ToneMap)
	}
	return e.Sky.Panorama.check()
}

func (p *Panorama) check() error {
	if !geom.Finite(p.Strength+p.Rotation) || p.Strength < 0 || !(p.Blur >= 0 && p.Blur <= 1) {
		return fmt.Errorf("the panorama has strength %g, rotation %g and blur %g: they must be finite, and the blur from 0 to 1", p.Strength, p.Rotation, p.Blur)
	}
	if p.Texture != nil {
		if picture := p.Texture.cell.Load(); picture != nil && picture.IsTarget() {
			return errors.New("the panorama is a view's target: give it a picture")
		}
	}
	return nil
}

func (e *Environment) resolve() state.Environment {
	intensity, skyLight := orOff(e.Sun.Intensity, 3), orOff(e.Sky.Light, 1)
	return state.Environment{
		SunDirection:   cmp.Or(e.Sun.Direction, mgl32.Vec3{-0.35, 0.75, 0.56}).Normalize(),
		SunColor:       cmp.Or(e.Sun.Color, white.Vec3()).Mul(intensity),
		ShadowDistance: when(!e.Sun.NoShadows && intensity > 0, orOff(e.Sun.ShadowDistance, 80)),
		Zenith:         cmp.Or(e.Sky.Zenith, mgl32.Vec3{0.29, 0.43, 0.70}),
		Horizon:        cmp.Or(e.Sky.Horizon, mgl32.Vec3{0.76, 0.79, 0.82}),
		Ground:         cmp.Or(e.Sky.Ground, mgl32.Vec3{0.36, 0.355, 0.35}),
		Cloud:          cmp.Or(e.Sky.Cloud, mgl32.Vec3{1.15, 1.08, 1.0}),
		SkyLight:       skyLight,
		Ambient:        e.Ambient,
		FogColor:       e.Fog.Color, FogFromSky: e.Fog.Color == mgl32.Vec3{}, FogStart: e.Fog.Start, FogEnd: e.Fog.End,
		Exposure: cmp.Or(e.Exposure, 1),
		ToneMap:  uint32(e.ToneMap),
		Bloom:    e.Bloom,
		Panorama: state.Panorama{Strength: cmp.Or(e.Sky.Panorama.Strength, 1), Rotation: e.Sky.Panorama.Rotation, Blur: e.Sky.Panorama.Blur},

		AmbientOcclusion: e.AmbientOcclusion,
		OcclusionRadius:  cmp.Or(e.OcclusionRadius, 0.5),
	}
}

// orOff applies a default, and turns Off into an exact zero so that the feature can be skipped.
func orOff(value, byDefault float32) float32 { return when(value != Off, cmp.Or(value, byDefault)) }
