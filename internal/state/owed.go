package state

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// After a swap, the back buffer lacks the poses that the last tick wrote. What moved then mostly moves again, so they
// are not copied at once. A write takes its old value from the front, and the end of the tick copies only the rest.

// column selects one of a page's.
type column[T any] struct {
	index int
	of    func(*poses) *[PageObjects]T
}

var (
	positions = column[mgl32.Vec3]{Positions, func(p *poses) *[PageObjects]mgl32.Vec3 { return &p.position }}
	rotations = column[mgl32.Quat]{Rotations, func(p *poses) *[PageObjects]mgl32.Quat { return &p.rotation }}
	scales    = column[mgl32.Vec3]{Scales, func(p *poses) *[PageObjects]mgl32.Vec3 { return &p.scale }}
)

// stale returns the objects of a word whose value is still only in the front. Batches may be running.
func (w *World) stale(page, column, word int) uint64 {
	book := w.books[page]
	if !book.owes[column] {
		return 0
	}
	return book.owed[column][word] &^ atomic.LoadUint64(&w.back.pages[page].moved[column][word])
}

// get returns an object's value in the open tick.
func (c column[T]) get(w *World, id ID) T {
	from := w.back
	if w.stale(id.Page(), c.index, id.Offset()/WordObjects)>>(id%WordObjects)&1 != 0 {
		from = w.front
	}
	return c.of(&from.pages[id.Page()].poses)[id.Offset()]
}

// pay copies what a page is still owed.
func (c column[T]) pay(w *World, page int) {
	book, back := w.books[page], w.back.pages[page]
	if !book.owes[c.index] {
		return
	}
	book.owes[c.index] = false
	owed := &book.owed[c.index]
	for word, moved := range &back.moved[c.index] {
		owed[word] &^= moved
	}
	copyBits(c.of(&back.poses), c.of(&w.front.pages[page].poses), owed)
}

func (w *World) payRange(_, begin, end int) {
	for page := begin; page < end; page++ {
		positions.pay(w, page)
		rotations.pay(w, page)
		scales.pay(w, page)
	}
}

// pay makes the back buffer whole, for a reader that takes no account of the front.
func (w *World) pay() {
	if w.owing {
		w.owing = false
		w.Pool.For(len(w.books), pageGrain, w.payPages)
	}
}

// Pose returns an object's pose relative to its parent, in the open tick.
func (w *World) Pose(id ID) geom.Pose {
	return geom.Pose{Position: positions.get(w, id), Rotation: rotations.get(w, id), Scale: scales.get(w, id)}
}
