// Package extract turns a read-only snapshot of a scene into ordered draw lists, on the workers.
// It links no graphics library. It is a stage of package render, which is what programs use.
//
// Cost follows what has changed. Objects keep their places on the GPU, each page of 4,096 keeps its objects grouped
// by draw state, and each view keeps its list for a page until what it sees there changes. Nothing in the result
// depends on the number of workers or on timing.
package extract

import (
	"image"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/workers"
)

// Input is what one frame is extracted from, and into.
type Input struct {
	Snapshot state.Snapshot
	Alpha    float32 // Where the frame falls, from 0 at the tick before to 1 at the snapshot's.
	Assets   *drawlist.Assets

	Screen     image.Point
	MaxSize    int // Of each side of a target.
	ShadowSize int

	Slot   int // The frame slot, from 0 to 2.
	Memory drawlist.Memory
}

// Extractor follows one scene from frame to frame. One goroutine at a time may use it.
type Extractor struct {
	workers *workers.Group
	scratch []*scratch
	steps   struct{ poseRigs, placeLights, visit, countDigits, moveKeys, listBlended func(worker, item int) }

	in      Input
	time    float64
	globals state.Globals
	version uint64 // Of the snapshot before.
	frame   drawlist.Frame

	catalog catalog
	rigs    rigs
	lights  lights
	views   []*view // Only the first viewCount are in use; the rest keep their memory.
	sorter  sorter

	viewCount int
	cameras   []*view // The views that are not shadow maps, in the order of drawing.
	pages     []*page

	// This frame's buffers.
	objects                      []drawlist.ObjectPage
	instances                    [][state.PageObjects]state.ID
	uniformMemory                []byte
	freshObjects, freshInstances bool
	copied                       bool
}

// scratch is one worker's own memory.
type scratch struct {
	composer
	lister
}

// New returns an extractor that has seen nothing.
func New(group *workers.Group) *Extractor {
	x := &Extractor{workers: group, scratch: make([]*scratch, group.Size())}
	for i := range x.scratch {
		x.scratch[i] = new(scratch)
	}
	// Method values allocate, so they are made once.
	x.steps.poseRigs, x.steps.placeLights, x.steps.visit = x.poseRigs, x.placeLights, x.visit
	x.steps.countDigits, x.steps.moveKeys, x.steps.listBlended = x.sorter.countDigits, x.sorter.moveKeys, x.listBlended
	return x
}

// Cull does all that needs the snapshot: it poses, interpolates, stages what changed, and culls each view.
// After an error the extractor must not be used again.
func (x *Extractor) Cull(in Input) error {
	x.begin(in)
	if err := x.reserveScene(); err != nil {
		return err
	}
	x.workers.For("pose", chunks(len(x.rigs.posed), rigGrain), x.steps.poseRigs)
	x.workers.For("lights", chunks(len(x.lights.placed), lightGrain), x.steps.placeLights)
	x.planViews()
	if err := x.reserveViews(); err != nil {
		return err
	}
	x.workers.For("cull", x.lights.views+len(x.pages), x.steps.visit)
	x.version, x.in.Snapshot = in.Snapshot.Version(), state.Snapshot{}
	return nil
}

// Order follows Cull, and needs no snapshot. It sorts blended draws and joins each view's lists.
// The frame is valid until the next Cull.
func (x *Extractor) Order(_ bool) *drawlist.Frame {
	for _, v := range x.cameras {
		x.orderBlended(v)
	}
	x.listViews()
	if x.copied {
		x.listWritten()
	}
	return &x.frame
}

func (x *Extractor) begin(in Input) {
	clock := in.Snapshot.Clock()
	x.in, x.time, x.copied = in, clock.Time-float64(1-in.Alpha)*clock.Delta, in.Memory.Copied()
	in.Snapshot.CopyGlobals(&x.globals)
	for len(x.pages) < in.Snapshot.Pages() {
		x.pages = append(x.pages, newPage(len(x.pages)))
	}
	for _, s := range x.scratch {
		s.placer.Reset(in.Snapshot, in.Alpha, &x.rigs)
	}
	for i := range x.frame.Written {
		x.frame.Written[i] = x.frame.Written[i][:0]
	}
	x.catalog.update(in.Assets)
	x.lights.placed = resize(x.lights.placed, in.Snapshot.Lights().Len())
}

// visit is the frame's one large step. A page goes from poses to draw lists while it is in one worker's cache.
func (x *Extractor) visit(worker, item int) {
	if item < x.lights.views {
		x.binLights(x.cameras[item])
		return
	}
	p, s := x.pages[item-x.lights.views], x.scratch[worker]
	x.refresh(p, &s.composer)
	for _, v := range x.views[:x.viewCount] {
		x.list(p, v, &s.lister)
	}
}
