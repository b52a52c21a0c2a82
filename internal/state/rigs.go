package state

import (
	"slices"

	"github.com/weft/weft/internal/arena"
	"github.com/weft/weft/internal/rig"
)

// Rig is one instance of an animated model. An empty row has no Skeleton.
type Rig struct {
	Skeleton *rig.Skeleton
	Player   rig.Player
	Weights  int    // Where its morph weights begin in the table of those.
	Floats   int    // Where its palette and posed weights begin on the GPU. They stay there while it lives.
	Version  uint64 // Changes with the row or its weights.
}

// rigging is the game's own account of the rigs.
type rigging struct {
	members         [][]Handle // By row. Some may have been removed.
	weights, floats *arena.Arena
}

// AddRig returns the row of a new rig at rest.
func (w *World) AddRig(skeleton *rig.Skeleton) uint32 {
	r := &w.rigging
	if r.floats == nil {
		r.weights, r.floats = arena.New(0), arena.New(0)
	}
	row := w.Rigs.Add(Rig{Skeleton: skeleton, Weights: claim(r.weights, len(skeleton.Weights)), Floats: claim(r.floats, skeleton.Floats())})
	for len(r.members) <= int(row) {
		r.members = append(r.members, nil)
	}
	w.Weights.Grow(r.weights.Size())
	copy(w.EditWeights(row), skeleton.Weights)
	return row
}

// claim aligns to four floats, which is what shaders read at once.
func claim(a *arena.Arena, floats int) int {
	for floats > 0 {
		if at, ok := a.Alloc(floats, 4); ok {
			return at
		}
		a.Grow(2*a.Size() + floats + 4)
	}
	return 0
}

// RemoveRig frees a rig. Objects that were moved out of its model stop following it.
func (w *World) RemoveRig(row uint32) {
	r, old := &w.rigging, w.Rigs.At(int(row))
	for _, member := range r.members[row] {
		if w.Alive(member) {
			w.Edit(member.ID).Rig = 0
		}
	}
	r.members[row] = r.members[row][:0]
	if n := len(old.Skeleton.Weights); n > 0 {
		r.weights.Free(old.Weights, n)
	}
	if n := old.Skeleton.Floats(); n > 0 {
		r.floats.Free(old.Floats, n)
	}
	w.Pools.Free(&old.Player)
	w.Rigs.Remove(row)
}

// RigTick returns the open tick's time. No frame shows a change on its way unless it is made in a loop that interpolates.
func (w *World) RigTick() rig.Tick {
	if w.interpolates && w.attached.Load() {
		return rig.Tick{Time: w.Clock.Time, Delta: w.Clock.Delta}
	}
	return rig.Tick{Time: w.Clock.Time}
}

// EditPlayer returns a rig's player for writing. It also precedes any change to the rig's rows of the Pools.
func (w *World) EditPlayer(row uint32) *rig.Player {
	members := slices.DeleteFunc(w.rigging.members[row], func(h Handle) bool { return !w.Alive(h) })
	w.rigging.members[row] = members
	for _, member := range members {
		w.books[member.ID.Page()].nudged.Set(member.ID)
	}
	edited := w.Rigs.Edit(row)
	edited.Version = w.Rigs.Version()
	return &edited.Player
}

// EditWeights returns a rig's morph weights at rest for writing.
func (w *World) EditWeights(row uint32) []float32 {
	w.EditPlayer(row)
	r := w.Rigs.Peek(row)
	return w.Weights.EditRange(r.Weights, len(r.Skeleton.Weights))
}

// PoseRig evaluates a rig as the open tick has it.
func (w *World) PoseRig(row uint32, out *rig.Posed, scratch *rig.Scratch) {
	w.poseRig(row, w.Clock.Time, out, scratch)
}

func (t *tables) poseRig(row uint32, time float64, out *rig.Posed, scratch *rig.Scratch) {
	r := t.Rigs.Peek(row)
	r.Skeleton.Pose(out, &r.Player, &t.Pools, t.Weights.PeekRange(r.Weights, len(r.Skeleton.Weights)), time, scratch)
}

// RigMoves reports whether a rig, as the open tick has it, changes after a game time.
func (w *World) RigMoves(row uint32, after float64) bool { return w.rigMoves(row, after) }

func (t *tables) rigMoves(row uint32, after float64) bool {
	return t.Pools.Moving(&t.Rigs.Peek(row).Player, after)
}
