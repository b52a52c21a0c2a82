package job

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// Dispatcher runs functions and routines on one goroutine, its target, whenever that goroutine calls Run.
// Bind, Run, RunPosted and Close belong to the target. Any goroutine may use the other methods, or use it as an Executor.
type Dispatcher struct {
	queued atomic.Int64  // queue.size, so that an empty Run takes no lock
	target atomic.Uint64 // a goroutine ID, or 0
	closed atomic.Bool
	wake   atomic.Pointer[func()]

	mu      sync.Mutex
	queue   fifo[dispatched]
	futures futureSet

	// The target's own.
	running  bool
	deadline time.Time // zero for no limit
}

// dispatched is a posted function or a suspended routine.
type dispatched struct {
	fn      func(error)
	routine *Routine
}

// NewDispatcher returns a dispatcher with no target yet. It starts no goroutine.
func NewDispatcher() *Dispatcher { return &Dispatcher{} }

// Bind makes the calling goroutine the target. Without it, the first caller of Run is.
// A routine that has started can't move: keep the target, and its runtime.LockOSThread state, until routines end.
func (d *Dispatcher) Bind() { d.target.Store(goroutineID()) }

// Notify has wake called after each function or routine is queued, on the goroutine that queued it,
// so that a target that sleeps between calls of Run can be woken. It replaces the function before, and nil is none.
// wake must not block.
func (d *Dispatcher) Notify(wake func()) { d.wake.Store(&wake) }

func (d *Dispatcher) onTarget() bool {
	id := goroutineID()
	if host, ok := routineHosts.Load(id); ok {
		id = host.(*Dispatcher).target.Load()
	}
	return id == d.target.Load()
}

// Post queues fn without waiting or allocating. fn is called exactly once: by Run with nil, or with ErrClosed by
// whichever goroutine finds the dispatcher closed. A panic in fn leaves Run as a *PanicError.
func (d *Dispatcher) Post(fn func(err error)) {
	d.mu.Lock()
	closed := d.closed.Load()
	if !closed {
		d.queue.push(dispatched{fn: fn})
		d.queued.Add(1)
	}
	d.mu.Unlock()
	if closed {
		fn(ErrClosed)
	} else if wake := d.wake.Load(); wake != nil && *wake != nil {
		(*wake)()
	}
}

// Call runs fn on the target and returns its error, or its panic as a *PanicError. From the target itself, or from
// one of its routines, fn runs at once. If ctx ends or the dispatcher closes first, fn never runs; either way fn is
// not running when Call returns.
func (d *Dispatcher) Call(ctx context.Context, fn func() error) error {
	if fn == nil {
		return errors.New("job: the function to call is nil")
	}
	executor := Executor(d)
	if !d.closed.Load() && d.onTarget() {
		executor = Inline
	}
	call := Go(ctx, executor, func(context.Context) (struct{}, error) { return struct{}{}, fn() })
	_, err := call.Wait(context.WithoutCancel(ctx))
	return err
}

// Run runs what was queued before the call, in order, until the budget is spent. It always runs at least one function
// or routine that is ready, and interrupts none. A budget of 0 or less is no limit. Called from inside Run, it does
// nothing. It doesn't allocate.
func (d *Dispatcher) Run(budget time.Duration) { d.run(budget, true) }

// RunPosted is Run, but leaves suspended routines for the next Run. It is for a target that waits, in the middle of
// a frame, for a goroutine that may Call it. It reports whether the budget cut it short.
func (d *Dispatcher) RunPosted(budget time.Duration) (more bool) { return d.run(budget, false) }

func (d *Dispatcher) run(budget time.Duration, resume bool) (more bool) {
	if d.target.Load() == 0 {
		d.Bind()
	}
	count := d.queued.Load()
	if count == 0 || d.running {
		return false
	}
	d.running, d.deadline = true, time.Time{}
	if budget > 0 {
		d.deadline = time.Now().Add(budget)
	}
	defer func() {
		d.running = false
		if d.closed.Load() {
			d.drain(true)
		}
	}()
	defer raiseAsPanicError()
	for ; count > 0 && !d.closed.Load(); count-- {
		item, ok := d.pop()
		switch {
		case !ok:
			return false
		case item.routine == nil:
			item.fn(nil)
		case resume && item.routine.ready():
			item.routine.resume()
		default:
			d.requeue(item.routine)
			continue
		}
		if d.spent() {
			return count > 1
		}
	}
	return false
}

// Close fails everything that is pending, and all that comes later, with ErrClosed. It may be called again.
//
// Only the target can run a routine's defers. If another goroutine calls Close, routines that have started end at the
// target's next Run or Close.
func (d *Dispatcher) Close() {
	d.futures.close()
	d.mu.Lock()
	d.closed.Store(true)
	d.mu.Unlock()
	d.drain(d.onTarget() && !d.running)
}

func (d *Dispatcher) drain(endRoutines bool) {
	for count := d.queued.Load(); count > 0; count-- {
		item, ok := d.pop()
		switch {
		case !ok:
			return
		case item.routine == nil:
			item.fn(ErrClosed)
		case endRoutines:
			item.routine.end()
		default:
			d.requeue(item.routine)
		}
	}
}

func (d *Dispatcher) spent() bool { return !d.deadline.IsZero() && time.Until(d.deadline) <= 0 }

func (d *Dispatcher) pop() (dispatched, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	item, ok := d.queue.pop()
	d.queued.Store(int64(d.queue.size))
	return item, ok
}

func (d *Dispatcher) requeue(r *Routine) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.queue.push(dispatched{routine: r})
	d.queued.Add(1)
}

func (d *Dispatcher) execute(run func()) {
	d.Post(func(err error) {
		if err == nil {
			run()
		}
	})
}

func (d *Dispatcher) pending() *futureSet { return &d.futures }
