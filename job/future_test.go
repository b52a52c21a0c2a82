package job_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/job"
)

func answer(context.Context) (int, error) { return 42, nil }

func increment(_ context.Context, n int) (int, error) { return n + 1, nil }

func untilCancelled(ctx context.Context) (int, error) {
	<-ctx.Done()
	return 0, ctx.Err()
}

func wantSettled[T any](t *testing.T, f *job.Future[T], want error) T {
	t.Helper()
	value, done, err := f.Poll()
	if !done || !errors.Is(err, want) {
		t.Fatalf("done %t with error %v, want %v", done, err, want)
	}
	return value
}

func wantPending[T any](t *testing.T, f *job.Future[T]) {
	t.Helper()
	if _, done, err := f.Poll(); done {
		t.Fatalf("settled early, with error %v", err)
	}
}

func TestFuturesWaitForEachOtherOnAPool(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		var count func(ctx context.Context, depth int) (int, error)
		count = func(ctx context.Context, depth int) (int, error) {
			if depth == 0 {
				return 0, nil
			}
			inner := job.Go(ctx, p, func(ctx context.Context) (int, error) { return count(ctx, depth-1) })
			return job.Then(ctx, inner, p, increment).Wait(ctx)
		}
		if got, err := count(t.Context(), 50); got != 50 || err != nil {
			t.Errorf("got %d, %v", got, err)
		}
	})
}

func TestFailureSkipsTheChain(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		first := job.Go(t.Context(), p, func(context.Context) (int, error) { explode(); return 0, nil })
		_, err := job.Then(t.Context(), first, p, func(context.Context, int) (int, error) {
			t.Error("the continuation of a failure ran")
			return 0, nil
		}).Wait(t.Context())
		wantExplosion(t, err)

		exited := job.Go(t.Context(), p, func(context.Context) (int, error) { runtime.Goexit(); return 0, nil })
		if _, err := exited.Wait(t.Context()); err == nil {
			t.Error("Goexit went unreported")
		}
	})
}

func TestAll(t *testing.T) {
	ctx := t.Context()
	a, settleA := job.NewPromise[int](ctx)
	b, settleB := job.NewPromise[int](ctx)
	c, settleC := job.NewPromise[int](ctx)
	good, bad := job.All(ctx, a, b), job.All(ctx, a, c)
	settleB(2, nil)
	settleC(0, errTest)
	wantSettled(t, bad, errTest)
	wantPending(t, good)
	if !settleA(1, nil) || settleA(9, nil) {
		t.Error("a promise must settle exactly once")
	}
	if got := wantSettled(t, good, nil); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("got %v", got)
	}
	wantSettled(t, job.All[int](ctx), nil)
}

func TestCancellation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, 1)
		ctx, cancel := context.WithCancelCause(t.Context())
		never := func(context.Context) (int, error) { t.Error("cancelled work ran"); return 0, nil }
		running := job.Go(t.Context(), p, untilCancelled)
		queued, byContext := job.Go(t.Context(), p, never), job.Go(ctx, p, never)
		promise, _ := job.NewPromise[int](ctx)
		child := job.Then(t.Context(), running, job.Inline, increment)

		queued.Cancel()
		child.Cancel()
		cancel(errTest)
		wantSettled(t, queued, context.Canceled)
		wantSettled(t, child, context.Canceled)
		wantSettled(t, job.Go(ctx, job.Inline, never), errTest)

		brief, stop := context.WithTimeout(t.Context(), time.Second)
		defer stop()
		if _, err := running.Wait(brief); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		wantSettled(t, byContext, errTest)
		wantSettled(t, promise, errTest)
		wantPending(t, running)
		running.Cancel()
		<-running.Done()
		wantSettled(t, running, context.Canceled)
	})
}

func TestClosingAPoolFailsItsFutures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, p := t.Context(), newPool(t, 1)
		promise, _ := job.NewPromise[int](ctx)
		queued := []*job.Future[int]{job.Go(ctx, p, untilCancelled), job.Go(ctx, p, answer), job.Then(ctx, promise, p, increment)}
		queued = append(queued, job.Then(ctx, queued[1], job.Inline, increment))
		synctest.Wait()
		p.Close()
		for _, f := range append(queued, job.Go(ctx, p, answer)) {
			wantSettled(t, f, job.ErrClosed)
		}
	})
}

func TestEveryFutureSettlesWhateverRacesIt(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		d := job.NewDispatcher()
		d.Bind()
		var posted, called atomic.Int32
		var callers sync.WaitGroup
		for range 4 {
			callers.Go(func() {
				for round := range 100 {
					ctx, cancel := context.WithCancel(t.Context())
					first := job.Go(ctx, p, answer)
					second := job.Then(ctx, first, d, increment)
					last := job.Start(ctx, d, func(r *job.Routine) (int, error) { return job.Await(r, second) })
					[]func(){cancel, first.Cancel, last.Cancel, runtime.Gosched}[round%4]()
					posted.Add(1)
					d.Post(func(error) { called.Add(1) })
					got, err := last.Wait(t.Context())
					if got != 43 && !errors.Is(err, context.Canceled) && !errors.Is(err, job.ErrClosed) {
						t.Errorf("got %d, %v", got, err)
					}
					cancel()
				}
			})
		}
		for posted.Load() < 300 {
			d.Run(0)
			runtime.Gosched()
		}
		p.Close()
		d.Close()
		callers.Wait()
		if called.Load() != 400 {
			t.Errorf("%d of 400 posts were called", called.Load())
		}
	})
}
