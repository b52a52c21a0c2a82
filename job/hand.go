package job

import (
	"math/bits"
	"sync/atomic"
)

const handSize = 32

// hand holds jobs that one goroutine has drawn from a Counter together. Passing the counter's cache line between
// cores for each job would add a third to jobs of a microsecond.
//
// The jobs are only lent. Whoever finds the counter's queue empty recalls those that have not started, so none is
// stuck behind a job that is long, or that waits for it.
type hand struct {
	left atomic.Int32 // jobs[:left] have not started, and the oldest is last
	jobs [handSize]func()
	_    padding
}

// take is for the hand's holder, and needs no lock.
func (h *hand) take() (job func(), ok bool) {
	i := h.left.Add(-1)
	if i < 0 {
		return nil, false
	}
	job, h.jobs[i] = h.jobs[i], nil
	return job, true
}

// shift is one goroutine's run of consecutive jobs from one counter.
type shift struct {
	pool    *Pool
	counter *Counter
	waiting bool   // the goroutine is in Wait, and so runs the counter's jobs on whichever pool they were queued
	hand    *hand  // nil until the queue is long enough for one
	bit     uint64 // the hand's, in Pool.usedHands and Counter.lent
	started int
	// Finished jobs that the counter still counts. No waiter can tell, while the shift is running another.
	unreported int
}

// run runs the counter's queued jobs until none is left. After each it asks whether to go on.
func (s *shift) run(goOn func() bool) {
	defer s.end()
	for job, ok := s.next(); ok; job, ok = s.next() {
		s.started++
		s.unreported++
		s.counter.catch(job)
		if !goOn() {
			return
		}
	}
}

func (s *shift) next() (job func(), ok bool) {
	if s.hand != nil {
		if job, ok = s.hand.take(); ok {
			return job, true
		}
	}
	s.report()
	if job, ok = s.draw(); ok && s.pool != nil {
		s.pool.passOn()
	}
	return job, ok
}

func (s *shift) report() {
	if s.unreported > 0 {
		s.counter.Add(-s.unreported)
		s.unreported = 0
	}
}

// draw takes the oldest job, and fills the hand with those behind it. The hand gets no more than a fair share, nor
// more than the shift has run so far, so that the first jobs, which a Graph makes its most urgent, start in order.
func (s *shift) draw() (job func(), ok bool) {
	c := s.counter
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.settle()
	ours := c.pool == s.pool // a counter that has reached zero may have gone on to another pool
	if ours {
		c.lent &^= s.bit
	} else if !s.waiting {
		return nil, false
	}
	if c.jobs.size == 0 {
		c.recall(c.lent)
	}
	if job, ok = c.jobs.pop(); !ok || !ours || s.pool.workers == 1 {
		return job, ok
	}
	if n := min(handSize, s.started, c.jobs.size/s.pool.workers); n > 1 && s.findHand() {
		for i := n - 1; i >= 0; i-- {
			s.hand.jobs[i], _ = c.jobs.pop()
		}
		s.hand.left.Store(int32(n))
		c.lent |= s.bit
	}
	return job, true
}

// findHand reports false when all of the pool's hands are in use.
func (s *shift) findHand() bool {
	if s.hand == nil {
		if index, ok := claimBit(&s.pool.usedHands); ok {
			s.hand, s.bit = &s.pool.hands[index], 1<<index
		}
	}
	return s.hand != nil
}

func (s *shift) end() {
	if c := s.counter; s.hand != nil {
		c.mu.Lock()
		if c.pool == s.pool {
			c.recall(c.lent & s.bit)
			c.settle()
		}
		c.mu.Unlock()
		s.pool.usedHands.And(^s.bit)
	}
	s.report()
}

// recall puts the jobs that have not started back at the head of the queue, from the given hands.
func (c *Counter) recall(hands uint64) {
	c.lent &^= hands
	for ; hands != 0; hands &= hands - 1 {
		h := &c.pool.hands[bits.TrailingZeros64(hands)]
		for i := range h.left.Swap(0) {
			c.jobs.putBack(h.jobs[i])
			h.jobs[i] = nil
		}
	}
}
