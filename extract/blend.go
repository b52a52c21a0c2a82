package extract

import (
	"math"
	"slices"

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

// Three digits cover the depth. Keys start in the order of their IDs, and each round is stable.
const (
	digitBits = 11
	// Under this many keys, waking workers six times costs more than sorting by comparison.
	fewKeys = 1024
	// A worker's share of a round is at least this long.
	sortGrain = 8192
)

// sorter is a parallel radix sort.
type sorter struct {
	view        *view
	keys, spare []uint64
	shift       int
	next        [][1 << digitBits]uint32 // By chunk and digit.
}

// orderBlended sorts a view's blended objects, and deals them out to the backs of its lists.
func (x *Extractor) orderBlended(v *view) {
	s := &x.sorter
	s.view, s.keys = v, s.keys[:0]
	for i := range v.lists {
		s.keys = append(s.keys, v.lists[i].depths...)
	}
	if len(s.keys) == 0 {
		return
	}
	if len(s.keys) < fewKeys {
		slices.Sort(s.keys)
	} else {
		x.sortKeys()
	}
	rest := s.keys
	for i := range v.lists {
		l := &v.lists[i]
		l.sorted, rest = rest[:len(l.depths)], rest[len(l.depths):]
	}
	x.workers.For("blend", len(v.lists), x.steps.listBlended)
}

func (x *Extractor) sortKeys() {
	s := &x.sorter
	s.spare, s.next = resize(s.spare, len(s.keys)), resize(s.next, min(x.workers.Active(), chunks(len(s.keys), sortGrain)))
	for s.shift = 32; s.shift < 64; s.shift += digitBits {
		x.workers.For("sort", len(s.next), x.steps.countDigits)
		var place uint32
		for digit := range 1 << digitBits {
			for chunk := range s.next {
				place, s.next[chunk][digit] = place+s.next[chunk][digit], place
			}
		}
		x.workers.For("sort", len(s.next), x.steps.moveKeys)
		s.keys, s.spare = s.spare, s.keys
	}
}

func (s *sorter) chunk(i int) []uint64 {
	return s.keys[i*len(s.keys)/len(s.next) : (i+1)*len(s.keys)/len(s.next)]
}

func (s *sorter) countDigits(_, chunk int) {
	counts, shift := &s.next[chunk], s.shift&63
	clear(counts[:])
	for _, key := range s.chunk(chunk) {
		counts[key>>shift%(1<<digitBits)]++
	}
}

func (s *sorter) moveKeys(_, chunk int) {
	next, shift, out := &s.next[chunk], s.shift&63, s.spare
	for _, key := range s.chunk(chunk) {
		at := &next[key>>shift%(1<<digitBits)]
		out[*at] = key
		*at++
	}
}

func (x *Extractor) listBlended(_, index int) {
	l := &x.sorter.view.lists[index]
	runs, out := l.blended.Runs[:0], x.instances[l.region][l.opaque.Objects:]
	first := uint32(l.region*state.PageObjects + l.opaque.Objects)
	for i, key := range l.sorted {
		id := state.ID(key)
		out[i] = id
		groups := &x.pages[id.Page()].groups
		if shared := groups.keys[groups.of[id.Offset()]].state(); i == 0 || runs[len(runs)-1].State != shared {
			runs = append(runs, drawlist.Run{State: shared, First: first + uint32(i)})
		}
		runs[len(runs)-1].Count++
	}
	l.blended = drawlist.List{Runs: runs, Objects: len(l.sorted)}
}
