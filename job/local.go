package job

import (
	"math/bits"
	"sync/atomic"
)

const localSize = 32

// localQueue holds jobs that one goroutine has drawn from a Counter together. Passing the counter's cache line
// between cores for each job would add a third to jobs of a microsecond.
//
// The jobs are only lent. Whoever finds the counter's queue empty recalls those that have not started, so none is
// stuck behind a job that is long, or that waits for it.
type localQueue struct {
	left atomic.Int32 // jobs[:left] have not started, and the oldest is last
	jobs [localSize]func()
	_    padding
}

// take is for the local queue's holder, and needs no lock.
func (q *localQueue) take() (job func(), ok bool) {
	i := q.left.Add(-1)
	if i < 0 {
		return nil, false
	}
	job, q.jobs[i] = q.jobs[i], nil
	return job, true
}

// runner is one goroutine's run of consecutive jobs from one counter.
type runner struct {
	pool    *Pool
	counter *Counter
	waiting bool        // the goroutine is in Wait, and so runs the counter's jobs on whichever pool they were queued
	local   *localQueue // nil until the queue is long enough for one
	bit     uint64      // the local queue's, in Pool.usedLocals and Counter.lent
	started int
	// Finished jobs that the counter still counts. No waiter can tell, while the runner is running another.
	unreported int
}

// run runs the counter's queued jobs until none is left. After each it asks whether to go on.
func (r *runner) run(goOn func() bool) {
	defer r.end()
	for job, ok := r.next(); ok; job, ok = r.next() {
		r.started++
		r.unreported++
		r.counter.catch(job)
		if !goOn() {
			return
		}
	}
}

func (r *runner) next() (job func(), ok bool) {
	if r.local != nil {
		if job, ok = r.local.take(); ok {
			return job, true
		}
	}
	r.report()
	if job, ok = r.draw(); ok && r.pool != nil {
		r.pool.passOn()
	}
	return job, ok
}

func (r *runner) report() {
	if r.unreported > 0 {
		r.counter.Add(-r.unreported)
		r.unreported = 0
	}
}

// draw takes the oldest job, and fills the local queue with those behind it. The local queue gets no more than a fair share, nor
// more than the runner has run so far, so that the first jobs, which a Graph makes its most urgent, start in order.
func (r *runner) draw() (job func(), ok bool) {
	c := r.counter
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.settle()
	ours := c.pool == r.pool // a counter that has reached zero may have gone on to another pool
	if ours {
		c.lent &^= r.bit
	} else if !r.waiting {
		return nil, false
	}
	if c.jobs.size == 0 {
		c.recall(c.lent)
	}
	if job, ok = c.jobs.pop(); !ok || !ours || r.pool.workers == 1 {
		return job, ok
	}
	if n := min(localSize, r.started, c.jobs.size/r.pool.workers); n > 1 && r.findLocal() {
		for i := n - 1; i >= 0; i-- {
			r.local.jobs[i], _ = c.jobs.pop()
		}
		r.local.left.Store(int32(n))
		c.lent |= r.bit
	}
	return job, true
}

// findLocal reports false when all of the pool's local queues are in use.
func (r *runner) findLocal() bool {
	if r.local == nil {
		if index, ok := claimBit(&r.pool.usedLocals); ok {
			r.local, r.bit = &r.pool.locals[index], 1<<index
		}
	}
	return r.local != nil
}

func (r *runner) end() {
	c := r.counter
	if r.local != nil {
		c.mu.Lock()
		if c.pool == r.pool {
			c.recall(c.lent & r.bit)
			c.settle()
		}
		c.mu.Unlock()
		r.pool.usedLocals.And(^r.bit)
	}
	r.report()
}

// recall puts the jobs that have not started back at the head of the queue, from the given local queues.
func (c *Counter) recall(locals uint64) {
	c.lent &^= locals
	for ; locals != 0; locals &= locals - 1 {
		q := &c.pool.locals[bits.TrailingZeros64(locals)]
		for i := range q.left.Swap(0) {
			c.jobs.putBack(q.jobs[i])
			q.jobs[i] = nil
		}
	}
}
