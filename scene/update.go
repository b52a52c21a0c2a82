package scene

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/state"
)

// Batch is a part of the objects given to Update. It and its slices are valid until the function returns.
//
// Each column holds the current values, to be changed in place. A column counts as changed once it is asked for,
// so ask only for those that change. Defaults don't apply: a zero scale is a zero scale.
type Batch struct {
	// The batch is objects[Begin:End]. Index per-object data of your own the same way.
	Begin, End int
	columns    *state.Batch
	scene      *Scene
}

// Positions returns the objects' positions.
func (b Batch) Positions() []mgl32.Vec3 { return b.columns.Positions() }

// Rotations returns the objects' rotations.
func (b Batch) Rotations() []mgl32.Quat { return b.columns.Rotations() }

// Scales returns the objects' scales.
func (b Batch) Scales() []mgl32.Vec3 { return b.columns.Scales() }

// Turn rotates each object about its own axes by its step, with vector instructions where there are any.
// There must be a step for each object of the batch.
func (b Batch) Turn(steps []mgl32.Quat) {
	if len(steps) != b.End-b.Begin {
		b.scene.check("Batch.Turn", fmt.Errorf("%d steps for %d objects: give it steps[Begin:End]", len(steps), b.End-b.Begin))
		return
	}
	b.columns.Turn(steps)
}

type updater struct {
	handles []state.Handle
	update  func(Batch)
	batches []*state.Batch // By worker.
	body    func(worker, begin, end int)
}

// Update changes the poses of many objects in parallel, and returns when all are done. The objects must be distinct.
// update runs on several goroutines at once, and must not use the Scene. It is fastest for objects in the order in
// which they were added. Update doesn't allocate, so make the function once, not in each tick.
func (s *Scene) Update(objects []Object, update func(Batch)) {
	u, pool := &s.updater, s.world.Pool
	if u.update != nil {
		s.check("Update", errors.New("called from inside Update"))
		return
	}
	if update == nil {
		s.check("Update", errors.New("the function is nil"))
		return
	}
	for len(u.batches) < pool.Workers() {
		u.batches = append(u.batches, new(state.Batch))
	}
	u.handles, u.update = unsafe.Slice((*state.Handle)(unsafe.Pointer(unsafe.SliceData(objects))), len(objects)), update
	defer func() { u.handles, u.update = nil, nil }()
	// Enough chunks to even out the workers, but whole batches, and no more than a page so that a helper is soon free.
	grain := min(max(len(objects)/(4*pool.Workers()*state.BatchSize), 1)*state.BatchSize, state.PageObjects)
	pool.For(len(objects), grain, u.body)
}

func (s *Scene) updateRange(worker, begin, end int) {
	u := &s.updater
	for batch := u.batches[worker]; begin < end; {
		n := batch.Open(s.world, u.handles[begin:end])
		if n == 0 {
			s.check("Update", fmt.Errorf("%w at index %d", ErrStale, begin))
			begin++
			continue
		}
		u.update(Batch{begin, begin + n, batch, s})
		batch.Close()
		begin += n
	}
}
