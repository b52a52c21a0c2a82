package drawlist

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// The types in this file are read by shaders/weft/v1, against which users compile their own shaders.
// Fields may be added at the end of Uniforms, and nothing else may change.

// ObjectPage is the Objects buffer's unit. Matrices are apart from the rest, since they change far more often.
type ObjectPage struct {
	Matrices [state.PageWords][state.WordObjects]geom.Affine
	Objects  [state.PageObjects]Object
}

// Object is what a vertex shader needs besides the matrix.
type Object struct {
	Material uint32
	Tint     uint32
	Palette  uint32 // The first of its joints' rows in the Deforms buffer, in vectors; or None.
	Weights  uint32 // The first of its morph weights there, in floats; or None.
}

// None is the index of nothing.
const None = math.MaxUint32

// Light is a light in the world. A point light has a cone that holds everything.
type Light struct {
	Position            mgl32.Vec3
	InverseRangeSquared float32
	Color               mgl32.Vec3
	Shadow              uint32 // An index into Uniforms.Shadows, or None.
	Direction           mgl32.Vec3
	PointShadow         float32 // One more than an index into Uniforms.PointShadows, or 0.
	ConeScale           float32
	ConeOffset          float32
	_                   [2]float32
}

// A view's lights are binned along each axis apart, and a pixel takes the intersection of its three bins.
// The Bins buffer holds, for each view, the range of words that each depth slice uses (first | end<<16),
// and then a mask of lights for each column, each row and each depth slice.
const (
	BinsPerAxis  = 32
	Cascades     = 4
	SpotShadows  = 8
	PointShadows = 4
)

// Shadow is one layer of the shadow maps.
type Shadow struct {
	ClipFromWorld mgl32.Mat4
	Texel         float32 // Its width in metres; for a spot, at a distance of one metre.
	Layer         float32 // Negative if nothing casts a shadow in it.
	_             [2]float32
}

// Uniforms is the uniform block of a view.
type Uniforms struct {
	ClipFromWorld mgl32.Mat4
	Eye           mgl32.Vec3
	Time          float32
	// A pixel at x, y in clip space looks along Forward + x × Right + y × Down, once Shift is taken from both.
	Forward      mgl32.Vec3
	Orthographic uint32
	Right        mgl32.Vec3
	Exposure     float32
	Down         mgl32.Vec3
	Shading      uint32
	Size, Origin mgl32.Vec2 // In pixels. Origin is on the screen.
	Background   mgl32.Vec4
	ClipPlanes   [4]mgl32.Vec4

	SunDirection mgl32.Vec3
	SkyLight     float32
	SunColor     mgl32.Vec3
	ToneMap      uint32
	SkyColors    [4]mgl32.Vec4
	Ambient      mgl32.Vec3
	Override     uint32 // A material, or None.
	FogColor     mgl32.Vec3
	FogFromSky   uint32

	FogStart, FogScale            float32
	SliceScale, SliceBias         float32 // A depth's slice is log2(depth) × scale + bias.
	FirstLight, DirectionalLights uint32  // Directional lights come first, and are not binned.
	FirstBin, BinWords            uint32
	Screen                        mgl32.Vec2
	ShadowTexel                   float32 // One over the shadow maps' size.
	SunShadows                    uint32
	Shadows                       [Cascades + SpotShadows]Shadow
	CascadeOrigins                [Cascades]mgl32.Vec4 // In clip space: where each would be centred if it moved by single texels.
	PointShadows                  [PointShadows]PointShadow
	Panorama                      mgl32.Vec4 // The cosine and sine of its rotation, its strength and its blur.
	Shift                         mgl32.Vec2 // Where Forward meets the picture, in clip space.
	AmbientOcclusion              float32
	_                             float32
}

// PointShadow is a layer of the shadow maps that has a cube's faces in two rows of three: +X, +Y and +Z, and then
// their opposites. A face looks along its axis, and has the next two across and down.
type PointShadow struct {
	DepthBias, DepthScale float32 // A depth is bias + scale / distance along the axis.
	Layer                 float32
	Faces                 uint32 // A bit for each that has a caster.
}

// PointShadowMargin is the texels by which a face reaches past each edge, for the filter.
const PointShadowMargin = 2

// UniformsStride is the distance between Uniforms: a multiple of the coarsest alignment that a device may ask for.
const UniformsStride = (int(unsafe.Sizeof(Uniforms{})) + 255) &^ 255

// The values of Uniforms.Shading and Uniforms.ToneMap that Go needs to know. They are package scene's.
const (
	ShadingLit  = 0
	ToneMapNone = 3
)

// InstanceSize is the size of an entry of the Instances buffer.
const InstanceSize = int(unsafe.Sizeof(state.ID(0)))
