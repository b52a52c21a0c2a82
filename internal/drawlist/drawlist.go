// Package drawlist is what extraction hands to recording: the passes of a frame, their draws in order,
// and the layouts of the buffers that those draws read.
package drawlist

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// Buffer names one of the buffers that each frame slot has.
type Buffer int

// The buffers, and what each holds.
const (
	Views     Buffer = iota // A View for each pass.
	Objects                 // ObjectPages.
	Materials               // asset.Factors.
	Deforms                 // Joint palettes and morph weights.
	Lights                  // Lights, view by view.
	Bins                    // See BinsPerAxis.
	Instances               // Objects' IDs, which draws index by firstInstance.
	DebugDraw               // Debug lines, X-ray lines, and then quads.
	Indirect                // Draw commands. Recording writes these.
	Buffers
)

func (b Buffer) String() string {
	return [Buffers]string{"views", "objects", "materials", "joints", "lights", "light bins", "instances", "lines and text", "draw commands"}[b]
}

// Memory is the buffers of one frame slot.
type Memory interface {
	// Reserve returns at least size bytes, which may be slow to read. They are as the slot's last frame left them,
	// unless fresh is true.
	Reserve(buffer Buffer, size int) (memory []byte, fresh bool, err error)
	// Staged reports whether the GPU reads a copy, so that Frame.Written is needed.
	Staged() bool
}

// Range is some bytes of a buffer.
type Range struct{ Offset, Size int }

// Assets are the versions that draws can use now, by the rows of a snapshot's tables.
// They lag behind the snapshot while uploads are under way.
type Assets struct {
	Meshes    []asset.Entry[asset.Mesh]
	Materials []asset.Entry[asset.MaterialRow]
	Version   uint64 // Changes whenever a row does.
}

// State is what the objects of a run share.
type State struct {
	Class    asset.Class
	Mirrored bool
	Material uint32 // A row, if the class Binds.
	Mesh     uint32
}

// Run is neighbouring entries of the Instances buffer that one instanced draw could cover.
type Run struct {
	State
	First, Count uint32
}

// Batch is the runs of one page in one pass.
type Batch struct {
	Runs    []Run
	Objects int
}

// Kind is what a pass draws on.
type Kind uint8

// Passes come in this order.
const (
	ShadowPass Kind = iota
	TargetPass
	ScreenPass // It draws on a picture of its own, which is then tone-mapped onto the screen.
)

// Pass is a view or a shadow map.
type Pass struct {
	Kind     Kind
	View     int             // Its place in the Views buffer.
	Layer    int             // Of the shadow maps; or for a ScreenPass, its number among those.
	Target   uint32          // For a TargetPass, a row of the textures.
	Rect     image.Rectangle // On the screen, or all of the target.
	Clear    mgl32.Vec4
	Override uint32 // A row of the materials, or None.
	Mirrored bool
	Clipped  bool
	Batches  []*Batch // Opaque, then blended.
	Objects  int
	Spans    Range // Counted in spans.
}

// Span is what one secondary command buffer draws: some objects of a pass, in order.
type Span struct {
	Pass         int
	Batch        int  // The first of them is in this batch,
	Skip, Count  int  // after Skip others.
	Sky, Lines   bool // It starts with the sky, or ends with the debug lines.
	FirstCommand int  // Its room in the Indirect buffer starts here, and holds a command for each of its runs.
}

// Frame is everything that recording needs.
type Frame struct {
	Passes       []Pass
	Spans        []Span
	Screen       image.Point
	ShadowLayers int
	UsesSky      bool // Some view reads the prefiltered sky.

	LineVertices, XRayVertices, Quads int // In the DebugDraw buffer.
	Commands                          int // The room that the spans have in the Indirect buffer.

	Written [Buffers][]Range // If the memory is Staged.
}
