package state

import (
	"bytes"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// BatchSize is the most objects in a Batch: few enough for their columns to stay in the first-level cache.
const BatchSize = 512

// Batch lends one goroutine the pose columns of some objects. Several may be open at once, on different objects.
// Neighbouring IDs are lent in place; scattered ones are gathered, and written back by Close.
type Batch struct {
	world    *World
	handles  []Handle
	inPlace  bool
	position lent[mgl32.Vec3]
	rotation lent[mgl32.Quat]
	scale    lent[mgl32.Vec3]
}

type lent[T any] struct {
	values   []T
	gathered [BatchSize]T
}

// Open takes the first objects of a list, and returns how many. It returns 0 if the first handle is stale.
func (b *Batch) Open(w *World, handles []Handle) int {
	if !w.Alive(handles[0]) {
		return 0
	}
	first := handles[0].ID
	run := w.books[first.Page()].handles[first.Offset():]
	n := min(len(handles), len(run), BatchSize)
	// Equal bytes prove at once that the IDs are consecutive and that the generations are current.
	// Only handles that Add returned can be equal, so none of them is even.
	if b.inPlace = bytes.Equal(asset.Bytes(handles[:n]), asset.Bytes(run[:n])); !b.inPlace {
		handles = handles[:min(len(handles), BatchSize)]
		for n = 1; n < len(handles) && w.Alive(handles[n]); {
			n++
		}
	}
	b.world, b.handles = w, handles[:n]
	b.position.values, b.rotation.values, b.scale.values = nil, nil, nil
	return n
}

// Len returns the number of objects.
func (b *Batch) Len() int { return len(b.handles) }

// Positions lends a column, which then counts as written.
func (b *Batch) Positions() []mgl32.Vec3 { return b.position.lend(b, positions, (*poses).positions) }

// Rotations lends a column, which then counts as written.
func (b *Batch) Rotations() []mgl32.Quat { return b.rotation.lend(b, rotations, (*poses).rotations) }

// Scales lends a column, which then counts as written.
func (b *Batch) Scales() []mgl32.Vec3 { return b.scale.lend(b, scales, (*poses).scales) }

// Close writes gathered columns back.
func (b *Batch) Close() {
	if b.world.watch.on {
		b.stir()
	}
	if !b.inPlace {
		b.position.scatter(b, positions, (*poses).positions)
		b.rotation.scatter(b, rotations, (*poses).rotations)
		b.scale.scatter(b, scales, (*poses).scales)
	}
}

func (l *lent[T]) lend(b *Batch, column int, of func(*poses) *[PageObjects]T) []T {
	if l.values != nil {
		return l.values
	}
	pages, n := b.world.back.pages, len(b.handles)
	if !b.inPlace {
		l.values = l.gathered[:n:n]
		for i, h := range b.handles {
			l.values[i] = of(&pages[h.ID.Page()].poses)[h.ID.Offset()]
		}
		return l.values
	}
	first := b.handles[0].ID
	p, begin := pages[first.Page()], first.Offset()
	for at, end := begin, begin+n; at < end; {
		word, count := at/WordObjects, min(end-at, WordObjects-at%WordObjects)
		touch(p, column, of, word, ^uint64(0)>>(WordObjects-count)<<(at%WordObjects))
		at += count
	}
	l.values = of(&p.poses)[begin : begin+n : begin+n]
	return l.values
}

func (l *lent[T]) scatter(b *Batch, column int, of func(*poses) *[PageObjects]T) {
	pages := b.world.back.pages
	// Marking comes first, since an atomic operation would wait for each of the stores, which mostly miss the cache.
	for i := range l.values {
		s := b.handles[i].ID
		touch(pages[s.Page()], column, of, s.Offset()/WordObjects, 1<<(s%WordObjects))
	}
	for i := range l.values {
		s := b.handles[i].ID
		of(&pages[s.Page()].poses)[s.Offset()] = l.values[i]
	}
}

// touch marks IDs that are about to be written. Another batch may have others of the same word.
func touch[T any](p *page, column int, of func(*poses) *[PageObjects]T, word int, mask uint64) {
	if p.previous == nil {
		atomic.OrUint64(&p.moved[column][word], mask)
	} else if first := mask &^ atomic.OrUint64(&p.moved[column][word], mask); first != 0 {
		copyMasked(block(of(p.previous), word), block(of(&p.poses), word), first)
	}
}
