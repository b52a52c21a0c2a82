// Package drawlist is what extraction hands to recording: the views of a frame, the objects that each sees in order,
// and the layouts of the buffers that those draws read.
package drawlist

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
)

// Buffer names one of the buffers that each frame slot has.
type Buffer int

// The buffers, and what each holds.
const (
	Views     Buffer = iota // Uniforms for each view.
	Objects                 // ObjectPages.
	Materials               // asset.Factors.
	Deforms                 // Joint palettes and morph weights.
	Lights                  // Lights, view by view.
	Bins                    // See BinsPerAxis.
	Instances               // Objects' IDs, which draws index by firstInstance.
	Sorted                  // The same, for the lists that each frame makes anew.
	Patches                 // See Memory.Copied.
	Poses                   // WordPoses. Only the GPU has them, and only if Memory.Copied.
	DebugDraw               // Debug lines, X-ray lines, quads, and then sprites.
	Glyphs                  // The pixels of a text.Atlas.
	Effects                 // See Frame.Effects.
	Spheres                 // By ID, the bounds of objects that rigs deform, for culling on the GPU.
	Indirect                // Draw commands. Package indirect writes these,
	Batches                 // and these.
	Buffers
)

var bufferNames = [Buffers]string{
	Views: "views", Objects: "objects", Materials: "materials", Deforms: "joints", Lights: "lights", Bins: "light bins",
	Instances: "instances", Sorted: "sorted instances", Patches: "patches", Poses: "poses", DebugDraw: "lines and text",
	Glyphs: "glyphs", Effects: "effects", Spheres: "bounds", Indirect: "draw commands", Batches: "batches",
}

func (b Buffer) String() string { return bufferNames[b] }

// Memory is the buffers of one frame slot.
type Memory interface {
	// Reserve returns at least size bytes, which may be slow to read. They are as the slot's last frame left them,
	// unless fresh is true.
	Reserve(buffer Buffer, size int) (memory []byte, fresh bool, err error)
	// Copied reports whether the GPU reads a copy, so that Frame.Written is needed. All slots then share one copy of
	// Objects, and that is what may be fresh. A slot's own holds only the frame's changes, which Patches put in place.
	// They share Poses too, for which Reserve returns no bytes.
	Copied() bool
}

// Range is some bytes of a buffer.
type Range struct{ Offset, Size int }

// State is what the objects of a run share.
type State struct {
	Class    asset.Class
	Mirrored bool
	Level    uint8  // Of detail: 0 is full, and 1 the first of the mesh's Levels.
	Textures uint32 // A row of the texture sets.
	Mesh     uint32
}

// Kind is what pipelines must know of an object, but for its winding.
type Kind struct {
	Shader *asset.Shader
	Class  asset.Class
	Layout asset.Layout
}

// Run is neighbouring entries of a list that one instanced draw could cover.
type Run struct {
	Group        uint32 // In the list's States.
	First, Count uint32
}

// Filter chooses some of the objects that a view sees.
type Filter int

// The filters.
const (
	Opaque      Filter = iota // And cut-outs, in the order that changes state least. For a shadow map, those that cast.
	Blended                   // And the rest that are asset.Sorted, from far to near.
	Picked                    // A few of the opaque: for a camera, those that hide most, from near to far. For a shadow map, see Damage.
	Highlighted               // For a camera, those that have a state.Highlight.
	Filters

	// Displaced takes the place of Blended in a shadow map: the casters whose vertices a user's shader places.
	// That may follow the time, and may go beyond any bounds, so they are drawn in every frame and do no Damage.
	Displaced = Blended
)

// An entry of a blended list may have one of these bits beside its ID, and then draws only those faces.
// Shaders need not mask them: both overflow out of (entry >> 12) × 16384, the first row of the object's page.
const (
	BackFaces  = 1 << 30
	FrontFaces = 1 << 31
)

// List is the objects that a view sees through a filter. Any number of passes may draw it.
type List struct {
	Runs    []Run
	States  []State
	Objects int // Its entries. A two-sided blended object has two.

	// Runs count their entries from an entry of a buffer.
	Buffer Buffer
	Offset int

	// Unculled says that it also has objects which are out of sight, for the GPU to cull.
	Unculled bool

	Index   int    // Tells it from the frame's other lists, and is small.
	Version uint64 // Changes when its runs do, or one of their meshes.
}

// View is what a camera or a light sees.
type View struct {
	Uniforms     int // Its place in the Views buffer.
	Number       int // For a camera, its place among the scene's views.
	Layers       uint16
	Target       uint32          // For a view of a render target, a row of the textures.
	Rect         image.Rectangle // On the screen, or all of the target.
	Size         image.Point     // Of its picture, which is less than Rect's at a lower render scale.
	Clear        mgl32.Vec4
	Override     uint32 // A row of the materials, or None.
	Mirrored     bool
	Clipped      bool
	Twice        int  // How many of its blended objects have two entries.
	MayBeSolid   bool // The alpha of one of them may reach 1.
	Bright       bool // Some surface may be far beyond white.
	Orthographic bool
	Sky          bool
	Lit          bool // It shows light, not one of the surfaces' properties.
	Occluded     bool // It has ambient occlusion.
	Lacks        Features
	Lists        [Filters]*List
	Damage       Damage // Of a shadow map,
	Layer        int    // which is on this layer. That of a point light's face takes only its Rect.
}

// Features are what shaders have code for. shaders/weft/v1/common.glsl has the same bits.
type Features uint16

// The features.
const (
	PunctualLights Features = 1 << iota
	SunShadows
	SpotLightShadows
	Fog
	SkyLight
	DebugShading
	Panorama
	PointLightShadows
	AmbientOcclusion
)

// Objects returns how many it sees.
func (v *View) Objects() int { return v.Lists[Opaque].Objects + v.Lists[Blended].Objects - v.Twice }

// ScreenUniforms is the place in the Views buffer that belongs to no view, and gives only the screen's size.
const ScreenUniforms = 0

// Frame is everything that passes need.
type Frame struct {
	Shadows []View // None is empty.
	Targets []View
	Screens []View

	// Kinds are those of all objects so far, whether they are seen or hidden, in any order. NewKinds says that it grew.
	Kinds    []Kind
	NewKinds bool
	Classes  asset.Class // The bits that any of them has had.

	Environment  state.Environment
	UsesShadows  bool // Some view would show them, if anything cast one.
	ShadowLayers int
	Untoned      bool // Some material skips the tone map.
	DropsMaps    bool // Some has more than it can bind.
	UsesSky      bool // Some view reads the prefiltered sky.

	// Objects that cameras have left out, counted for each: those outside it or its layers, and those that are too small.
	Outside, TooSmall int

	Overlay
	Effects FrameEffects

	// If the memory is Copied.
	Written [Buffers][]Range // In any order.
	Patches int
}

// Views yields them all, in the order of drawing.
func (f *Frame) Views(yield func(*View) bool) {
	for _, views := range [...][]View{f.Shadows, f.Targets, f.Screens} {
		for i := range views {
			if !yield(&views[i]) {
				return
			}
		}
	}
}

// Scaled returns a size at a render scale. 0 is 1.
func Scaled(size image.Point, scale float32) image.Point {
	if scale == 0 {
		return size
	}
	return image.Pt(max(int(float32(size.X)*scale+0.5), 1), max(int(float32(size.Y)*scale+0.5), 1))
}
