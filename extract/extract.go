// Package extract turns a read-only snapshot of a scene into ordered draw lists, on the workers.
// It links no graphics library. It is a stage of package render, which is what programs use.
//
// Cost follows what has changed. Objects keep their places on the GPU, each page of 4,096 keeps its objects grouped
// by draw state, and each pass keeps its list for a page until what it sees there changes. Nothing in the result
// depends on the number of workers or on timing, but where the spans are cut.
package extract

import (
	"image"
	"unsafe"

	"github.com/weft/weft/internal/asset"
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
	passes  []*pass // Only the first passCount are in use; the rest keep their memory.
	sorter  sorter

	passCount int
	views     []*pass // The passes that are not shadows, in the order of drawing.
	pages     []*page

	// This frame's buffers.
	objects                      []drawlist.ObjectPage
	instances                    [][state.PageObjects]state.ID
	uniforms                     []byte
	freshObjects, freshInstances bool
	staged                       bool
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

// Cull does all that needs the snapshot: it poses, interpolates, stages what changed, and culls each pass.
// After an error the extractor must not be used again.
func (x *Extractor) Cull(in Input) error {
	x.begin(in)
	if err := x.reserveScene(); err != nil {
		return err
	}
	x.workers.For("pose", chunks(len(x.rigs.posed), rigGrain), x.steps.poseRigs)
	x.workers.For("lights", chunks(len(x.lights.placed), lightGrain), x.steps.placeLights)
	x.planPasses()
	if err := x.reservePasses(); err != nil {
		return err
	}
	x.workers.For("cull", x.lights.views+len(x.pages), x.steps.visit)
	x.version, x.in.Snapshot = in.Snapshot.Version(), state.Snapshot{}
	return nil
}

// Order follows Cull, and needs no snapshot. It sorts blended draws and cuts the passes into spans for the workers.
// With drawPerObject, spans are balanced by objects, not by runs. The frame is valid until the next Cull.
func (x *Extractor) Order(drawPerObject bool) *drawlist.Frame {
	for _, v := range x.views {
		x.orderBlended(v)
	}
	x.listPasses()
	x.cutSpans(drawPerObject)
	if x.staged {
		x.listWritten()
	}
	return &x.frame
}

func (x *Extractor) begin(in Input) {
	clock := in.Snapshot.Clock()
	x.in, x.time, x.staged = in, clock.Time-float64(1-in.Alpha)*clock.Delta, in.Memory.Staged()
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
		x.binLights(x.views[item])
		return
	}
	p, s := x.pages[item-x.lights.views], x.scratch[worker]
	x.refresh(p, &s.composer)
	for _, pass := range x.passes[:x.passCount] {
		x.list(p, pass, &s.lister)
	}
}

func (x *Extractor) reserveScene() (err error) {
	if x.objects, x.freshObjects, err = reserve[drawlist.ObjectPage](x, drawlist.Objects, len(x.pages)); err != nil {
		return err
	}
	if err := x.reserveRigs(); err != nil {
		return err
	}
	if err := x.writeMaterials(); err != nil {
		return err
	}
	return x.writeDebugDraw()
}

func (x *Extractor) reservePasses() (err error) {
	if x.instances, x.freshInstances, err = reserve[[state.PageObjects]state.ID](x, drawlist.Instances, len(x.pages)*len(x.passes)); err != nil {
		return err
	}
	if x.uniforms, err = rewrite[byte](x, drawlist.Views, (x.passCount+1)*drawlist.ViewStride); err != nil {
		return err
	}
	for _, pass := range x.passes {
		pass.lists = resize(pass.lists, len(x.pages))
		if x.freshInstances {
			pass.forget(x.in.Slot)
		}
	}
	return x.reserveLights()
}

func (x *Extractor) writeDebugDraw() error {
	lines, xray, quads := asset.Bytes(x.globals.Lines), asset.Bytes(x.globals.XRay), asset.Bytes(x.globals.Quads)
	memory, err := rewrite[byte](x, drawlist.DebugDraw, len(lines)+len(xray)+len(quads))
	if err != nil {
		return err
	}
	_ = append(append(append(memory[:0], lines...), xray...), quads...)
	x.frame.LineVertices, x.frame.XRayVertices, x.frame.Quads = len(x.globals.Lines), len(x.globals.XRay), len(x.globals.Quads)
	return nil
}

// reserve returns a buffer of this frame's slot, whose contents are kept from the slot's last frame unless fresh.
func reserve[T any](x *Extractor, buffer drawlist.Buffer, count int) (values []T, fresh bool, err error) {
	size := count * int(unsafe.Sizeof(values[0]))
	memory, fresh, err := x.in.Memory.Reserve(buffer, size)
	if err != nil {
		return nil, false, err
	}
	return asset.Cast[T](memory[:size]), fresh, nil
}

// rewrite is reserve for a buffer that each frame writes whole.
func rewrite[T any](x *Extractor, buffer drawlist.Buffer, count int) ([]T, error) {
	values, _, err := reserve[T](x, buffer, count)
	x.wrote(buffer, drawlist.Range{Size: len(asset.Bytes(values))})
	return values, err
}

func (x *Extractor) wrote(buffer drawlist.Buffer, r drawlist.Range) {
	if x.staged && r.Size > 0 {
		x.frame.Written[buffer] = extend(x.frame.Written[buffer], r)
	}
}

func (x *Extractor) listWritten() {
	const listSize = int(unsafe.Sizeof(x.instances[0]))
	for i, p := range x.pages {
		x.frame.Written[drawlist.Objects] = append(x.frame.Written[drawlist.Objects], p.written...)
		for _, pass := range x.passes[:x.passCount] {
			l := &pass.lists[i]
			from := l.opaque.Objects
			if l.rewritten {
				from = 0
			}
			x.wrote(drawlist.Instances, drawlist.Range{Offset: l.region*listSize + 4*from, Size: 4 * (l.opaque.Objects + len(l.depths) - from)})
		}
	}
}

// extend adds a range that starts after the others. It bridges a small gap, since a copy region costs the driver
// more than the bytes do, and what lies between is current too.
func extend(ranges []drawlist.Range, r drawlist.Range) []drawlist.Range {
	const gap = 1024
	if n := len(ranges) - 1; n >= 0 && r.Offset >= ranges[n].Offset && r.Offset <= ranges[n].Offset+ranges[n].Size+gap {
		ranges[n].Size = max(ranges[n].Size, r.Offset+r.Size-ranges[n].Offset)
		return ranges
	}
	return append(ranges, r)
}

func chunks(n, grain int) int { return (n + grain - 1) / grain }

// resize keeps the values beyond the length too, and with them their memory.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = append(s[:cap(s)], make([]T, n-cap(s))...)
	}
	return s[:n]
}
