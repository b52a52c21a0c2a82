package extract

import (
	"math/bits"
	"slices"

	"github.com/weft/weft/internal/state"
)

// tally is the memory for a counting sort by group. It costs what the groups that occur do, not what all do.
type tally struct {
	counts []uint32 // By group. All zero between sorts.
	used   []group  // Those that have a count.
}

func (t *tally) fit(g *groups) {
	t.counts, t.used = resize(t.counts, len(g.states)), slices.Grow(t.used, len(g.states)+1)
}

// count adds some objects of a page.
func (t *tally) count(p *page, which *state.Bits) {
	counts, used, n := t.counts, t.used[:cap(t.used)], len(t.used)
	for word, mask := range which {
		members := p.word(word)
		for ; mask != 0; mask &= mask - 1 {
			member := members[bits.TrailingZeros64(mask)%state.WordObjects]
			before := counts[member]
			counts[member], used[n] = before+1, member
			n += int(flag(before == 0)) // A branch would be mispredicted for each new group.
		}
	}
	t.used = used[:n]
}

// deal puts some objects of a page in their places, once counts holds where each group's next one goes.
func (t *tally) deal(p *page, which *state.Bits, ids []state.ID) {
	next := t.counts
	for word, mask := range which {
		members, first := p.word(word), p.id(word, 1)
		for ; mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros64(mask) % state.WordObjects
			at := &next[members[i]]
			ids[*at] = first + state.ID(i)
			*at++
		}
	}
}

func (t *tally) reset() {
	for _, member := range t.used {
		t.counts[member] = 0
	}
	t.used = t.used[:0]
}

// ranking orders some groups without comparing them.
type ranking struct {
	marks  []uint64 // By rank. All zero between uses.
	groups []group
}

// order returns the groups that any of some tallies has, in the order of drawing.
func (r *ranking) order(g *groups, tallies []tally) []group {
	g.rank()
	r.marks, r.groups = resize(r.marks, chunks(len(g.byRank), 64)), r.groups[:0]
	for i := range tallies {
		for _, member := range tallies[i].used {
			rank := g.ranks[member]
			r.marks[rank/64] |= 1 << (rank % 64)
		}
	}
	for word, mask := range r.marks {
		for ; mask != 0; mask &= mask - 1 {
			r.groups = append(r.groups, g.byRank[64*word+bits.TrailingZeros64(mask)])
		}
	}
	clear(r.marks)
	return r.groups
}
