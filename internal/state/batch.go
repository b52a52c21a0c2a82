package state

import (
	"bytes"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/kernel"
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
	// A free ID's generation is even, and no handle that Add has returned is, so they are all alive too.
	b.inPlace = bytes.Equal(asset.Bytes(handles[:n]), asset.Bytes(run[:n]))
	if !b.inPlace {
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
func (b *Batch) Positions() []mgl32.Vec3 { return b.position.lend(b, positions) }

// Rotations lends a column, which then counts as written.
func (b *Batch) Rotations() []mgl32.Quat { return b.rotation.lend(b, rotations) }

// Scales lends a column, which then counts as written.
func (b *Batch) Scales() []mgl32.Vec3 { return b.scale.lend(b, scales) }

// Turn multiplies each rotation by its step.
func (b *Batch) Turn(steps []mgl32.Quat) {
	current := b.rotation.open(b, rotations)
	kernel.Turn(b.rotation.values, current, steps)
}

// Close writes gathered columns back.
func (b *Batch) Close() {
	if b.world.watch.on {
		b.stir()
	}
	if !b.inPlace {
		b.position.scatter(b, positions)
		b.rotation.scatter(b, rotations)
		b.scale.scatter(b, scales)
	}
}

func (l *lent[T]) lend(b *Batch, c column[T]) []T {
	if current := l.open(b, c); &current[0] != &l.values[0] {
		copy(l.values, current)
	}
	return l.values
}

// open sets values, and returns what they are now. If that is the front's, the caller must overwrite them all.
func (l *lent[T]) open(b *Batch, c column[T]) (current []T) {
	if l.values != nil {
		return l.values
	}
	w, n := b.world, len(b.handles)
	if !b.inPlace {
		l.values = l.gathered[:n:n]
		for i, h := range b.handles {
			l.values[i] = c.get(w, h.ID)
		}
		return l.values
	}
	page, begin := b.handles[0].ID.Page(), b.handles[0].ID.Offset()
	end := begin + n
	l.values = c.of(&w.back.pages[page].poses)[begin:end:end]
	var stale [BatchSize/WordObjects + 1]uint64
	allStale, firstWord := true, begin/WordObjects
	for at := begin; at < end; {
		word, count := at/WordObjects, min(end-at, WordObjects-at%WordObjects)
		mask := ^uint64(0) >> (WordObjects - count) << (at % WordObjects)
		stale[word-firstWord] = c.touch(w, page, word, mask)
		allStale = allStale && stale[word-firstWord] == mask
		at += count
	}
	if allStale {
		return c.of(&w.front.pages[page].poses)[begin:end]
	}
	for i, mask := range stale {
		if mask != 0 {
			copyMasked(c.word(w.back, page, firstWord+i), c.word(w.front, page, firstWord+i), mask)
		}
	}
	return l.values
}

func (l *lent[T]) scatter(b *Batch, c column[T]) {
	w := b.world
	// Marking comes first, since an atomic operation would wait for each of the stores, which mostly miss the cache.
	for i := range l.values {
		s := b.handles[i].ID
		c.touch(w, s.Page(), s.Offset()/WordObjects, 1<<(s%WordObjects))
	}
	for i := range l.values {
		s := b.handles[i].ID
		c.of(&w.back.pages[s.Page()].poses)[s.Offset()] = l.values[i]
	}
}

// touch marks objects that are about to be written, and returns those of them that were stale.
func (c column[T]) touch(w *World, page, word int, mask uint64) (stale uint64) {
	p := w.back.pages[page]
	moved, first := &p.moved[c.index][word], mask
	if mask == ^uint64(0) {
		first &^= *moved
		*moved = mask
	} else { // Another batch may have others of the word.
		first &^= atomic.OrUint64(moved, mask)
	}
	stale = first & p.owed[c.index][word]
	if p.previous != nil {
		previous := block(c.of(p.previous), word)
		copyMasked(previous, c.word(w.back, page, word), first&^stale)
		if stale != 0 {
			copyMasked(previous, c.word(w.front, page, word), stale)
		}
	}
	return stale
}
