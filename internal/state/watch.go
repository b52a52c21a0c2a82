package state

import (
	"math/bits"
	"sync/atomic"
)

// watch lets one reader follow the open tick's objects as they are written, at a cost that follows the writes.
type watch struct {
	on      bool
	rigs    uint64 // The table's version.
	stirred []ID
	present buffer
}

// stirring is a page's objects that have been written since the reader last asked.
type stirring struct {
	bits  Bits
	words uint64 // Those of bits that are not zero.
}

func (w *World) stir(s ID) {
	if w.watch.on {
		marks := &w.books[s.Page()].stirring
		marks.bits.Set(s)
		marks.words |= 1 << (s.Offset() / WordObjects)
	}
}

// stir marks a batch's objects, while other batches run. Those lent in place are neighbours, and go a word at a time.
func (b *Batch) stir() {
	for i := 0; i < len(b.handles); {
		s, count := b.handles[i].ID, 1
		if b.inPlace {
			count = min(len(b.handles)-i, WordObjects-int(s%WordObjects))
		}
		marks, word := &b.world.books[s.Page()].stirring, s.Offset()/WordObjects
		atomic.OrUint64(&marks.bits[word], ^uint64(0)>>(WordObjects-count)<<(s%WordObjects))
		if atomic.LoadUint64(&marks.words)>>word&1 == 0 {
			atomic.OrUint64(&marks.words, 1<<word)
		}
		i += count
	}
}

// Stirred lists the IDs whose record, rig or place in the world may have changed since the last call, or at the first
// all objects. It leaves out what a clip moves by playing on. The list holds until the next call.
func (w *World) Stirred() []ID {
	list := w.watch.stirred[:0]
	if !w.watch.on {
		w.watch.on = true
		for _, l := range w.books {
			l.stirring = stirring{l.alive, 1<<PageWords - 1}
		}
	}
	for row := range w.Rigs.Changed(w.watch.rigs) {
		for i := 0; row < len(w.rigging.members) && i < len(w.rigging.members[row]); i++ {
			w.stir(w.rigging.members[row][i].ID)
		}
	}
	w.watch.rigs = w.Rigs.Version()
	for page, l := range w.books {
		for words := l.stirring.words; words != 0; words &= words - 1 {
			word := bits.TrailingZeros64(words)
			for mask := l.stirring.bits[word]; mask != 0; mask &= mask - 1 {
				list = append(list, ID(page*PageObjects+word*WordObjects+bits.TrailingZeros64(mask)))
			}
		}
	}
	for i := 0; i < len(list); i++ {
		for child := w.firstChild(list[i]); child != 0; child = w.familyOf(child.ID()).next {
			if !w.books[child.ID().Page()].stirring.bits.Has(child.ID()) {
				list = append(list, child.ID())
			}
		}
	}
	for _, s := range list {
		marks := &w.books[s.Page()].stirring
		marks.bits[s.Offset()/WordObjects], marks.words = 0, 0
	}
	w.watch.stirred = list
	return list
}

// Present is Draft with the open tick's own tables. It holds until the world is next written.
func (w *World) Present() Snapshot {
	w.pay()
	present := &w.watch.present
	present.pages, present.tables, present.clock = w.back.pages, w.tables, w.Clock
	return Snapshot{present}
}
