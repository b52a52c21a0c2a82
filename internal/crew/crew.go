// Package crew runs the parallel steps of a frame on a pool, and keeps account of who worked for how long.
package crew

import (
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/weft/weft/job"
)

// Crew belongs to the goroutine that runs frames, which is worker 0.
type Crew struct {
	pool    *job.Pool
	limit   int
	workers []worker
	frame   int64
	elapsed time.Duration
	costs   map[string]cost // By step, when it last ran.

	// The step that is running.
	name  string
	count int64
	body  func(worker, item int)
	lane  func(worker, begin, end int)
	_     cpu.CacheLinePad
	next  atomic.Int64
	_     cpu.CacheLinePad
}

type cost struct {
	count int
	took  time.Duration // On all workers together.
}

// A shorter step is over before a sleeping worker could join it. Waking one anyway takes a core from the game,
// which has just been woken too, and the system may then leave the game waiting for milliseconds.
const worthSharing = 200 * time.Microsecond

type worker struct {
	track *job.Track
	busy  time.Duration
	_     cpu.CacheLinePad
}

// MainTrack is the name of worker 0 on a timeline.
const MainTrack = "main"

// New returns a crew of all the pool's workers. The pool and the timeline may be nil.
func New(pool *job.Pool, timeline *job.Timeline) *Crew {
	c := &Crew{pool: pool, limit: pool.Workers(), workers: make([]worker, pool.Workers()), costs: map[string]cost{}}
	c.lane = c.work
	c.workers[0].track = timeline.Track(MainTrack)
	for i := 1; i < len(c.workers); i++ {
		c.workers[i].track = timeline.Track("worker " + strconv.Itoa(i))
	}
	return c
}

// Size is the bound on the worker index that For passes to its body.
func (c *Crew) Size() int { return len(c.workers) }

// Active returns how many workers take part in a step.
func (c *Crew) Active() int { return c.limit }

// Start begins the accounts of a frame, on which at most limit workers work at once.
func (c *Crew) Start(frame int64, limit int) {
	c.frame, c.limit, c.elapsed = frame, min(max(limit, 1), len(c.workers)), 0
	for i := range c.workers {
		c.workers[i].busy = 0
	}
}

// Busy returns how long a worker has worked since Start.
func (c *Crew) Busy(worker int) time.Duration { return c.workers[worker].busy }

// Elapsed returns the time spent inside For since Start.
func (c *Crew) Elapsed() time.Duration { return c.elapsed }

// For calls body for each item from 0 to count, and returns when all are done. Workers claim items in order.
// A step that was very short when it last ran under that name is left to the caller.
func (c *Crew) For(name string, count int, body func(worker, item int)) {
	if count == 0 {
		return
	}
	start := time.Now()
	c.name, c.count, c.body = name, int64(count), body
	c.next.Store(0)
	lanes, before := min(count, c.limit), c.total()
	if last, known := c.costs[name]; known && last.count >= count && last.took < worthSharing {
		lanes = 1
	}
	c.pool.For(lanes, 1, c.lane)
	c.costs[name] = cost{count, c.total() - before}
	c.elapsed += time.Since(start)
}

func (c *Crew) total() (busy time.Duration) {
	for i := range c.workers {
		busy += c.workers[i].busy
	}
	return busy
}

func (c *Crew) work(index, _, _ int) {
	item := c.next.Add(1) - 1
	if item >= c.count {
		return
	}
	start := time.Now()
	for ; item < c.count; item = c.next.Add(1) - 1 {
		c.body(index, int(item))
	}
	w, took := &c.workers[index], time.Since(start)
	w.busy += took
	w.track.Add(c.name, c.frame, start, took)
}
