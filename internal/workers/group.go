// Package workers runs the parallel steps of a frame on a pool, and keeps account of who worked for how long.
package workers

import (
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/job"
)

// Group belongs to the goroutine that runs frames, which is worker 0.
type Group struct {
	pool    *job.Pool
	active  int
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

// New returns a group of all the pool's workers. The pool and the timeline may be nil.
func New(pool *job.Pool, timeline *job.Timeline) *Group {
	g := &Group{pool: pool, active: pool.Workers(), workers: make([]worker, pool.Workers()), costs: map[string]cost{}}
	g.lane = g.work
	g.workers[0].track = timeline.Track(MainTrack)
	for i := 1; i < len(g.workers); i++ {
		g.workers[i].track = timeline.Track("worker " + strconv.Itoa(i))
	}
	return g
}

// Size is the bound on the worker index that For passes to its body.
func (g *Group) Size() int { return len(g.workers) }

// Active returns how many workers take part in a step.
func (g *Group) Active() int { return g.active }

// Start begins the accounts of a frame, on which at most active workers work at once.
func (g *Group) Start(frame int64, active int) {
	g.frame, g.active, g.elapsed = frame, min(max(active, 1), len(g.workers)), 0
	for i := range g.workers {
		g.workers[i].busy = 0
	}
}

// Busy returns how long a worker has worked since Start.
func (g *Group) Busy(worker int) time.Duration { return g.workers[worker].busy }

// Elapsed returns the time spent inside For since Start.
func (g *Group) Elapsed() time.Duration { return g.elapsed }

// For calls body for each item from 0 to count, and returns when all are done. Workers claim items in order.
// A step that was very short when it last ran under that name is left to the caller.
func (g *Group) For(name string, count int, body func(worker, item int)) {
	if count == 0 {
		return
	}
	g.name, g.count, g.body = name, int64(count), body
	g.next.Store(0)
	last, known := g.costs[name]
	lanes, before := min(count, g.active), g.total()
	if known && last.count >= count && last.took < worthSharing {
		lanes = 1
	}
	if lanes == 1 {
		g.pool.For(1, 1, g.lane)
		g.elapsed += g.total() - before
	} else {
		start := clock.Now()
		g.pool.For(lanes, 1, g.lane)
		g.elapsed += clock.Since(start)
	}
	g.costs[name] = cost{count, g.total() - before}
}

func (g *Group) total() (busy time.Duration) {
	for i := range g.workers {
		busy += g.workers[i].busy
	}
	return busy
}

func (g *Group) work(index, _, _ int) {
	item := g.next.Add(1) - 1
	if item >= g.count {
		return
	}
	start := clock.Now()
	for ; item < g.count; item = g.next.Add(1) - 1 {
		g.body(index, int(item))
	}
	w, took := &g.workers[index], clock.Since(start)
	w.busy += took
	w.track.Add(g.name, g.frame, start, took)
}
