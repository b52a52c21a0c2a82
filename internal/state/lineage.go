package state

import (
	"math/bits"
)

// lineage is what a page's records say of the hierarchy, in a form that a word takes in at once.
// Only a page with a parent, a child or a rig has one. The masks of an open tick are those of the tick before.
type lineage struct {
	near    Bits // Its parent comes before it in its word, and it has no rig.
	far     Bits // Any other that has a parent or a rig.
	rigged  Bits
	shared  Bits                          // It may have a child that is not near.
	parents [PageWords][WordObjects]uint8 // For near objects, the parent's place in the word.
}

func isNear(id ID, record *Record) bool {
	parent := record.Parent.ID()
	return record.Parent != 0 && record.Flags&Rigged == 0 && parent < id && parent/WordObjects == id/WordObjects
}

// trace follows the records that have been edited.
func (p *page) trace(l *bookkeeping) {
	if l.family == nil {
		return
	}
	if p.lineage == nil {
		p.lineage = new(lineage)
	}
	t := p.lineage
	for word, edited := range &l.edited {
		for ; edited != 0; edited &= edited - 1 {
			at := bits.TrailingZeros64(edited)
			id, record := l.handles[word*WordObjects+at].ID, &p.records[word*WordObjects+at]
			near, rigged := isNear(id, record), record.Flags&Rigged != 0
			t.near.Put(id, near)
			t.far.Put(id, !near && (record.Parent != 0 || rigged))
			t.rigged.Put(id, rigged)
			t.parents[word][at] = uint8(record.Parent.ID() % WordObjects)
		}
	}
	t.shared = l.shared
}

// Kin returns the objects of the word at an ID that have a parent or a rig, and those of them that are Rigged.
func (s Snapshot) Kin(first ID) (attached, rigged uint64) {
	t, word := s.b.pages[first.Page()].lineage, first.Offset()/WordObjects
	if t == nil {
		return 0, 0
	}
	return t.near[word] | t.far[word], t.rigged[word]
}

// Rigged returns the objects of a page that have that flag.
func (s Snapshot) Rigged(page int) Bits {
	if t := s.b.pages[page].lineage; t != nil {
		return t.rigged
	}
	return Bits{}
}

// markDescendants passes Changed and Moving down the hierarchy, so that extraction can treat each object alone.
func (w *World) markDescendants() {
	for i, l := range w.books {
		if l.family == nil {
			continue
		}
		p := w.back.pages[i]
		changed, moving := &p.changes.Changed, &p.changes.Moving
		for word, parents := range &l.parents {
			if parents&(changed[word]|moving[word]) == 0 {
				continue
			}
			changed[word] = p.lineage.spread(word, changed[word]|moving[word])
			moving[word] = p.lineage.spread(word, moving[word])
			for mask := l.shared[word] & changed[word]; mask != 0; mask &= mask - 1 {
				w.markBelow(ID(i*PageObjects + word*WordObjects + bits.TrailingZeros64(mask)))
			}
		}
	}
}

// spread passes marks to near children. Those come after their parents, so one pass reaches them all.
func (t *lineage) spread(word int, marks uint64) uint64 {
	parents := &t.parents[word]
	fromFirst := marks | -marks
	for rest := t.near[word] & fromFirst &^ marks; rest != 0; rest &= rest - 1 {
		at := bits.TrailingZeros64(rest) % WordObjects
		marks |= marks >> (parents[at] % WordObjects) & 1 << at
	}
	return marks
}

// markBelow stops at children that are marked already: markDescendants comes to those, or has been there.
// It also stops in later words than the root's, to which markDescendants has yet to come.
func (w *World) markBelow(root ID) {
	pages := w.back.pages
	moving := pages[root.Page()].changes.Moving.Has(root)
	w.walk = append(w.walk[:0], root)
	for i := 0; i < len(w.walk); i++ {
		for child := w.firstChild(w.walk[i]); child != 0; child = w.books[child.ID().Page()].family[child.ID().Offset()].next {
			s := child.ID()
			changes := &pages[s.Page()].changes
			if changes.Changed.Has(s) && (!moving || changes.Moving.Has(s)) {
				continue
			}
			changes.Changed.Set(s)
			if moving {
				changes.Moving.Set(s)
			}
			if s/WordObjects <= root/WordObjects {
				w.walk = append(w.walk, s)
			}
		}
	}
}
