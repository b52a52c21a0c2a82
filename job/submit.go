package job

import (
	"runtime/pprof"
	"slices"
)

// Submit adds one to c and queues job as frame work. The count falls again when job ends, and a panic in job is
// raised by Wait. On a pool of one worker, jobs run only while something waits.
func (p *Pool) Submit(c *Counter, job func()) {
	if p.admit(c, job) {
		p.recruit(c.push(p, job))
	}
}

// SubmitBackground is Submit for work that may outlast a frame. Background jobs have goroutines of their own, so frame
// work never queues behind them, and they run whether or not anything waits. They start in order, and fewer run at
// once than there are workers or Ps, but at least one. A job asleep in one of this package's waits doesn't count.
//
// For and Submit are frame work whoever calls them.
func (p *Pool) SubmitBackground(c *Counter, job func()) {
	if p.admit(c, job) {
		p.background.push(c, job)
	}
}

// admit counts a job. It returns false if it has also run it, for want of an open pool.
func (p *Pool) admit(c *Counter, job func()) bool {
	if c == nil {
		panic("job: a submitted job needs a Counter: pass one to Wait on, or use job.Go")
	}
	c.Add(1)
	if p.inline() {
		c.run(job)
		return false
	}
	return true
}

// Wait returns when c is zero, and meanwhile runs c's frame jobs. If one of c's jobs panicked, Wait then panics with
// a *PanicError. A job may call Wait, at any depth and on any number of workers.
func (p *Pool) Wait(c *Counter) {
	// Running any other job here could deadlock: it might wait for the one beneath it on this stack.
	// Those get a stand-in, with a stack of its own, when this goroutine sleeps.
	for spins := 0; !c.zero(); {
		switch {
		case c.queued.Load():
			r := runner{pool: p, counter: c, waiting: true}
			r.run(func() bool { return true })
			spins = 0
		case spins < p.waiterSpins():
			relax()
			spins++
			if p.hasJobs.Load() {
				spins += 15 // a stand-in would make better use of this core
			}
		default:
			p.block(c, c.zero)
		}
	}
	c.raise()
}

// Help is Wait for a goroutine that is not inside a job or a For body. Until c is zero, it runs chunks of other
// goroutines' For calls, so it may return up to one chunk late.
func (p *Pool) Help(c *Counter) {
	if p.Workers() == 1 {
		for spins := p.helperSpins(); spins > 0 && !c.zero() && !p.hasWork(); spins-- {
			relax()
		}
		p.Wait(c)
		return
	}
	wanted := func() bool { return c.zero() || p.openLoops.Load() != 0 }
	for spins := 0; !c.zero(); {
		switch {
		case p.joinLoop(p.workers-1, c):
			spins = 0
		case spins < p.helperSpins() && !p.hasJobs.Load():
			relax()
			spins++
		default:
			p.mu.Lock()
			p.helpers = append(p.helpers, c)
			p.mu.Unlock()

			p.block(c, wanted)

			p.mu.Lock()
			i := slices.Index(p.helpers, c)
			p.helpers = slices.Delete(p.helpers, i, i+1)
			p.mu.Unlock()
		}
	}
	c.raise()
}

// helperSpins is short unless a core was left for the helper: it waits for a whole stage, which may need its P.
func (p *Pool) helperSpins() int {
	if p != nil && p.helped && p.procs > 1 && p.workers <= p.procs {
		return workerSpins
	}
	return p.waiterSpins() / 8
}

// block sleeps on c, and lends the caller's place to a stand-in while jobs are queued.
func (p *Pool) block(c *Counter, until func() bool) {
	if p != nil {
		p.blocked.Add(1)
		defer p.blocked.Add(-1)
		p.passOn()
	}
	c.changed.sleepUntil(until)
}

// standIn runs jobs in place of a blocked goroutine, until that wakes or no job is left.
func (p *Pool) standIn() {
	pprof.SetGoroutineLabels(p.standInLabels)
	defer func() {
		p.standIns.Add(-1)
		p.passOn()
		p.exit()
	}()
	needed := func() bool { return p.standIns.Load() <= p.blocked.Load() }
	for p.hasJobs.Load() && needed() {
		p.runOldestJobs(needed)
	}
}

// runOldestJobs stays with one counter, which spares the pool's lock, for as long as goOn allows.
func (p *Pool) runOldestJobs(goOn func() bool) {
	p.mu.Lock()
	r := runner{pool: p, counter: p.firstReady}
	p.mu.Unlock()
	if r.counter != nil {
		r.run(goOn)
	}
}
