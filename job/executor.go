package job

import (
	"errors"
	"maps"
	"slices"
	"sync"
)

// ErrClosed is the error of work whose Pool or Dispatcher was closed.
var ErrClosed = errors.New("job: the pool or dispatcher is closed")

// Executor says where the function of a Future runs: on a *Pool as background work, on the goroutine of a
// *Dispatcher, or Inline. Any goroutine may use one.
type Executor interface {
	// execute may drop run once the executor is closed, because closing fails its futures.
	execute(run func())
	pending() *futureSet
}

// Inline runs a function on the goroutine that makes it ready: the caller of Go, or whichever settles the future
// before it. A nil *Pool does the same.
var Inline Executor = (*Pool)(nil)

func (p *Pool) execute(run func()) {
	if p == nil {
		run()
		return
	}
	p.SubmitBackground(&p.futures.jobs, run)
}

func (p *Pool) pending() *futureSet {
	if p == nil {
		return nil
	}
	return &p.futures
}

// futureSet holds an executor's unsettled futures, so that closing can fail even those that wait for another future.
// A nil set holds nothing and never closes.
type futureSet struct {
	mu      sync.Mutex
	members map[*outcome]struct{}
	closed  bool
	jobs    Counter
}

func (s *futureSet) add(o *outcome) bool {
	if s == nil {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	if s.members == nil {
		s.members = map[*outcome]struct{}{}
	}
	s.members[o] = struct{}{}
	return true
}

func (s *futureSet) remove(o *outcome) {
	if s != nil {
		s.mu.Lock()
		delete(s.members, o)
		s.mu.Unlock()
	}
}

func (s *futureSet) close() {
	s.mu.Lock()
	s.closed = true
	members := slices.Collect(maps.Keys(s.members))
	s.mu.Unlock()
	// Cancel all before settling any, so that none starts because another has ended.
	for _, o := range members {
		o.cancel(ErrClosed)
	}
	for _, o := range members {
		o.abort(ErrClosed)
	}
}
