package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// Surface describes a material in glTF's metallic-roughness model. The zero value is opaque, white
// and glossy. Where zero stands for another default, [Off] and [Exactly] give a true zero.
type Surface struct {
	BaseColor           mgl32.Vec4 // Linear RGBA. Default: white; to fade through zero, see Exactly.
	Metallic, Roughness float32
	Emissive            mgl32.Vec3 // Linear light; may exceed 1.

	BaseColorMap         Map
	MetallicRoughnessMap Map // Roughness in green and metalness in blue, multiplied by the factors.
	NormalMap            Map
	OcclusionMap         Map     // In red. It darkens ambient and sky light only.
	EmissiveMap          Map     // Multiplied by Emissive.
	NormalScale          float32 // Default: 1; see Exactly.
	OcclusionStrength    float32 // Default: 1; see Exactly.

	Alpha       AlphaMode
	AlphaCutoff float32 // For Mask. Default: 0.5; see Exactly.
	DoubleSided bool
	// Unlit shows the base colour whatever the lights and the exposure.
	Unlit bool

	// Shader replaces the standard shading. It can read all of the above, Parameters and ShaderMaps.
	Shader     *Shader
	Parameters [4]mgl32.Vec4
	ShaderMaps [3]Map // The shader supplies their coordinates.

	// The rest are glTF's material extensions. Each costs nothing at its zero value. Unlit surfaces and
	// users' fragment shaders ignore them.

	// IOR is the index of refraction. Default: 1.5. At +Inf, Specular.Color alone is the reflection head on.
	IOR                 float32
	Specular            Specular
	Clearcoat           Clearcoat
	Sheen               Sheen
	Transmission        Transmission
	DiffuseTransmission DiffuseTransmission
	Iridescence         Iridescence
	Anisotropy          Anisotropy
}

// AlphaMode says what the base colour's alpha does.
type AlphaMode uint8

// The alpha modes of glTF.
const (
	Opaque AlphaMode = iota // Alpha is ignored.
	Mask                    // Pixels under the cutoff are left out, of shadows too.
	Blend                   // Drawn after the rest, far to near, and solid where alpha is 1. Casts no shadow.
)

// Map lays a texture on a surface. Coordinates are scaled, then rotated, then offset.
type Map struct {
	Texture     *Texture
	Sampler     Sampler
	Coordinates Coordinates
	Scale       mgl32.Vec2 // Default: 1, 1; see Exactly.
	Rotation    float32    // Radians, counter-clockwise.
	Offset      mgl32.Vec2
}

// Coordinates says where a map's coordinates come from.
type Coordinates uint8

// ScreenSpace is the pixel's place in the view, from 0 to 1: what mirrors and water need.
const (
	UV Coordinates = iota
	UV2
	ScreenSpace
)

// Sampler says how a texture is read. The zero value repeats, and filters smoothly.
type Sampler struct {
	WrapU, WrapV    Wrap
	Magnify, Minify Filter
	Mipmaps         Filter // Between levels.
	NoMipmaps       bool
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	MirroredRepeat
)

// Filter says how neighbouring texels are mixed.
type Filter uint8

// The filters.
const (
	Smooth Filter = iota
	Nearest
)

// Material is a surface that any number of objects and scenes can show. Any goroutine may call its
// methods, and none waits for a frame. A change takes effect with the tick that is running, or the next.
type Material struct{ cell asset.Cell[asset.Material] }

// NewMaterial copies s.
func NewMaterial(s Surface) *Material {
	m := new(Material)
	m.cell.Init(s.pack())
	return m
}

// Replace changes the surface. It allocates: for a colour that changes every tick, see Scene.SetTint.
func (m *Material) Replace(s Surface) error { return replace(&m.cell, s.pack(), "material") }

// Release frees the material, but not its textures. Objects that still use it draw nothing.
// A scene holds each material that it has shown until this is called. Calling it again does nothing.
func (m *Material) Release() { m.cell.Replace(nil) }

// SRGB returns the opaque linear colour that is written 0xRRGGBB.
// For a light or another colour with no alpha, use SRGB(hex).Vec3().
func SRGB(hex uint32) mgl32.Vec4 {
	channel := func(shift int) float32 { return float32(asset.SRGBToLinear(float64(hex>>shift&255) / 255)) }
	return mgl32.Vec4{channel(16), channel(8), channel(0), 1}
}

var white = mgl32.Vec4{1, 1, 1, 1}

func (s *Surface) pack() *asset.Material {
	m := new(asset.Material)
	s.packInto(m)
	return m
}

// packInto must not allocate for an opaque surface: frames call it for animated materials.
func (s *Surface) packInto(m *asset.Material) {
	*m = asset.Material{Factors: asset.Factors{
		BaseColor:   cmp.Or(s.BaseColor, white),
		Emissive:    s.Emissive,
		AlphaCutoff: cmp.Or(s.AlphaCutoff, 0.5),
		Metallic:    s.Metallic,
		Roughness:   s.Roughness,
		NormalScale: cmp.Or(s.NormalScale, 1),
		Occlusion:   cmp.Or(s.OcclusionStrength, 1),
		Parameters:  s.Parameters,
	}}
	m.Class = when(s.Alpha == Mask, asset.Masked) | when(s.Alpha == Blend, asset.Blended) |
		when(s.DoubleSided, asset.DoubleSided) | when(s.Unlit, asset.Unlit) | when(s.Shader != nil, asset.Custom)
	m.Class |= when(s.Alpha == Blend && m.Factors.BaseColor[3] < 0.99, asset.SeeThrough)
	if s.Shader != nil {
		m.Shader = &s.Shader.code
		m.Class |= when(m.Shader.Vertex != nil, asset.Displaced)
	}
	maps := [asset.Maps]*Map{
		&s.BaseColorMap, &s.MetallicRoughnessMap, &s.NormalMap, &s.OcclusionMap, &s.EmissiveMap,
		&s.ShaderMaps[0], &s.ShaderMaps[1], &s.ShaderMaps[2],
	}
	for i, source := range maps {
		if source.Texture == nil {
			continue
		}
		m.Pictures[i], m.Textures[i], m.Samplers[i] = &source.Texture.cell, &source.Texture.cell.Cell, source.Sampler.pack()
		if i == asset.BaseColorMap && s.Alpha != Opaque && (m.Shader == nil || m.Shader.Fragment == nil) {
			m.Textures[i] = m.Pictures[i].ForAlpha(when(s.Alpha == Mask, m.Factors.AlphaCutoff/m.Factors.BaseColor[3]))
		}
		if i < asset.StandardMaps {
			m.Class |= 1 << i
			m.Factors.Mappings[i] = source.mapping()
		}
	}
}

func (s Sampler) pack() asset.Sampler {
	return asset.Sampler{
		WrapU: asset.Wrap(s.WrapU), WrapV: asset.Wrap(s.WrapV), NoMipmaps: s.NoMipmaps,
		NearestMagnify: s.Magnify == Nearest, NearestMinify: s.Minify == Nearest, NearestMipmap: s.Mipmaps == Nearest,
	}
}

func (m *Map) mapping() asset.Mapping {
	scale := cmp.Or(m.Scale, mgl32.Vec2{1, 1})
	sin, cos := math.Sincos(float64(m.Rotation))
	return asset.Mapping{
		U:      mgl32.Vec3{float32(cos) * scale[0], float32(sin) * scale[1], m.Offset[0]},
		V:      mgl32.Vec3{float32(-sin) * scale[0], float32(cos) * scale[1], m.Offset[1]},
		Source: uint32(m.Coordinates),
	}
}

func when[T any](condition bool, value T) (zero T) {
	if condition {
		return value
	}
	return zero
}
