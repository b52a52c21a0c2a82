package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/texel"
)

// Surface describes a material in glTF's metallic-roughness model. The zero value is opaque, white
// and glossy. Where zero stands for another default, [Off] and [Exactly] give a value too small to see.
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
	// NoToneMap leaves the surface out of the screen's tone map. With Unlit, its colour is then shown exactly.
	NoToneMap bool
	// Billboard turns objects to each camera, and for their shadows to each light. Rays meet them as they are posed.
	Billboard Facing
	// Decal paints the surface on the opaque objects within a box, along the object's -Y, with the top of its maps
	// towards -Z. The box reaches from -0.5 to 0.5 in the object's space: give it Cuboid(1, 1, 1) as its mesh, and a scale.
	// It fades where a surface is steep. A decal has no Shader, and its alpha always counts.
	Decal bool
	// PointSize is the width of points in pixels, up to render.Device.MaxPointSize: 64 or more on most. Default: 1.
	PointSize float32

	// Shader replaces the standard shading. It can read all of the above, Parameters and ShaderMaps.
	Shader     *Shader
	Parameters [4]mgl32.Vec4
	ShaderMaps [3]Map // The shader supplies their coordinates.

	// The rest are glTF's material extensions. Each costs nothing at its zero value. Unlit surfaces, decals
	// and those with a Shader ignore them.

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

// The alpha modes. All but the last are glTF's.
const (
	Opaque AlphaMode = iota // Alpha is ignored.
	Mask                    // Pixels under the cutoff are left out, of shadows too.
	Blend                   // Drawn after the rest, far to near, and solid where alpha is 1. Casts no shadow.
	Add                     // Its light, times its alpha, is added to what is behind it. Casts no shadow.
)

// Facing says how a billboard turns. Its mesh should face +Z, and turns about its origin.
type Facing uint8

// The ways to face.
const (
	Fixed      Facing = iota // It is no billboard.
	FaceCamera               // It lies in the plane of the picture. Of the object's pose only the place and the scale count.
	Upright                  // It turns about the object's Y axis alone, as a tree should.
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
	m.cell.Init(s.pack(s.lobes()))
	return m
}

// Replace changes the surface. It allocates: for a colour that changes every tick, see Scene.SetTint.
func (m *Material) Replace(s Surface) error { return replace(&m.cell, s.pack(s.lobes()), "material") }

// Release frees the material, but not its textures. Objects that still use it draw nothing.
// A scene holds each material that it has shown until this is called. Calling it again does nothing.
func (m *Material) Release() { m.cell.Replace(nil) }

// SRGB returns the opaque linear colour that is written 0xRRGGBB.
// For a light or another colour with no alpha, use SRGB(hex).Vec3().
func SRGB(hex uint32) mgl32.Vec4 {
	channel := func(shift int) float32 { return float32(texel.SRGBToLinear(float64(hex>>shift&255) / 255)) }
	return mgl32.Vec4{channel(16), channel(8), channel(0), 1}
}

var white = mgl32.Vec4{1, 1, 1, 1}
