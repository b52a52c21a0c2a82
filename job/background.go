package job

import (
	"context"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
)

// background runs a pool's background jobs. Go's scheduler has no priorities, so the only way to keep a P for the
// frame is to run fewer jobs than there are Ps. A server holds one of those places, and exits when the queue is empty.
type background struct {
	places    int
	labels    context.Context
	serveFunc func()

	mu        sync.Mutex
	changed   sync.Cond
	queue     fifo[backgroundJob]
	taken     int // places
	rejoining int // servers that have finished waiting and need a place; they go before the queue
	alive     int
}

type backgroundJob struct {
	counter *Counter
	run     func()
}

// servers finds the caller's place from Future.Wait, which knows of no pool.
var servers struct {
	count atomic.Int32
	mu    sync.Mutex
	byID  map[uint64]*background
}

func (b *background) init(places int, labels context.Context) {
	b.places, b.labels, b.serveFunc = places, labels, b.serve
	b.changed.L = &b.mu
}

func (b *background) push(c *Counter, job func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.queue.push(backgroundJob{c, job})
	b.fillPlace()
}

// fillPlace needs b.mu.
func (b *background) fillPlace() {
	if b.taken+b.rejoining < b.places && b.queue.size > 0 {
		b.taken++
		b.alive++
		go b.serveFunc()
	}
}

// freePlace needs b.mu.
func (b *background) freePlace() {
	b.taken--
	b.changed.Broadcast()
	b.fillPlace()
}

func (b *background) serve() {
	pprof.SetGoroutineLabels(b.labels)
	id := goroutineID()
	servers.mu.Lock()
	if servers.byID == nil {
		servers.byID = map[uint64]*background{}
	}
	servers.byID[id] = b
	servers.count.Add(1)
	servers.mu.Unlock()

	defer func() {
		servers.mu.Lock()
		delete(servers.byID, id)
		servers.count.Add(-1)
		servers.mu.Unlock()

		b.mu.Lock()
		b.alive--
		b.freePlace()
		b.mu.Unlock()
	}()
	for {
		runtime.Gosched() // frame work that is waiting for a P goes first
		job, ok := b.pop()
		if !ok {
			return
		}
		job.counter.run(job.run)
	}
}

func (b *background) pop() (backgroundJob, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rejoining > 0 {
		return backgroundJob{}, false
	}
	return b.queue.pop()
}

func (b *background) join() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.alive > 0 {
		b.changed.Wait()
	}
}

// leaveBackground gives up the caller's place before it sleeps, since it may be waiting for a queued job.
// It returns nil unless the caller is a background job.
func leaveBackground() *background {
	if servers.count.Load() == 0 {
		return nil
	}
	id := goroutineID()
	servers.mu.Lock()
	b := servers.byID[id]
	servers.mu.Unlock()
	if b != nil {
		b.mu.Lock()
		b.freePlace()
		b.mu.Unlock()
	}
	return b
}

func (b *background) rejoin() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.rejoining++
	for b.taken == b.places {
		b.changed.Wait()
	}
	b.rejoining--
	b.taken++
	b.fillPlace()
}
