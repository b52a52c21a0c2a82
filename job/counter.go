package job

import (
	"sync"
	"sync/atomic"
)

// Counter counts unfinished work, for Pool.Wait and Pool.Help. The zero value is ready. Any goroutine may use it,
// with one pool at a time. Once its waiters have returned it can be used again, which doesn't allocate.
// It must not be copied.
type Counter struct {
	// A counter holds its own queue, so that a waiter finds its jobs at once and unrelated work shares no lock.
	// Finishing some jobs and drawing the next write only these first 64 bytes.
	count atomic.Int64
	mu    sync.Mutex
	jobs  fifo[func()]
	lent  uint64 // bit i: pool.locals[i] may hold some of its jobs

	queued         atomic.Bool // jobs or lent is not empty
	pool           *Pool       // whose ready list holds the counter while it has jobs
	previous, next *Counter    // in that list, under the pool's lock
	failure        atomic.Pointer[PanicError]
	changed        signal
	_              padding
}

// Add adds n, which may be negative, to the count. It panics if the count falls below zero.
func (c *Counter) Add(n int) {
	switch count := c.count.Add(int64(n)); {
	case count == 0:
		c.changed.wake()
	case count < 0:
		panic("job: Counter fell below zero: call Add before Done, and leave Done to the pool for submitted jobs")
	}
}

// Done takes one from the count.
func (c *Counter) Done() { c.Add(-1) }

func (c *Counter) zero() bool { return c.count.Load() == 0 }

// run runs a job that has been counted, and takes it from the count.
func (c *Counter) run(job func()) {
	defer c.Done()
	c.catch(job)
}

// catch runs a job, and keeps the first panic for the waiter.
func (c *Counter) catch(job func()) {
	returned := false
	defer func() {
		if !returned {
			c.failure.CompareAndSwap(nil, asPanicError(recover()))
		}
	}()
	job()
	returned = true
}

func (c *Counter) raise() {
	if failure := c.failure.Swap(nil); failure != nil {
		panic(failure)
	}
}

// push returns the length of the queue.
func (c *Counter) push(p *Pool, job func()) int {
	c.mu.Lock()
	c.jobs.push(job)
	size := c.jobs.size
	if c.pool == nil {
		c.pool = p
		c.queued.Store(true)
		p.list(c)
	}
	c.mu.Unlock()
	return size
}

// settle takes the counter off its pool's ready list if it has no job left to start.
func (c *Counter) settle() {
	if c.pool != nil && c.jobs.size == 0 && c.lent == 0 {
		c.pool.unlist(c)
		c.queued.Store(false)
		c.pool = nil
	}
}

func (p *Pool) list(c *Counter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c.previous = p.lastReady; c.previous != nil {
		c.previous.next = c
	} else {
		p.firstReady = c
		p.hasJobs.Store(true)
	}
	p.lastReady = c
}

func (p *Pool) unlist(c *Counter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c.previous != nil {
		c.previous.next = c.next
	} else {
		p.firstReady = c.next
	}
	if c.next != nil {
		c.next.previous = c.previous
	} else {
		p.lastReady = c.previous
	}
	c.previous, c.next = nil, nil
	if p.firstReady == nil {
		p.hasJobs.Store(false)
		p.exited.Broadcast()
	}
}
