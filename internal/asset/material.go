package asset

import "github.com/go-gl/mathgl/mgl32"

// A material's texture bindings. The standard maps come first, then those for users' shaders.
const (
	BaseColorMap = iota
	MetallicRoughnessMap
	NormalMap
	OcclusionMap
	EmissiveMap
	StandardMaps
	Maps = StandardMaps + 3
)

// Class is what a pipeline must know of a material. Opaque draws are ordered by it,
// so masked ones, which defeat early depth tests, come after the rest.
//
//	 10       9       8       7      6            5        4..0
//	Blended  Masked  Custom  Unlit  DoubleSided  Displaced one bit for each standard map
type Class uint16

// The bits of a Class.
const (
	MapBits     Class = 1<<StandardMaps - 1
	Displaced   Class = 1 << 5 // A user's vertex shader places its vertices, so they may be anywhere at any time.
	DoubleSided Class = 1 << 6
	Unlit       Class = 1 << 7
	Custom      Class = 1 << 8
	Masked      Class = 1 << 9
	Blended     Class = 1 << 10
	SeeThrough  Class = 1 << 11 // It is blended, and its alpha never reaches 1.
)

// Binds reports whether materials of this class have a descriptor set or a shader of their own.
func (c Class) Binds() bool { return c&(MapBits|Custom) != 0 }

// Factors is a material as shaders read it.
type Factors struct {
	BaseColor   mgl32.Vec4
	Emissive    mgl32.Vec3
	AlphaCutoff float32
	Metallic    float32
	Roughness   float32
	NormalScale float32
	Occlusion   float32
	Parameters  [4]mgl32.Vec4
	Mappings    [StandardMaps]Mapping
}

// Mapping turns coordinates into a map's: u = (x, y, 1)·U, and likewise v.
type Mapping struct {
	U      mgl32.Vec3
	Source uint32 // A scene.Coordinates.
	V      mgl32.Vec3
	_      uint32
}

// Wrap has the values of scene.Wrap.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	MirroredRepeat
)

// Sampler says how a texture is read.
type Sampler struct {
	WrapU, WrapV                                 Wrap
	NearestMagnify, NearestMinify, NearestMipmap bool
	NoMipmaps, NoAnisotropy                      bool
}

// Shader is a user's SPIR-V. A nil stage is the standard one.
type Shader struct{ Vertex, Fragment []byte }

// Material is everything that a draw needs but its mesh.
type Material struct {
	Class    Class
	Factors  Factors
	Textures [Maps]*Cell[Texture]
	Pictures [Maps]*Picture // Whose versions those are.
	Samplers [Maps]Sampler
	Shader   *Shader
}
