package job

import (
	"context"
	"errors"
	"iter"
	"sync"
)

// errUnwinding is the panic that takes a cancelled routine through its defers.
var errUnwinding = errors.New("job: the routine was cancelled")

// routineHosts maps the goroutine of each live routine to its dispatcher, so that a call from a routine counts as one
// from the target, even to another dispatcher of the same target.
var routineHosts sync.Map

// Routine is the handle by which a function given to Start suspends itself. Only that function may use it, and not
// from a For body or a goroutine of its own.
//
// Once the routine is cancelled or its dispatcher closed, Yield, NextFrame and Await don't return: the function's
// defers run, on the target, and then its future fails.
type Routine struct {
	dispatcher *Dispatcher
	outcome    *outcome
	awaited    *outcome
	next       func() (struct{}, bool)
	yield      func(struct{}) bool
}

// Start runs fn as a routine, from the dispatcher's next Run on. The routine and the target never run at the same
// time, so fn may touch whatever the target owns. Errors, panics and cancellation are as for Go.
func Start[T any](ctx context.Context, d *Dispatcher, fn func(*Routine) (T, error)) *Future[T] {
	f := newFuture[T](ctx, d)
	d.execute(func() {
		r := &Routine{dispatcher: d, outcome: &f.outcome}
		// Made here because iter.Pull must be resumed in the thread state in which it was created.
		// Its stop function isn't needed: a routine always runs to its end, by unwinding if it must.
		r.next, _ = iter.Pull(func(yield func(struct{}) bool) {
			r.yield = yield
			id := goroutineID()
			routineHosts.Store(id, d)
			defer routineHosts.Delete(id)
			f.run(func(ctx context.Context) (value T, err error) {
				err = Catch(func() (err error) {
					value, err = fn(r)
					return err
				})
				if errors.Is(err, errUnwinding) {
					err = context.Cause(ctx)
				}
				return value, err
			})
		})
		r.resume()
	})
	return f
}

// Context ends when the routine is cancelled or has returned. Work started with it ends with the routine.
func (r *Routine) Context() context.Context { return r.outcome.ctx }

// Yield suspends the routine until the next Run if the budget of this one is spent. Call it often.
// Under a Run with no limit it never suspends, so a loop that waits for the game needs NextFrame.
func (r *Routine) Yield() {
	r.unwindIfCancelled()
	if r.dispatcher.spent() {
		r.NextFrame()
	}
}

// NextFrame suspends the routine until the next Run.
func (r *Routine) NextFrame() {
	r.unwindIfCancelled()
	r.yield(struct{}{})
	r.unwindIfCancelled()
}

// Await suspends the routine until f has settled, and returns its result.
func Await[T any](r *Routine, f *Future[T]) (T, error) {
	r.unwindIfCancelled()
	if f == nil {
		return *new(T), errNilFuture
	}
	if !f.settled() {
		r.awaited = &f.outcome
		r.NextFrame()
		r.awaited = nil
	}
	return f.value, f.err
}

func (r *Routine) unwindIfCancelled() {
	if r.outcome.ctx.Err() != nil {
		panic(errUnwinding)
	}
}

func (r *Routine) ready() bool {
	return r.awaited == nil || r.awaited.settled() || r.outcome.ctx.Err() != nil
}

func (r *Routine) resume() {
	if _, suspended := r.next(); suspended {
		r.dispatcher.requeue(r)
	}
}

// end can't leave the routine suspended, because a cancelled routine never yields.
func (r *Routine) end() {
	r.outcome.cancel(ErrClosed)
	r.resume()
}
