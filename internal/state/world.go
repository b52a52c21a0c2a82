// Package state is the double-buffered store behind a scene. The game writes the back buffer through a World,
// and frames read the front one through a Snapshot.
package state

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/weft/weft/job"
)

// buffer is one of the two copies.
type buffer struct {
	pages          []*page
	version, since uint64
	count          int
	clock          Clock
	pace           Pace
	tables         tables
	Globals
}

// Pace is a tick's place in wall-clock time.
type Pace struct {
	Started time.Time // When it took its input.
	Shown   time.Time // When frames should start to move from the tick before to this one.
}

// World is the writing side. It belongs to the game goroutine, but for the reader's Pin, Behind and Release,
// and for Fail, Err and TakeErr, which any goroutine may call.
// Outside a running loop a tick is always open, so a scene can be built and changed before and between runs.
type World struct {
	Globals
	clocks
	Pace Pace
	Pool *job.Pool // Spreads bulk work. It may be nil.
	// BeforeEnd, if set, has the last word in each tick.
	BeforeEnd func()
	// AfterBegin, if set, has the first.
	AfterBegin func()

	swapper     *job.Swapper[buffer]
	back, front *buffer
	open        bool
	version     uint64
	seen        atomic.Uint64 // The newest version that a frame has pinned.
	attached    atomic.Bool

	books        []*bookkeeping
	firstFree    int // No page before this one has room.
	count        int
	generation   uint32
	interpolates bool
	swapped      bool
	owing        bool // Some page may be owed poses.
	unseen       bool
	walk         []ID

	tables
	library library
	rigging rigging
	watch   watch
	lightOf map[ID]int

	openPages, payPages, settlePages func(worker, begin, end int)

	failure struct {
		sync.Mutex
		first error
	}
}

// Ticks open pages a few at a time: one costs well under a microsecond unless it was written.
const pageGrain = 4

var worlds atomic.Uint32

// NewWorld returns an empty world with its first tick open.
func NewWorld() *World {
	w := &World{swapper: job.NewSwapper(new(buffer), new(buffer)), lightOf: map[ID]int{}, open: true}
	// Worlds start their generations far apart, so that one's handles are stale in another.
	w.generation = worlds.Add(1) * 0x9E3779B9 &^ 1
	w.back, w.front, _ = w.swapper.Begin()
	w.openPages, w.payPages, w.settlePages = w.openRange, w.payRange, w.settleRange
	w.scale = 1
	w.initLibrary()
	w.Rigs.Add(Rig{})
	return w
}

// Owner is embedded in a scene, and lets Of find its world without the scene exporting it.
type Owner struct{ w *World }

// Own returns the Owner of a world.
func Own(w *World) Owner { return Owner{w} }

func (o Owner) ownedWorld() *World { return o.w }

// Of returns a scene's world.
func Of(scene interface{ ownedWorld() *World }) *World { return scene.ownedWorld() }

// Attach claims the world for one loop, and reports false if another has it.
// With interpolate, objects keep their previous pose.
func (w *World) Attach(pool *job.Pool, delta float64, interpolate bool) bool {
	if !w.attached.CompareAndSwap(false, true) {
		return false
	}
	w.Pool = pool
	w.setDelta(delta)
	w.interpolates = interpolate
	w.Cut = true
	for i, p := range w.back.pages {
		w.keepPrevious(p)
		w.books[i].jumped = w.books[i].alive
	}
	return true
}

// Detach undoes Attach once the loop has stopped, and leaves a tick open.
func (w *World) Detach() {
	w.Pool = nil
	w.Begin()
	w.attached.Store(false)
}

func (w *World) keepPrevious(p *page) {
	if !w.interpolates {
		p.previous = nil
	} else if p.previous == nil {
		p.previous = new(poses)
	}
}

// Begin opens the next tick, unless one is open.
func (w *World) Begin() {
	if w.open {
		return
	}
	w.stepClocks()
	w.reopen()
	if w.AfterBegin != nil {
		w.AfterBegin()
	}
}

// Preview publishes and pins the open tick, so that a scene can be read before it runs.
func (w *World) Preview() Snapshot {
	w.End()
	return w.Pin()
}

// EndPreview opens the same tick again.
func (w *World) EndPreview() {
	w.Release()
	w.reopen()
}

func (w *World) reopen() {
	w.open = true
	w.back, w.front, w.swapped = w.swapper.Begin()
	w.owing = w.swapped
	for len(w.back.pages) < len(w.books) {
		w.back.pages = append(w.back.pages, newPage())
	}
	w.Pool.For(len(w.books), pageGrain, w.openPages)
	w.letGoOfMeshes()
	w.beginTick()
}

func (w *World) openRange(_, begin, end int) {
	for i := begin; i < end; i++ {
		p := w.back.pages[i]
		if w.swapped {
			p.catchUp(w.front.pages[i], w.books[i])
		}
		if p.previous != nil { // Otherwise settle has cleared it.
			p.moved = [Columns]Bits{}
		}
		w.keepPrevious(p)
	}
}

// End publishes the open tick.
func (w *World) End() {
	if w.BeforeEnd != nil {
		w.BeforeEnd()
	}
	w.TakeAssetChanges()
	b := w.back
	w.version++
	b.version = w.version
	b.since = w.front.version
	b.clock = w.Clock
	b.pace = w.Pace
	b.count = w.count
	// Several swaps can pass between frames. If a frame pins the front after this test, it only repeats some work.
	w.unseen = w.seen.Load() < w.front.version
	if w.unseen {
		b.since = w.front.since
	}
	w.Pool.For(len(w.books), pageGrain, w.settlePages)
	w.owing = false
	w.markDescendants()
	b.tables.follow(&w.tables)
	b.copyFrom(&w.Globals)
	w.open = false
	w.swapper.End()
}

func (w *World) settleRange(worker, begin, end int) {
	w.payRange(worker, begin, end)
	for i := begin; i < end; i++ {
		var unseen *page
		if w.unseen && i < len(w.front.pages) {
			unseen = w.front.pages[i]
		}
		w.back.pages[i].settle(w.books[i], unseen)
	}
}

// Pin returns the newest published tick, which stays as it is until Release. It is for the one reading goroutine.
func (w *World) Pin() Snapshot {
	b := w.swapper.Pin()
	w.seen.Store(b.version)
	return Snapshot{b}
}

// Behind reports whether Pin would wait for the running tick. If not, it stays so until the next Pin.
func (w *World) Behind() bool { return w.swapper.Behind() }

// Release ends the read that Pin began.
func (w *World) Release() { w.swapper.Release() }

// Draft returns a view of the open tick, for the game's own queries. Its tables are those of the last End.
func (w *World) Draft() Snapshot {
	w.pay()
	return Snapshot{w.back}
}

// Fail records a misuse. The first one stays. Any goroutine may call it.
func (w *World) Fail(err error) {
	w.failure.Lock()
	defer w.failure.Unlock()
	if w.failure.first == nil {
		w.failure.first = err
	}
}

// TakeErr returns the first misuse since the last call.
func (w *World) TakeErr() error {
	w.failure.Lock()
	defer w.failure.Unlock()
	err := w.failure.first
	w.failure.first = nil
	return err
}

// Err returns the first misuse, and leaves it to be reported.
func (w *World) Err() error {
	w.failure.Lock()
	defer w.failure.Unlock()
	return w.failure.first
}

// Interpolates reports whether frames fall between ticks.
func (w *World) Interpolates() bool { return w.interpolates }
