package job

import (
	"sync"
	"sync/atomic"
)

// padding keeps what different cores write on different cache lines. Processors fetch 64-byte lines in pairs.
type padding [128]byte

// Spinning is counted in calls of relax, never read from the clock, which stands still inside testing/synctest.
const (
	waiterSpins   = 512  // about what it costs a locked thread to sleep and be woken
	workerSpins   = 1024 // bridges the gaps between parallel steps, and between frames that follow at once
	spinsPerYield = 8
)

// relax spends about a quarter of a microsecond without touching memory.
//
//go:noinline
func relax() {
	x := uint32(1)
	for range 200 {
		x = x*x + 1
	}
	if x == 0 { // no square is one short of a multiple of four, but the compiler must run the loop to know
		panic("unreachable")
	}
}

// signal lets goroutines sleep until a condition on atomic variables holds. The zero value is ready.
type signal struct {
	sleepers atomic.Int32
	mu       sync.Mutex
	cond     sync.Cond
}

func (s *signal) sleepUntil(condition func() bool) {
	defer leaveBackground().rejoin()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cond.L == nil {
		s.cond.L = &s.mu
	}
	s.sleepers.Add(1)
	for !condition() {
		s.cond.Wait()
	}
	s.sleepers.Add(-1)
}

// wake follows every change that may make a sleeper's condition true. With no sleeper it costs one load.
func (s *signal) wake() {
	if s.sleepers.Load() > 0 {
		s.mu.Lock()
		s.cond.Broadcast()
		s.mu.Unlock()
	}
}
