// Package arena hands out ranges of something it never touches: a block of
// device memory, or a buffer that many meshes share.
//
// It takes the smallest hole that fits, the lowest among equals, and merges
// neighbouring holes. The same calls always give the same offsets. A call takes
// time logarithmic in the number of holes, and allocates only when there are
// more holes than ever before.
package arena

import "fmt"

// maxProbes bounds how many holes Alloc tries that are long enough but start at
// the wrong alignment, before it moves on to holes that fit at any alignment.
// Padding can leave thousands of such slivers.
const maxProbes = 16

// Arena tracks which parts of [0, Size) are in use. The unit is the caller's:
// bytes, vertices or indices. One goroutine at a time may use it.
type Arena struct {
	size, used int
	// Both trees hold every hole, and no two holes touch.
	byOffset tree // keyed by {offset, length}
	byLength tree // keyed by {length, offset}
}

// New returns an arena of size units, all free. The size may be zero.
func New(size int) *Arena {
	a := &Arena{}
	a.Grow(size)
	return a
}

// Size returns the number of units, free or in use.
func (a *Arena) Size() int { return a.size }

// Used returns the number of units in use. Alignment padding counts as free.
func (a *Arena) Used() int { return a.used }

// Grow extends the arena to total units, leaving every range where it is. It
// does nothing if the arena is already that large.
func (a *Arena) Grow(total int) {
	if total <= a.size {
		return
	}
	end := a.size
	a.size = total
	a.release(end, total-end)
}

// Alloc reserves size units at a multiple of align, which need not be a power
// of two; an align below 1 means 1. It reports false only if no hole can hold
// the range. An empty range takes no room and lies at offset 0.
func (a *Arena) Alloc(size, align int) (offset int, ok bool) {
	if size <= 0 {
		return 0, size == 0
	}
	align = max(align, 1)
	hole, ok := a.findHole(size, align)
	if !ok {
		return 0, false
	}
	length, start := hole.major, hole.minor
	pad := padding(start, align)
	a.removeHole(start, length)
	a.addHole(start, pad)
	a.addHole(start+pad+size, length-pad-size)
	a.used += size
	return start + pad, true
}

// Free returns a range, or any part of one. It panics if some of the range is
// already free or outside the arena, since two owners of one range would
// corrupt each other's data far from the cause.
func (a *Arena) Free(offset, size int) {
	if size == 0 {
		return
	}
	if offset < 0 || size < 0 || size > a.size-offset {
		panic(fmt.Sprintf("arena: freeing %d units at %d, outside an arena of %d", size, offset, a.size))
	}
	a.release(offset, size)
	a.used -= size
}

// findHole returns a key of byLength.
func (a *Arena) findHole(size, align int) (key, bool) {
	hole, ok := a.byLength.atLeast(key{size, 0})
	for probes := 1; ok; probes++ {
		if padding(hole.minor, align) <= hole.major-size {
			return hole, true
		}
		if probes == maxProbes && align-1 <= a.size-size {
			if roomy, found := a.byLength.atLeast(key{size + align - 1, 0}); found {
				return roomy, true
			}
		}
		hole, ok = a.byLength.atLeast(key{hole.major, hole.minor + 1})
	}
	return key{}, false
}

// release makes a range a hole, merged with the holes that it touches.
func (a *Arena) release(offset, size int) {
	start, end := offset, offset+size
	before, hasBefore := a.byOffset.below(key{start, 0})
	after, hasAfter := a.byOffset.atLeast(key{start, 0})
	if hasBefore && before.major+before.minor > start || hasAfter && after.major < end {
		panic(fmt.Sprintf("arena: freeing %d units at %d, of which some are already free", size, offset))
	}
	if hasBefore && before.major+before.minor == start {
		a.removeHole(before.major, before.minor)
		start = before.major
	}
	if hasAfter && after.major == end {
		a.removeHole(after.major, after.minor)
		end += after.minor
	}
	a.addHole(start, end-start)
}

func (a *Arena) addHole(offset, length int) {
	if length > 0 {
		a.byOffset.insert(key{offset, length})
		a.byLength.insert(key{length, offset})
	}
}

func (a *Arena) removeHole(offset, length int) {
	a.byOffset.remove(key{offset, length})
	a.byLength.remove(key{length, offset})
}

// padding returns the distance from offset up to a multiple of align.
func padding(offset, align int) int {
	return (align - offset%align) % align
}
