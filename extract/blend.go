package extract

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

// depthKey sorts the farthest object first, and equally far ones by ID.
//
//	63 ............ 32   31 ....... 0
//	depth, descending    ID
func depthKey(depth float32, id state.ID) uint64 {
	ordered := math.Float32bits(depth)
	if int32(ordered) >= 0 {
		ordered ^= math.MaxInt32
	}
	return uint64(ordered)<<32 | uint64(id)
}

// depthKeys adds those of some objects of a word.
func (p *page) depthKeys(keys []uint64, word int, mask uint64, u *drawlist.Uniforms) []uint64 {
	spheres, first := &p.spheres[word], p.id(word, 1)
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask) % state.WordObjects
		keys = append(keys, depthKey(depthOf(&spheres[i].Center, u), first+state.ID(i)))
	}
	return keys
}

// depthOf goes number by number, since the compiler keeps no array in registers.
func depthOf(point *mgl32.Vec3, u *drawlist.Uniforms) float32 {
	return (point[0]-u.Eye[0])*u.Forward[0] + (point[1]-u.Eye[1])*u.Forward[1] + (point[2]-u.Eye[2])*u.Forward[2]
}

// blender is the memory for ordering one view's blended objects at a time.
type blender struct {
	sorter
	ids   []state.ID // The view's part of the Sorted buffer.
	runs  []drawlist.Run
	found []int // By share of the keys: how many runs it has put from its first key's place on.
}

// orderBlended sorts every camera's blended objects, which it does anew in each frame.
func (x *Extractor) orderBlended() {
	offset := 0
	for _, v := range x.views[:x.viewCount] {
		b, out := &x.blender, &v.joined[drawlist.Blended]
		b.keys = b.keys[:0]
		for i := range v.lists {
			b.keys = append(b.keys, v.lists[i].depths...)
		}
		out.Buffer, out.Offset = drawlist.Sorted, offset
		out.Runs, out.Objects = resize(out.Runs, len(b.keys)), len(b.keys)
		out.Version++
		if out.Objects == 0 {
			continue
		}
		b.sort(x.workers)
		b.ids, b.runs, b.found = x.sorted[offset:], out.Runs, resize(b.found, b.shares)
		x.workers.For("blend", b.shares, x.steps.listBlended)
		out.Runs = b.joinRuns()
		offset += out.Objects
	}
}

func (x *Extractor) listBlended(_, share int) {
	b := &x.blender
	keys, first := shareOf(b.keys, share, b.shares), share*len(b.keys)/b.shares
	ids, runs := b.ids[first:][:len(keys)], b.runs[first:][:len(keys)]
	last, start, before := -1, 0, group(0)
	for i, key := range keys {
		id := state.ID(key)
		ids[i] = id
		member := x.pages[id.Page()].groups[id.Offset()]
		if member != before { // Both become conditional moves: groups come in no order.
			last, start = last+1, i
		}
		run := &runs[last]
		run.State, run.First, run.Count = x.groups.states[member], uint32(first+start), uint32(i+1-start)
		before = member
	}
	b.found[share] = last + 1
}

// joinRuns gives the same runs however the keys were shared out.
func (b *blender) joinRuns() []drawlist.Run {
	runs := b.runs[:b.found[0]]
	for share := 1; share < b.shares; share++ {
		more := b.runs[share*len(b.keys)/b.shares:][:b.found[share]]
		if last := &runs[len(runs)-1]; last.State == more[0].State {
			last.Count += more[0].Count
			more = more[1:]
		}
		runs = append(runs, more...)
	}
	return runs
}
