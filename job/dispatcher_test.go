package job_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/job"
)

func TestRunKeepsToItsBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := job.NewDispatcher()
		var order []int
		for i := range 10 {
			d.Post(func(error) { order = append(order, i); time.Sleep(time.Millisecond) })
		}
		for _, step := range []struct {
			budget time.Duration
			total  int
		}{{3 * time.Millisecond, 3}, {time.Nanosecond, 4}, {0, 10}} {
			d.Run(step.budget)
			if !slices.Equal(order, indices(step.total)) {
				t.Fatalf("after a budget of %v: %v", step.budget, order)
			}
		}
	})
}

func TestWorkPostedDuringRunWaitsForTheNext(t *testing.T) {
	d := job.NewDispatcher()
	calls := 0
	var again func(error)
	again = func(error) { calls++; d.Post(again); d.Run(0) }
	d.Post(again)
	d.Run(0)
	if calls != 1 {
		t.Errorf("%d calls in one Run", calls)
	}
}

func TestRunRaisesAPanicAndGoesOn(t *testing.T) {
	d := job.NewDispatcher()
	d.Post(func(error) { explode() })
	after := job.Go(t.Context(), d, answer)
	wantExplosion(t, raised(func() { d.Run(0) }))
	d.Run(0)
	wantSettled(t, after, nil)
}

func TestCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, d, sibling := t.Context(), job.NewDispatcher(), job.NewDispatcher()
		d.Bind()
		sibling.Bind()
		fail := func() error { return errTest }
		wantExplosion(t, d.Call(ctx, func() error { explode(); return nil }))

		fromRoutine := job.Start(ctx, d, func(*job.Routine) (int, error) {
			return 0, d.Call(ctx, func() error { return sibling.Call(ctx, fail) })
		})
		fromPool := job.Go(ctx, newPool(t, 1), func(ctx context.Context) (int, error) { return 0, d.Call(ctx, fail) })
		synctest.Wait()
		wantPending(t, fromPool)
		d.Run(0)
		synctest.Wait()
		wantSettled(t, fromRoutine, errTest)
		wantSettled(t, fromPool, errTest)

		queued := job.Go(ctx, d, answer)
		if _, err := queued.Wait(ctx); err == nil {
			t.Error("Wait on the target must fail")
		}
		d.Close()
		wantSettled(t, queued, job.ErrClosed)
		if err := d.Call(ctx, fail); !errors.Is(err, job.ErrClosed) {
			t.Errorf("got %v", err)
		}
	})
}

func TestDispatcherDoesNotAllocate(t *testing.T) {
	d := job.NewDispatcher()
	defer d.Close()
	wantNoAllocation(t, func() { d.Run(time.Second) })
	job.Start(t.Context(), d, func(r *job.Routine) (int, error) {
		for {
			r.Yield()
			r.NextFrame()
		}
	})
	wantNoAllocation(t, func() {
		d.Post(func(error) {})
		d.Run(time.Second)
	})
}

func TestRoutinesShareTheBudgetInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := job.NewDispatcher()
		defer d.Close()
		// One that is waiting must not use up the progress that Run promises.
		promise, _ := job.NewPromise[int](t.Context())
		job.Start(t.Context(), d, func(r *job.Routine) (int, error) { return job.Await(r, promise) })
		var log string
		for _, name := range []string{"a", "b"} {
			job.Start(t.Context(), d, func(r *job.Routine) (int, error) {
				for range 5 {
					log += name
					time.Sleep(time.Millisecond)
					r.Yield()
				}
				return 0, nil
			})
		}
		for range 4 {
			d.Run(3 * time.Millisecond)
			log += "|"
		}
		if want := "aaa|bbb|aab|b|"; log != want {
			t.Errorf("got %s, want %s", log, want)
		}
	})
}

func TestRoutineDefersRunHoweverItEnds(t *testing.T) {
	runtime.LockOSThread() // as the main thread is
	defer runtime.UnlockOSThread()
	elsewhere := func(fn func()) {
		done := make(chan struct{})
		go func() { defer close(done); fn() }()
		<-done
	}
	for _, ending := range []string{"return", "panic", "cancel", "context", "close", "close inside", "close elsewhere"} {
		d := job.NewDispatcher()
		ctx, cancel := context.WithCancelCause(t.Context())
		promise, settle := job.NewPromise[int](t.Context())
		cleaned := false
		var f *job.Future[int]
		elsewhere(func() {
			f = job.Start(ctx, d, func(r *job.Routine) (int, error) {
				defer func() { cleaned = true }()
				value, err := job.Await(r, promise)
				switch ending {
				case "panic":
					explode()
				case "close inside":
					d.Close()
					r.NextFrame()
				}
				return value, err
			})
		})
		d.Run(0)
		d.Run(0)
		wantPending(t, f)
		var want error
		switch ending {
		case "return":
			settle(1, nil)
		case "panic":
			want = errTest
			settle(1, nil)
		case "cancel":
			want = context.Canceled
			elsewhere(f.Cancel)
		case "context":
			want = errTest
			cancel(errTest)
		case "close":
			want = job.ErrClosed
			d.Close()
			wantSettled(t, f, want)
		case "close inside":
			want = job.ErrClosed
			settle(1, nil)
		case "close elsewhere":
			want = job.ErrClosed
			elsewhere(d.Close)
		}
		d.Run(0)
		wantSettled(t, f, want)
		if !cleaned {
			t.Errorf("%s: the defer didn't run", ending)
		}
		cancel(nil)
	}
}

func BenchmarkEmptyRun(b *testing.B) {
	d := job.NewDispatcher()
	for b.Loop() {
		d.Run(time.Millisecond)
	}
}

func TestRunPostedLeavesRoutinesAndSaysWhenItIsCutShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := job.NewDispatcher()
		defer d.Close()
		resumed, posted := 0, 0
		job.Start(t.Context(), d, func(r *job.Routine) (int, error) {
			for ; ; resumed++ {
				r.NextFrame()
			}
		})
		d.Run(0)
		for range 2 {
			d.Post(func(error) { posted++; time.Sleep(time.Second) })
		}
		if more := d.RunPosted(time.Millisecond); !more || posted != 1 {
			t.Errorf("under a budget, %d functions ran, and more is %v", posted, more)
		}
		if more := d.RunPosted(0); more || posted != 2 || resumed != 0 {
			t.Errorf("%d functions ran, the routine resumed %d times, and more is %v", posted, resumed, more)
		}
		d.Run(0)
		if resumed != 1 {
			t.Errorf("Run resumed the routine %d times", resumed)
		}
	})
}
