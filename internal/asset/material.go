package asset

import "github.com/go-gl/mathgl/mgl32"

// A material's texture bindings. The standard maps come first, then those for users' shaders.
// A finish's maps take whichever are left. With the frame's four and a pass's two they are all that Vulkan promises.
const (
	BaseColorMap = iota
	MetallicRoughnessMap
	NormalMap
	OcclusionMap
	EmissiveMap
	StandardMaps
	Maps = StandardMaps + 5
)

// Class is what a pipeline must know of a material. Opaque draws are ordered by it,
// so masked ones, which defeat early depth tests, come after the rest.
// shaders/weft/v1/common.glsl has the same bits.
type Class uint32

// The bits of a Class.
const (
	MapBits     Class = 1<<StandardMaps - 1 // One for each standard map.
	Displaced   Class = 1 << 5              // A user's vertex shader places its vertices, so they may be anywhere at any time.
	DoubleSided Class = 1 << 6
	Unlit       Class = 1 << 7
	Custom      Class = 1 << 8
	Masked      Class = 1 << 9
	Blended     Class = 1 << 10
	SeeThrough  Class = 1 << 11 // It is blended, and its alpha never reaches 1.
	Finished    Class = 1 << 12 // Its Shader has a Finish.
	Glass       Class = 1 << 13 // What is behind it shows through.
	Additive    Class = 1 << 14 // It is blended, and hides nothing.
	Untoned     Class = 1 << 15 // It skips the tone map.
	Decal       Class = 1 << 16 // Its mesh is a box, and it is drawn on what lies in that.
	Billboard   Class = 1 << 17 // It turns to the camera,
	Upright     Class = 1 << 18 // about its own Y axis alone.

	Sorted = Blended | Glass | Decal // Any of these is drawn after the opaque objects, and casts no shadow.
)

// Binds reports whether materials of this class have a descriptor set or a shader of their own.
func (c Class) Binds() bool { return c&(MapBits|Custom|Finished) != 0 }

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
	Spare  uint32
}

// What the mappings' spare words hold. Users' shaders have fixed the size of Factors.
const (
	ExtraSpare     = iota // Where the material's Extra is in the Materials buffer, in vectors.
	PointSizeSpare        // The bits of a float.
)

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

// Shader is a user's SPIR-V, in which a nil stage is the standard one, or else a finish of the standard stages.
type Shader struct {
	Vertex, Fragment []byte
	Finish           Finish
}

// Material is everything that a draw needs but its mesh.
type Material struct {
	Class    Class
	Factors  Factors
	Textures [Maps]*Cell[Texture]
	Pictures [Maps]*Picture // Whose versions those are.
	Samplers [Maps]Sampler
	Shader   *Shader
	Extra    *Extra // Nil for most.
	Dropped  int    // How many maps there was no binding for.
}
