package job

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

var errWaitOnTarget = errors.New("job: Wait would block the goroutine that has to run this future: " +
	"use Poll, Then, Await or Dispatcher.Call")

var errNilFuture = errors.New("job: the future to wait for is nil")

// Future is a value or an error that arrives later. It settles once. Any goroutine may use it.
type Future[T any] struct {
	outcome
	value T
}

// outcome is the part of a Future that doesn't depend on its type.
type outcome struct {
	ctx      context.Context //nolint:containedctx // the work's own, cancelled when it settles
	cancel   context.CancelCauseFunc
	executor Executor
	done     chan struct{}
	err      error

	mu        sync.Mutex
	claimed   bool // by the one goroutine that will settle it
	unwatch   func() bool
	callbacks []func()
}

func newFuture[T any](ctx context.Context, executor Executor) *Future[T] {
	if executor == nil {
		panic("job: the Executor is nil: pass a *Pool, a *Dispatcher or job.Inline")
	}
	f := &Future[T]{outcome: outcome{executor: executor, done: make(chan struct{})}}
	f.ctx, f.cancel = context.WithCancelCause(ctx)
	f.mu.Lock()
	f.unwatch = context.AfterFunc(ctx, func() { f.abort(context.Cause(ctx)) })
	open := executor.pending().add(&f.outcome)
	f.mu.Unlock()
	if !open {
		f.abort(ErrClosed)
	} else if ctx.Err() != nil {
		f.abort(context.Cause(ctx))
	}
	return f
}

// Go runs fn on the executor. A panic in fn becomes a *PanicError.
//
// If ctx ends, Cancel is called or the executor closes before fn starts, the future fails without waiting its turn,
// and fn never runs.
// After that, fn's context is cancelled, and the future settles with whatever fn returns.
func Go[T any](ctx context.Context, executor Executor, fn func(context.Context) (T, error)) *Future[T] {
	f := newFuture[T](ctx, executor)
	executor.execute(func() { f.run(fn) })
	return f
}

// Then is Go, once f has its value. If f fails, so does the result, and fn never runs.
// Cancelling the result doesn't cancel f, which others may be waiting for; to cancel a chain, give it one context.
func Then[T, U any](ctx context.Context, f *Future[T], executor Executor, fn func(context.Context, T) (U, error)) *Future[U] {
	next := newFuture[U](ctx, executor)
	if f == nil {
		next.abort(errNilFuture)
		return next
	}
	f.whenSettled(func() {
		if f.err != nil {
			next.abort(f.err)
			return
		}
		executor.execute(func() {
			next.run(func(ctx context.Context) (U, error) { return fn(ctx, f.value) })
		})
	})
	return next
}

// All gives the values of the futures in order, or the first error as soon as there is one. It cancels none of them.
func All[T any](ctx context.Context, futures ...*Future[T]) *Future[[]T] {
	all, settle := NewPromise[[]T](ctx)
	if slices.Contains(futures, nil) {
		settle(nil, errNilFuture)
		return all
	}
	values := make([]T, len(futures))
	if len(futures) == 0 {
		settle(values, nil)
	}
	var arrived atomic.Int64
	for i, f := range futures {
		f.whenSettled(func() {
			if f.err != nil {
				settle(nil, f.err)
				return
			}
			values[i] = f.value
			if int(arrived.Add(1)) == len(values) {
				settle(values, nil)
			}
		})
	}
	return all
}

// NewPromise returns a future and the function that settles it, which any goroutine may call. That function reports
// false if it came too late: after another call, Cancel, or the end of ctx.
func NewPromise[T any](ctx context.Context) (f *Future[T], settle func(T, error) bool) {
	f = newFuture[T](ctx, Inline)
	return f, func(value T, err error) bool {
		if !f.start() {
			return false
		}
		f.value = value
		f.settle(err)
		return true
	}
}

// Wait returns the result, or the cause of ctx if that ends first, which leaves the work running.
// On the goroutine of the Dispatcher that has yet to run the future, it returns an error rather than hang.
func (f *Future[T]) Wait(ctx context.Context) (T, error) {
	var zero T
	if d, ok := f.executor.(*Dispatcher); ok && !f.settled() && d.onTarget() {
		return zero, cmp.Or(context.Cause(f.ctx), errWaitOnTarget)
	}
	if !f.settled() {
		defer leaveBackground().rejoin()
		select {
		case <-f.done:
		case <-ctx.Done():
			return zero, context.Cause(ctx)
		}
	}
	return f.value, f.err
}

// Poll returns the result if there is one. It neither blocks nor allocates.
func (f *Future[T]) Poll() (value T, done bool, err error) {
	if !f.settled() {
		return value, false, nil
	}
	return f.value, true, f.err
}

// Done is closed when the future settles.
func (f *Future[T]) Done() <-chan struct{} { return f.done }

// Cancel does what the end of the future's context would. It does nothing to a settled future.
func (f *Future[T]) Cancel() { f.abort(context.Canceled) }

func (f *Future[T]) run(fn func(context.Context) (T, error)) {
	if !f.start() {
		return
	}
	err := errGoexit
	defer func() { f.settle(err) }()
	err = f.explain(Catch(func() (err error) {
		f.value, err = fn(f.ctx)
		return err
	}))
}

// explain replaces a bare "context canceled" with the reason, such as ErrClosed.
func (o *outcome) explain(err error) error {
	if err != nil && err == o.ctx.Err() { //nolint:errorlint // a wrapped error says more than the cause does
		return context.Cause(o.ctx)
	}
	return err
}

func (o *outcome) claim() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	first := !o.claimed
	o.claimed = true
	return first
}

// start reports whether the work should run. The caller must then settle it.
func (o *outcome) start() bool {
	if o.ctx.Err() != nil {
		o.abort(context.Cause(o.ctx))
	}
	return o.claim()
}

// abort fails work that has not started, and asks work that has to stop.
func (o *outcome) abort(cause error) {
	o.cancel(cause)
	if o.claim() {
		o.settle(cause)
	}
}

func (o *outcome) settle(err error) {
	o.mu.Lock()
	o.err = err
	close(o.done)
	callbacks := o.callbacks
	o.callbacks = nil
	o.mu.Unlock()

	o.unwatch()
	o.cancel(nil)
	o.executor.pending().remove(o)
	for _, callback := range callbacks {
		callback()
	}
}

func (o *outcome) settled() bool {
	select {
	case <-o.done:
		return true
	default:
		return false
	}
}

func (o *outcome) whenSettled(callback func()) {
	o.mu.Lock()
	settled := o.settled()
	if !settled {
		o.callbacks = append(o.callbacks, callback)
	}
	o.mu.Unlock()
	if settled {
		callback()
	}
}
