package extract

import (
	"math"
	"math/bits"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/state"
)

// depthKey sorts the farthest object first, and equally far ones by ID.
//
//	63 ............ 32   31 ....... 0
//	depth, descending    ID
func depthKey(depth float32, id state.ID) uint64 {
	ordered := math.Float32bits(depth)
	ordered ^= uint32(^int32(ordered)>>31) >> 1 // All but the sign, unless it is negative.
	return uint64(ordered)<<32 | uint64(id)
}

// depthKeys adds those of some objects of a word.
func (p *page) depthKeys(keys []uint64, word int, mask uint64, u *drawlist.Uniforms) []uint64 {
	spheres, first := &p.spheres[word], p.id(word, 1)
	x, y, z := u.Eye[0], u.Eye[1], u.Eye[2]
	forwardX, forwardY, forwardZ := u.Forward[0], u.Forward[1], u.Forward[2]
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask) % state.WordObjects
		c := &spheres[i].Center
		keys = append(keys, depthKey((c[0]-x)*forwardX+(c[1]-y)*forwardY+(c[2]-z)*forwardZ, first+state.ID(i)))
	}
	return keys
}

// One step of a key's depth, towards the eye.
const nearer = 1 << 32

func idOf(key uint64) state.ID { return state.ID(key) &^ (drawlist.BackFaces | drawlist.FrontFaces) }

// partFaces gives each two-sided object, from some key on, a key for its inside and a later one for its outside.
func (p *page) partFaces(keys []uint64, first int) []uint64 {
	for i, key := range keys[first:] {
		if p.twoSided.Has(idOf(key)) {
			keys[first+i] |= drawlist.BackFaces
			keys = append(keys, key+nearer|drawlist.FrontFaces)
		}
	}
	return keys
}

// meshKeys is depthKeys where the order matters only for sharing draws.
func (p *page) meshKeys(keys []uint64, word int, mask uint64) []uint64 {
	for ; mask != 0; mask &= mask - 1 {
		keys = append(keys, uint64(p.meshes[word][bits.TrailingZeros64(mask)%state.WordObjects])<<32|uint64(p.id(word, mask)))
	}
	return keys
}

// blender is the memory for ordering one view's blended objects at a time.
type blender struct {
	sorter
	view  *view
	ids   []state.ID // The view's part of the Sorted buffer.
	runs  []drawlist.Run
	found []int // By share of the keys: how many runs it has put from its first key's place on.
}

// orderBlended sorts every camera's blended objects, which it does anew in each frame.
// It returns how much of the Sorted buffer they take.
func (x *Extractor) orderBlended() (offset int) {
	for _, v := range x.views[:x.viewCount] {
		b, out := &x.blender, &v.joined[drawlist.Blended]
		b.view = v
		b.reset()
		for i := range v.lists {
			l := &v.lists[i]
			b.add(&l.depths)
			v.Twice += l.twice
			v.MayBeSolid = v.MayBeSolid || l.maySolid || v.blendsAll
		}
		out.States, out.Buffer, out.Offset = x.groups.states, drawlist.Sorted, offset
		out.Runs, out.Objects = resize(out.Runs, b.total), b.total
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
	return offset
}

func (x *Extractor) listBlended(_, share int) {
	b := &x.blender
	keys, first := shareOf(b.keys, share, b.shares), share*len(b.keys)/b.shares
	ids, runs := b.ids[first:][:len(keys)], b.runs[first:][:len(keys)]
	pages := x.pages
	for i := range b.view.lists {
		if len(b.view.lists[i].depths.keys) > state.PageObjects/16 {
			kernel.Prefetch(pages[i].groups[:])
		}
	}
	count, before := 0, group(0)
	for i, key := range keys {
		id := idOf(key)
		member := pages[id.Page()].groups[id.Offset()]
		ids[i] = state.ID(key)
		run := &runs[count] // It is kept only if it begins here: groups come in no order that a branch could predict.
		run.Group, run.First = uint32(member), uint32(first+i)
		count += int(flag(member != before))
		before = member
	}
	end := uint32(first + len(keys))
	for i := count - 1; i >= 0; i-- {
		runs[i].Count, end = end-runs[i].First, runs[i].First
	}
	b.found[share] = count
}

// joinRuns gives the same runs however the keys were shared out.
func (b *blender) joinRuns() []drawlist.Run {
	runs := b.runs[:b.found[0]]
	for share := 1; share < b.shares; share++ {
		more := b.runs[share*len(b.keys)/b.shares:][:b.found[share]]
		if last := &runs[len(runs)-1]; last.Group == more[0].Group {
			last.Count += more[0].Count
			more = more[1:]
		}
		runs = append(runs, more...)
	}
	return runs
}
