// Package extract turns a read-only snapshot of a scene into ordered draw lists, on the workers.
// It links no graphics library. It is a stage of package render, which is what programs use.
//
// Cost follows what has changed. Objects keep their places on the GPU and their groups of draw state, each view keeps
// its list for a page of 4,096 until what it sees there changes, and only what may be seen is posed. Nothing in the
// result depends on the number of workers or on timing.
package extract

import (
	"errors"
	"image"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/workers"
)

// Input is what one frame is extracted from, and into. It is a plain value.
type Input struct {
	Snapshot state.Snapshot
	Alpha    float32 // Where the frame falls, from 0 at the tick before to 1 at the snapshot's.
	Assets   *drawlist.Assets

	Screen       image.Point
	MaxSize      int // Of each side of a target.
	ShadowSize   int
	MaxPointSize float32 // In pixels. 0 is 1.

	Scale float32 // Of the views on the screen, and of the targets that follow it. 0 is 1.
	// The error that a level of detail may have, and the width below which an object is dropped, in pixels.
	DetailError, Smallest float32
	// Coarse culls opaque objects by whole pages, and leaves the rest to the GPU.
	Coarse      bool
	NoOccluders bool

	Slot   int // The frame slot, from 0 to 2.
	Memory drawlist.Memory
}

// Extractor follows one scene from frame to frame. One goroutine at a time may use it.
type Extractor struct {
	workers *workers.Group
	scratch []*scratch
	steps   struct {
		notice, placeLights, cullLights, markBins, wake, visit func(worker, item int)
		countGroups, dealGroups, listBlended, pickCasters      func(worker, item int)
	}

	in      Input
	number  uint64 // Counts frames from 1.
	time    float64
	globals state.Globals
	version uint64 // Of the snapshot before.
	frame   drawlist.Frame

	catalog   catalog
	factors   factors
	panorama  panorama
	groups    groups
	kinds     kinds
	pages     []*page
	rigs      rigs
	lights    lights
	detail    detail
	views     []*view // Only the first viewCount are in use; the rest keep their memory.
	viewCount int
	cameras   []*view // The views that are not shadow maps, in the order of drawing.

	riggedWords []wordOfPage
	binner      binner
	joiner      joiner
	blender     blender
	nested      []nested
	overlay     overlay

	// This frame's buffers.
	objects       []drawlist.ObjectPage
	sorted        []state.ID
	uniformMemory []byte
	freshObjects  bool
	copied        bool
}

// scratch is one worker's own memory.
type scratch struct {
	composer
	lister
	before before
}

// New returns an extractor that has seen nothing.
func New(group *workers.Group) *Extractor {
	x := &Extractor{workers: group, scratch: make([]*scratch, group.Size())}
	for i := range x.scratch {
		x.scratch[i] = new(scratch)
		x.scratch[i].poser.x = x
	}
	x.groups.init()
	// Method values allocate, so they are made once.
	s := &x.steps
	s.notice, s.wake, s.visit = x.notice, x.wake, x.visit
	s.placeLights, s.cullLights, s.markBins = x.placeLights, x.cullLights, x.markBins
	s.countGroups, s.dealGroups, s.listBlended = x.countGroups, x.dealGroups, x.listBlended
	s.pickCasters = x.pickCasters
	return x
}

// HandOver has later frames use another group of the same size, as when a scene was first extracted in the background.
func (x *Extractor) HandOver(group *workers.Group) {
	x.workers = group
	clear(x.overlay.held[:]) // A frame without sheets doesn't reserve the glyphs, and so would not learn that they are fresh.
}

// Cull does all that needs the snapshot: it poses, interpolates, stages what changed, and culls each view.
// After an error the extractor must not be used again.
func (x *Extractor) Cull(in Input) error {
	x.begin(in)
	if err := x.reserveScene(); err != nil {
		return err
	}
	x.workers.For("changes", len(x.pages), x.steps.notice)
	if err := x.reservePoses(); err != nil {
		return err
	}
	x.settleGroups()
	x.kinds.settle(&x.frame)
	x.followPanorama()
	x.planCameras()
	x.workers.For("lights", chunks(len(x.lights.placed), lightGrain), x.steps.placeLights)
	x.planShadows()
	x.planDetail()
	x.wakeRigs()
	if err := x.reserveViews(); err != nil {
		return err
	}
	x.workers.For("cull", len(x.pages), x.steps.visit)
	for _, v := range x.cameras {
		x.nest(v)
	}
	if err := x.writeOverlay(); err != nil {
		return err
	}
	x.version, x.in.Snapshot = in.Snapshot.Version(), state.Snapshot{}
	x.noteWrittenRigs()
	x.assessDamage()
	x.gatherOccluders()
	x.findHighlighted()
	return errors.Join(x.writePatches(), x.writeSpheres(), x.reserveSorted(), x.binLights(), x.writeEffects())
}

// Order follows Cull, and needs no snapshot. It puts each view's lists in the order of drawing.
// The frame is valid until the next Cull. The argument is ignored, and remains for compatibility.
func (x *Extractor) Order(bool) *drawlist.Frame {
	for _, v := range x.views[:x.viewCount] {
		x.orderOpaque(v)
	}
	x.orderPicks(x.orderBlended())
	x.listViews()
	return &x.frame
}

func (x *Extractor) begin(in Input) {
	clock := in.Snapshot.Clock()
	x.in, x.time, x.copied = in, clock.Time-float64(1-in.Alpha)*clock.Delta, in.Memory.Copied()
	x.number++
	in.Snapshot.CopyGlobals(&x.globals)
	x.globals.Rewind(1 - in.Alpha)
	for len(x.pages) < in.Snapshot.Pages() {
		x.pages = append(x.pages, newPage(len(x.pages)))
	}
	for _, s := range x.scratch {
		s.placer.Reset(in.Snapshot, in.Alpha, &s.poser)
	}
	for i := range x.frame.Written {
		x.frame.Written[i] = x.frame.Written[i][:0]
	}
	x.catalog.updateMeshes(in.Assets.Meshes.View)
	x.paintMaterials()
	x.catalog.updateMaterials(in.Assets)
	x.kinds.forget(in.Assets.TextureSets.View)
	x.lights.update(in.Snapshot.Lights(), x.globals.Environment.Exposure)
}

func (x *Extractor) settleGroups() {
	x.groups.settle(x.pages)
	for _, s := range x.scratch {
		s.tally.fit(&x.groups)
	}
}

// visit is the frame's one large step. A page goes from poses to draw lists while it is in one worker's cache.
func (x *Extractor) visit(worker, index int) {
	p, s := x.pages[index], x.scratch[worker]
	if x.viewCount > len(x.cameras) {
		x.remember(p, &s.before)
	}
	x.refresh(p, &s.composer)
	x.chooseLevels(p)
	for _, v := range x.views[:x.viewCount] {
		x.list(p, v, s)
	}
}
