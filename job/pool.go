package job

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"runtime/pprof"
	"strconv"
	"sync"
	"sync/atomic"
)

// MaxWorkers is the largest Config.Workers.
const MaxWorkers = 1024

// Config describes a Pool. The zero value gives one worker for each core. It is a plain value.
type Config struct {
	// Workers is how many goroutines share a For call, the calling one included. 0 means GOMAXPROCS.
	Workers int
	// Name is the "pool" label of the pool's goroutines in profiles. The default is "job".
	Name string
	// Pin ties each of the pool's goroutines to a core, on Linux and where the system allows it.
	Pin bool
	// Helpers is how many goroutines of your own are always either busy or in Help, as two stages in step are.
	// Where cores are short, For leaves that many of the pool's asleep, and Help spins as long as a worker does.
	Helpers int
}

// Pool runs frame work (For, Submit, a Graph) on goroutines that spin briefly and then sleep, and background work
// (SubmitBackground, Go) on others. Any goroutine may use it, from inside a job too.
//
// A nil or closed Pool runs For and submitted jobs on the calling goroutine.
type Pool struct {
	workers int
	procs   int // GOMAXPROCS when the pool was made
	helped  bool
	spare   int32 // workers that For leaves asleep
	closed  atomic.Bool
	// Bound once, because a go statement with a receiver allocates.
	standInFunc   func()
	standInLabels context.Context

	_         padding
	openLoops atomic.Uint64 // bit i: loops[i] wants more goroutines
	hasJobs   atomic.Bool   // firstReady != nil

	_          padding
	usedLoops  atomic.Uint64 // bit i: loops[i] belongs to a For call
	usedLocals atomic.Uint64 // bit i: locals[i] belongs to a runner

	_        padding
	spinning atomic.Int32 // workers that are looking for work, or have been woken to
	sleeping atomic.Int32
	blocked  atomic.Int32 // goroutines asleep in Wait, Help or Close; each may have a stand-in
	standIns atomic.Int32

	_                     padding
	mu                    sync.Mutex
	wakeUp                sync.Cond
	wakeUps               int // granted to sleeping workers and not yet taken
	exited                sync.Cond
	alive                 int        // workers and stand-ins
	firstReady, lastReady *Counter   // counters with queued jobs, oldest first
	helpers               []*Counter // what the goroutines asleep in Help wait for

	_          padding
	loops      [64]loop
	locals     [64]localQueue
	background background
	futures    futureSet
}

// NewPool starts a pool, which runs until Close. It panics if config.Workers is negative or above MaxWorkers.
func NewPool(config Config) *Pool {
	if config.Workers < 0 || config.Workers > MaxWorkers {
		panic(fmt.Sprintf("job: Config.Workers is %d: use 1 to %d, or 0 for one a core", config.Workers, MaxWorkers))
	}
	labels := func(worker string) context.Context {
		return pprof.WithLabels(context.Background(), pprof.Labels("pool", cmp.Or(config.Name, "job"), "worker", worker))
	}
	p := &Pool{procs: runtime.GOMAXPROCS(0), standInLabels: labels("stand-in")}
	p.workers = cmp.Or(config.Workers, min(p.procs, MaxWorkers))
	p.helped = config.Helpers > 0
	coresShort := p.workers + config.Helpers - p.procs
	p.spare = int32(max(min(coresShort, config.Helpers), 0))
	p.wakeUp.L, p.exited.L = &p.mu, &p.mu
	p.standInFunc = p.standIn
	p.background.init(max(1, min(p.workers, p.procs)-1), labels("background"))
	p.alive = p.workers - 1
	for index := 1; index < p.workers; index++ {
		go p.work(index, config.Pin, labels(strconv.Itoa(index)))
	}
	return p
}

// Workers is the bound on the worker index that For passes to its body.
func (p *Pool) Workers() int {
	if p == nil {
		return 1
	}
	return p.workers
}

// Close fails the pool's futures that have not started with ErrClosed, cancels those that have, finishes all
// submitted jobs, and joins the pool's goroutines. It may be called again, but not from one of the pool's jobs.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	p.futures.close()
	p.closed.Store(true)
	p.blocked.Add(1)
	p.passOn()

	p.mu.Lock()
	p.wakeUp.Broadcast()
	p.mu.Unlock()
	p.background.join()

	p.mu.Lock()
	for p.alive > 0 || p.firstReady != nil {
		p.exited.Wait()
	}
	p.mu.Unlock()
	p.blocked.Add(-1)
}

func (p *Pool) inline() bool { return p == nil || p.closed.Load() }

func (p *Pool) hasWork() bool { return p.openLoops.Load() != 0 || p.hasJobs.Load() }

// claimBit sets the lowest bit that is clear, if there is one.
func claimBit(set *atomic.Uint64) (index int, ok bool) {
	for {
		used := set.Load()
		if index = bits.TrailingZeros64(^used); index == 64 {
			return 0, false
		}
		if set.CompareAndSwap(used, used|1<<index) {
			return index, true
		}
	}
}

// work is the life of the pool goroutine that prefers the given worker index.
func (p *Pool) work(index int, pin bool, labels context.Context) {
	pprof.SetGoroutineLabels(labels)
	if pin {
		pinToCore(index)
	}
	returned := false
	defer func() {
		if !returned { // a job called runtime.Goexit
			go p.work(index, pin, labels)
			return
		}
		p.exit()
	}()
	for p.awaitWork() {
		for p.hasWork() {
			if !p.joinLoop(index, nil) {
				p.runOldestJobs(func() bool { return p.openLoops.Load() == 0 })
			}
		}
	}
	returned = true
}

func (p *Pool) exit() {
	p.mu.Lock()
	p.alive--
	p.exited.Broadcast()
	p.mu.Unlock()
}

// awaitWork returns false once the pool is closed and has no work.
func (p *Pool) awaitWork() bool {
	p.spinning.Add(1)
	for !p.spin() && !p.closed.Load() {
		p.sleep()
	}
	p.spinning.Add(-1)
	return !p.closed.Load() || p.hasWork()
}

// spin reports whether work turned up. It keeps offering its P, which the game may need more.
func (p *Pool) spin() bool {
	for i := 1; i <= workerSpins; i++ {
		if p.hasWork() {
			return true
		}
		relax()
		if i%spinsPerYield == 0 {
			if int(p.spinning.Load()) >= p.procs {
				break
			}
			runtime.Gosched()
		}
	}
	return false
}

func (p *Pool) sleep() {
	p.mu.Lock()
	defer p.mu.Unlock()
	// Whoever publishes work reads these counts afterwards, so either it sees this sleeper or hasWork sees its work.
	p.sleeping.Add(1)
	p.spinning.Add(-1)
	if !p.hasWork() {
		for p.wakeUps == 0 && !p.closed.Load() {
			p.wakeUp.Wait()
		}
		if p.wakeUps > 0 {
			p.wakeUps--
			return
		}
	}
	p.spinning.Add(1)
	p.sleeping.Add(-1)
}

// recruit finds n goroutines for published work: spinning workers, then sleeping ones, then the places of the blocked.
func (p *Pool) recruit(n int) {
	n -= int(p.spinning.Load())
	spare := p.spare
	if p.hasJobs.Load() { // Help runs none of those.
		spare = 0
	}
	if n <= 0 || p.sleeping.Load() <= spare && p.blocked.Load() == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for ; n > 0 && p.sleeping.Load() > spare && !p.closed.Load(); n-- {
		p.spinning.Add(1)
		p.sleeping.Add(-1)
		p.wakeUps++
		p.wakeUp.Signal()
	}
	if n > 0 && p.openLoops.Load() != 0 {
		for _, c := range p.helpers {
			c.changed.wake()
		}
	}
	if n > 0 && p.firstReady != nil && p.standIns.Load() < p.blocked.Load() {
		p.standIns.Add(1)
		p.alive++
		go p.standInFunc()
	}
}

// passOn is called by a goroutine that stops looking for work, since a publisher may have counted on it.
func (p *Pool) passOn() {
	if p.hasWork() {
		p.recruit(1)
	}
}
