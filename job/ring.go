package job

import (
	"fmt"
	"math/bits"
	"sync/atomic"
)

// Ring is a queue of fixed capacity from one producer to one consumer. Neither locks, waits or allocates.
// One goroutine at a time may Push, one may Pop, and any may call Dropped.
type Ring[T any] struct {
	items    []T // the length is a power of two
	capacity uint64

	// Each side keeps a stale copy of the other's position, and fetches that cache line only when the copy says stop.
	_          padding
	pushed     atomic.Uint64
	poppedSeen uint64
	dropped    atomic.Uint64

	_          padding
	popped     atomic.Uint64
	pushedSeen uint64
	_          padding
}

// NewRing returns a ring that holds exactly capacity items. It panics if that is less than 1.
func NewRing[T any](capacity int) *Ring[T] {
	if capacity < 1 {
		panic(fmt.Sprintf("job: ring capacity is %d: use 1 or more", capacity))
	}
	return &Ring[T]{items: make([]T, 1<<bits.Len(uint(capacity-1))), capacity: uint64(capacity)}
}

// Push adds an item. If the ring is full, it drops that item, counts it, and returns false.
func (r *Ring[T]) Push(item T) bool {
	position := r.pushed.Load()
	if position-r.poppedSeen == r.capacity {
		if r.poppedSeen = r.popped.Load(); position-r.poppedSeen == r.capacity {
			r.dropped.Add(1)
			return false
		}
	}
	r.items[position&uint64(len(r.items)-1)] = item
	r.pushed.Store(position + 1)
	return true
}

// Pop removes the oldest item, if there is one.
func (r *Ring[T]) Pop() (item T, ok bool) {
	position := r.popped.Load()
	if position == r.pushedSeen {
		if r.pushedSeen = r.pushed.Load(); position == r.pushedSeen {
			return item, false
		}
	}
	slot := &r.items[position&uint64(len(r.items)-1)]
	item, *slot = *slot, item
	r.popped.Store(position + 1)
	return item, true
}

// Dropped is how many items Push has dropped in all.
func (r *Ring[T]) Dropped() uint64 { return r.dropped.Load() }
