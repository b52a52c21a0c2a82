package job_test

import (
	"bytes"
	"context"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/weft/weft/job"
)

func TestWaitAtAnyDepth(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		for _, submit := range []func(*job.Counter, func()){p.Submit, p.SubmitBackground} {
			var descend func(depth int) int
			descend = func(depth int) (below int) {
				if depth > 0 {
					var c job.Counter
					submit(&c, func() { below = 1 + descend(depth-1) })
					p.Wait(&c)
				}
				return below
			}
			if got := descend(500); got != 500 {
				t.Errorf("reached depth %d, want 500", got)
			}
		}
	})
}

// A pool that ran any queued job while waiting would put second on top of first, which second waits for.
func TestWaitDoesNotBuryAJob(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		for range 100 {
			var first, second, third, gate job.Counter
			var order []int
			gate.Add(1)
			p.Submit(&first, func() { p.Wait(&gate); order = append(order, 1) })
			p.Submit(&second, func() { p.Wait(&first); order = append(order, 2) })
			p.Submit(&third, gate.Done)
			p.Wait(&first)
			p.Wait(&second)
			p.Wait(&third)
			if len(order) != 2 || order[0] != 1 {
				t.Fatalf("order %v", order)
			}
		}
	})
}

// Frame and background jobs, queued in any order, wait for each other along the edges of a random graph.
func TestRandomWaitsFinish(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		inputs := drawInputs(rt)
		workers := rapid.IntRange(1, 4).Draw(rt, "workers")
		order := rapid.Permutation(indices(len(inputs))).Draw(rt, "order")
		background := rapid.SliceOfN(rapid.Bool(), len(inputs), len(inputs)).Draw(rt, "background")
		runs := make([]int, len(inputs))
		rapid.SyncTest(rt, func(rt *rapid.T) {
			p := job.NewPool(job.Config{Workers: workers})
			defer p.Close()
			var all job.Counter
			done := make([]job.Counter, len(inputs))
			for i := range done {
				done[i].Add(1)
			}
			for _, i := range order {
				submit := p.Submit
				if background[i] {
					submit = p.SubmitBackground
				}
				submit(&all, func() {
					defer done[i].Done()
					for _, input := range inputs[i] {
						p.Wait(&done[input])
						if runs[input] != 1 {
							rt.Errorf("job %d woke before job %d ran", i, input)
						}
					}
					runs[i]++
				})
			}
			p.Wait(&all)
		})
		for i, count := range runs {
			if count != 1 {
				rt.Fatalf("job %d ran %d times", i, count)
			}
		}
	})
}

func TestEverythingAtOnce(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		var total atomic.Int64
		chunk := func(_, begin, end int) {
			var c job.Counter
			p.Submit(&c, func() { total.Add(int64(end - begin)) })
			p.Wait(&c)
		}
		var callers sync.WaitGroup
		for caller := range 4 {
			callers.Go(func() {
				var c job.Counter
				for round := range 100 {
					p.Submit(&c, func() { p.For(10, 3, chunk) })
					p.SubmitBackground(&c, func() { p.For(10, 3, chunk) })
					if caller == 0 {
						p.Help(&c)
					} else {
						p.Wait(&c)
					}
					if caller == 1 && round == 70 {
						p.Close()
					}
				}
			})
		}
		callers.Wait()
		if total.Load() != 4*100*20 {
			t.Errorf("total %d, want %d", total.Load(), 4*100*20)
		}
	})
}

func TestWaitRaisesAPanicOnce(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		for _, submit := range []func(*job.Counter, func()){p.Submit, p.SubmitBackground, (*job.Pool)(nil).Submit} {
			var c job.Counter
			ran := false
			submit(&c, explode)
			submit(&c, func() { ran = true })
			wantExplosion(t, raised(func() { p.Wait(&c) }))
			p.Wait(&c)
			if !ran {
				t.Error("a panic stopped another job")
			}
		}
	})
}

func TestBackgroundLeavesRoomForTheFrame(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		var background, frame job.Counter
		var running atomic.Int32
		release := make(chan struct{})
		for range 20 {
			p.SubmitBackground(&background, func() { running.Add(1); <-release })
		}
		synctest.Wait()
		want := int32(max(1, min(p.Workers(), runtime.GOMAXPROCS(0))-1))
		if running.Load() != want {
			t.Errorf("%d background jobs run with nobody waiting, want %d", running.Load(), want)
		}
		// This hangs if frame work queues behind a background job, or if the waiter picks one up.
		p.Submit(&frame, func() { time.Sleep(time.Second) })
		p.Wait(&frame)
		if running.Load() != want {
			t.Errorf("%d background jobs run after a frame, want %d", running.Load(), want)
		}
		close(release)
		p.Wait(&background)
	})
}

func TestBackgroundLimitHoldsAfterWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, 2)
		gate, open := job.NewPromise[int](t.Context())
		var c job.Counter
		var running atomic.Int32
		for range 10 {
			p.SubmitBackground(&c, func() {
				_, _ = gate.Wait(context.Background())
				if running.Add(1) > 1 {
					t.Error("two background jobs run at once")
				}
				time.Sleep(time.Second)
				running.Add(-1)
			})
		}
		p.SubmitBackground(&c, func() { open(0, nil) })
		p.Wait(&c)
	})
}

func TestCloseFinishesSubmittedJobs(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		var c, gate job.Counter
		var ran atomic.Int32
		gate.Add(1)
		for range 10 {
			p.Submit(&c, func() { p.Wait(&gate); ran.Add(1) })
			p.SubmitBackground(&c, func() { p.Wait(&gate); ran.Add(1) })
		}
		p.Submit(&c, gate.Done)
		p.Close()
		p.Submit(&c, func() { ran.Add(1) })
		if ran.Load() != 21 {
			t.Errorf("%d jobs ran, want 21", ran.Load())
		}
	})
}

func TestSubmitDoesNotAllocate(t *testing.T) {
	for _, p := range []*job.Pool{newPool(t, 1), newPool(t, 4)} {
		var c job.Counter
		for _, submit := range []func(*job.Counter, func()){p.Submit, p.SubmitBackground} {
			wantNoAllocation(t, func() {
				for range 50 {
					submit(&c, runtime.Gosched)
				}
				p.Help(&c)
			})
		}
	}
}

func TestWorkersAreNamedInProfiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := job.NewPool(job.Config{Workers: 3, Name: "physics"})
		defer p.Close()
		synctest.Wait()
		var profile bytes.Buffer
		if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil {
			t.Fatal(err)
		}
		if want := `{"pool":"physics", "worker":"2"}`; !strings.Contains(profile.String(), want) {
			t.Errorf("no %s in:\n%s", want, &profile)
		}
	})
}

func TestMisuseIsNamed(t *testing.T) {
	swapper := func() *job.Swapper[int] { return job.NewSwapper(new(int), new(int)) }
	for want, misuse := range map[string]func(){
		"Workers is -1":       func() { job.NewPool(job.Config{Workers: -1}) },
		"Workers is 1025":     func() { job.NewPool(job.Config{Workers: 1025}) },
		"needs a Counter":     func() { (*job.Pool)(nil).Submit(nil, func() {}) },
		"below zero":          new(job.Counter).Done,
		"capacity is 0":       func() { job.NewRing[int](0) },
		"Executor is nil":     func() { job.Go(t.Context(), nil, answer) },
		"two copies":          func() { job.NewSwapper(new(int), nil) },
		"End without Begin":   swapper().End,
		"Release without Pin": swapper().Release,
		"during a write":      func() { s := swapper(); s.Begin(); s.Begin() },
		"while pinned":        func() { s := swapper(); s.Pin(); s.Pin() },
	} {
		err := job.Catch(func() error { misuse(); return nil })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a panic that says %q", err, want)
		}
	}
}

func BenchmarkSubmit(b *testing.B) {
	p := newPool(b, 0)
	var c job.Counter
	for b.Loop() {
		for range 1000 {
			p.Submit(&c, func() {})
		}
		p.Wait(&c)
	}
}
