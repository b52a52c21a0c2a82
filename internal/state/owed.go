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

// get returns an object's value in the open tick. Batches may be running.
func (c column[T]) get(w *World, id ID) T {
	p := w.back.pages[id.Page()]
	if p.owed[c.index].Has(id) && atomic.LoadUint64(&p.moved[c.index][id.Offset()/WordObjects])>>(id%WordObjects)&1 == 0 {
		p = w.front.pages[id.Page()]
	}
	return c.of(&p.poses)[id.Offset()]
}

func (c column[T]) word(b *buffer, page, word int) *[WordObjects]T {
	return block(c.of(&b.pages[page].poses), word)
}

// payWord copies what an object's word is still owed.
func (c column[T]) payWord(w *World, id ID) {
	page, word := id.Page(), id.Offset()/WordObjects
	p := w.back.pages[page]
	copyMasked(c.word(w.back, page, word), c.word(w.front, page, word), p.owed[c.index][word]&^p.moved[c.index][word])
	p.owed[c.index][word] = 0
}

// pay is payWord for a page.
func (c column[T]) pay(w *World, page int) {
	p := w.back.pages[page]
	if !p.owes[c.index] {
		return
	}
	owed := &p.owed[c.index]
	for word, moved := range &p.moved[c.index] {
		owed[word] &^= moved
	}
	copyBits(c.of(&p.poses), c.of(&w.front.pages[page].poses), owed)
	*owed, p.owes[c.index] = Bits{}, false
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
