package extract

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// view is what a camera or a light sees, with the lists that the view in its place had a frame ago.
type view struct {
	index  int
	lists  []list // By page.
	joined [drawlist.Filters]drawlist.List
	frame  uint64 // The last that it was part of.
	stale  bool   // Its lists must be made anew.

	instances []state.ID // Its part of this frame's Instances buffer.

	gathered, rejoin bool
	gatheredAt       int                         // The objects to a group, when that began.
	ids              []state.ID                  // The gathered list,
	current          [limits.FramesInFlight]bool // and the slots whose buffers have it.

	picks, highlighted []uint64 // Sort keys, with IDs in their low halves.

	// Of a shadow map.
	mapped  mgl32.Mat4 // Its matrix a frame ago.
	version uint64
	plan
}

type viewKind uint8

const (
	shadowView viewKind = iota
	targetView
	screenView
)

// plan is the part of a view that each frame makes anew.
type plan struct {
	drawlist.View
	kind     viewKind
	volume   geom.Volume
	layers   uint16
	uniforms drawlist.Uniforms

	// For cameras.
	camera         geom.Camera
	shadows        [drawlist.Cascades + drawlist.SpotShadows]*view
	points         [drawlist.PointShadows]*view // The first of six faces.
	shaded         bool                         // It shows shadows.
	blendsAll      bool                         // Its override is a blended material.
	seeksOccluders bool

	// For shadow maps.
	firstFace *view       // Of a point light's.
	origin    mgl32.Vec4  // See drawlist.Uniforms.CascadeOrigins.
	redrawn   bool        // All of it must be.
	damaged   geom.Volume // Round the tiles that must be.
	mends     bool
}

// begin gives a view its part of a slot's Instances buffer.
func (v *view) begin(frame uint64, instances []state.ID, pages int, coarse bool) {
	opaque := &v.joined[drawlist.Opaque]
	// A view that has sat out a frame doesn't know which objects have changed their groups.
	v.stale = v.frame+1 != frame || len(v.lists) != pages || v.rejoin || opaque.Unculled != coarse
	v.gathered, v.rejoin = v.gathered && !v.rejoin, false
	v.frame, v.lists = frame, resize(v.lists, pages)
	opaque.Unculled = coarse
	opaque.Buffer, opaque.Offset = drawlist.Instances, v.index*pages*state.PageObjects
	v.instances = instances[opaque.Offset:][:pages*state.PageObjects]

	v.picks, v.redrawn = v.picks[:0], v.stale || v.mapped != v.uniforms.ClipFromWorld
	v.highlighted = v.highlighted[:0]
	v.mapped = v.uniforms.ClipFromWorld
	if v.kind != shadowView {
		v.mapped = mgl32.Mat4{}
	}
}

// forget says that a slot's buffer is new.
func (v *view) forget(slot int) {
	v.current[slot] = false
	for i := range v.lists {
		v.lists[i].current[slot] = false
	}
}
