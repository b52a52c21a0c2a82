package extract

import (
	"iter"
	"slices"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

// pick chooses some of a page's visible opaque objects: first by words, and then one by one.
func (l *list) pick(p *page, candidates func(word int) uint64, wanted func(state.ID) bool) {
	for word, visible := range &l.visible {
		l.picked[word] = 0
		if visible == 0 {
			continue
		}
		for mask := candidates(word) & visible; mask != 0; mask &= mask - 1 {
			if wanted(p.id(word, mask)) {
				l.picked[word] |= mask & -mask
				l.picks++
			}
		}
	}
}

func (v *view) countPicks() (count int) {
	for i := range v.lists {
		count += v.lists[i].picks
	}
	return count
}

func (x *Extractor) eachPick(v *view) iter.Seq2[*page, state.ID] {
	return func(yield func(*page, state.ID) bool) {
		for i, p := range x.pages {
			l := &v.lists[i]
			for word := 0; l.picks > 0 && word < state.PageWords; word++ {
				for mask := l.picked[word]; mask != 0; mask &= mask - 1 {
					if !yield(p, p.id(word, mask)) {
						return
					}
				}
			}
		}
	}
}

// orderPicks makes each view's Picked and Highlighted lists, from an offset of the Sorted buffer on.
func (x *Extractor) orderPicks(offset int) {
	for _, v := range x.views[:x.viewCount] {
		offset = x.listKeys(&v.joined[drawlist.Picked], v.picks, offset)
		offset = x.listKeys(&v.joined[drawlist.Highlighted], v.highlighted, offset)
	}
}

func (x *Extractor) listKeys(out *drawlist.List, keys []uint64, offset int) (end int) {
	out.States, out.Buffer, out.Offset = x.groups.states, drawlist.Sorted, offset
	out.Runs, out.Objects = slices.Grow(out.Runs[:0], cap(keys)), len(keys)
	out.Version++
	slices.Sort(keys)
	for i, key := range keys {
		id := state.ID(key)
		member := uint32(x.pages[id.Page()].groups[id.Offset()])
		x.sorted[offset+i] = id
		if last := len(out.Runs) - 1; last >= 0 && out.Runs[last].Group == member {
			out.Runs[last].Count++
		} else {
			out.Runs = append(out.Runs, drawlist.Run{Group: member, First: uint32(i), Count: 1})
		}
	}
	return offset + len(keys)
}
