package job

import "sync"

// Swapper hands a state from one stage to the next through two copies. One goroutine at a time writes the back copy,
// and one reads the front. The writer never waits for the reader, so each runs at its own rate. No method allocates.
type Swapper[T any] struct {
	mu          sync.Mutex
	handedOver  sync.Cond
	front, back *T
	writing     bool
	pinned      bool
	missed      bool // a write ended while the front was pinned, so the back is the newer copy
	swapped     bool // since the last Begin
	awaited     bool // Pin is waiting for End
}

// NewSwapper starts with a as the front and b as the back. Give them equal contents.
func NewSwapper[T any](a, b *T) *Swapper[T] {
	if a == nil || b == nil {
		panic("job: NewSwapper needs two copies, and one is nil")
	}
	s := &Swapper[T]{front: a, back: b}
	s.handedOver.L = &s.mu
	return s
}

// Begin starts a write, and never blocks. front is read-only, and stays put until End. swapped says that the copies
// have changed places since the last Begin, so that back is out of date and front holds the last write.
//
// The reader may be waiting for End, so call it even if the write fails.
func (s *Swapper[T]) Begin() (back, front *T, swapped bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writing {
		panic("job: Swapper.Begin during a write: call End first, and use one writer")
	}
	swapped = s.swapped
	s.writing, s.swapped = true, false
	return s.back, s.front, swapped
}

// End says that the back is complete. It becomes the front now, or as soon as the reader lets go.
func (s *Swapper[T]) End() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.writing {
		panic("job: Swapper.End without Begin")
	}
	s.writing, s.missed = false, true
	s.trySwap()
	if s.awaited {
		// Pinning for the reader keeps this write at the front however long the reader takes to wake.
		s.awaited, s.pinned = false, true
		s.handedOver.Signal()
	}
}

// Pin returns the newest complete state, which is read-only and stays put until Release. If that state is in the
// back and is being written again, Pin waits for End: otherwise a writer that is never idle would starve the reader.
func (s *Swapper[T]) Pin() *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pinned || s.awaited {
		panic("job: Swapper.Pin while pinned: call Release first, and use one reader")
	}
	s.trySwap()
	s.awaited = s.missed
	for s.awaited {
		s.handedOver.Wait()
	}
	s.pinned = true
	return s.front
}

// Behind reports whether Pin would wait, for a reader that has other things to do meanwhile.
// Once false, it stays so until the next Pin.
func (s *Swapper[T]) Behind() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.missed && s.writing
}

// Release ends the read that Pin began.
func (s *Swapper[T]) Release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.pinned {
		panic("job: Swapper.Release without Pin")
	}
	s.pinned = false
	s.trySwap()
}

func (s *Swapper[T]) trySwap() {
	if s.missed && !s.writing && !s.pinned {
		s.front, s.back = s.back, s.front
		s.missed, s.swapped = false, true
	}
}

// Write is Begin and End for a stage that advances one state: step always gets the result of the previous Write.
// catchUp copies front to back when that is needed. If it is nil they are assigned, which suits only a T without
// slices, maps or pointers to what step changes.
func (s *Swapper[T]) Write(catchUp func(back, front *T), step func(state *T)) {
	back, front, swapped := s.Begin()
	defer s.End()
	if swapped && catchUp != nil {
		catchUp(back, front)
	} else if swapped {
		*back = *front
	}
	step(back)
}
