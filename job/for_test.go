package job_test

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/weft/weft/job"
)

// checkFor uses plain memory, so that the race detector sees a shared worker index or a missing join.
func checkFor(t *testing.T, p *job.Pool, n, grain int, inside func()) {
	visits, busy := make([]int, n), make([]int, p.Workers())
	p.For(n, grain, func(worker, begin, end int) {
		busy[worker]++
		if begin%grain != 0 || end != min(n, begin+grain) {
			t.Errorf("chunk [%d, %d) of %d by %d", begin, end, n, grain)
		}
		for i := begin; i < end; i++ {
			visits[i]++
		}
		inside()
		if busy[worker]--; busy[worker] != 0 {
			t.Errorf("worker %d is shared", worker)
		}
	})
	for i, count := range visits {
		if count != 1 {
			t.Errorf("item %d of %d visited %d times", i, n, count)
		}
	}
}

func TestForFromManyGoroutinesNestedAndHelped(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		var callers sync.WaitGroup
		for caller := range 3 {
			callers.Go(func() {
				for round := range 60 {
					var tick job.Counter
					tick.Add(1)
					go func() {
						defer tick.Done()
						checkFor(t, p, round, 1+caller*3, func() { checkFor(t, p, 5, 2, runtime.Gosched) })
					}()
					p.Help(&tick)
				}
			})
		}
		callers.Wait()
	})
}

func TestForRunsOnEveryWorkerAtOnce(t *testing.T) {
	for _, workers := range []int{2, 7, 130, job.MaxWorkers} {
		synctest.Test(t, func(t *testing.T) {
			p := newPool(t, workers)
			for round := range 4 {
				if round%2 == 0 {
					synctest.Wait() // returns only once the idle pool is asleep
				}
				var barrier sync.WaitGroup
				barrier.Add(workers)
				seen := make([]int, workers)
				p.For(workers, 1, func(worker, _, _ int) {
					seen[worker]++
					barrier.Done()
					barrier.Wait()
				})
				for worker, count := range seen {
					if count != 1 {
						t.Fatalf("worker %d of %d ran %d chunks", worker, workers, count)
					}
				}
			}
		})
	}
}

func TestForInline(t *testing.T) {
	closed := newPool(t, 4)
	closed.Close()
	for _, p := range []*job.Pool{nil, closed, newPool(t, 1)} {
		var got string
		record := func(worker, begin, end int) { got += fmt.Sprint(worker, begin, end, ";") }
		p.For(5, 2, record)
		p.For(-1, 2, record)
		p.For(2, 0, record)
		p.For(3, math.MaxInt, record)
		if want := "0 0 2;0 2 4;0 4 5;0 0 1;0 1 2;0 0 3;"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestForNestsBeyondItsSlots(t *testing.T) {
	p := newPool(t, 2)
	var leaves atomic.Int32
	var descend func(depth int)
	descend = func(depth int) {
		p.For(2, 1, func(_, begin, _ int) {
			if begin == 0 && depth > 1 {
				descend(depth - 1)
			} else {
				leaves.Add(1)
			}
		})
	}
	descend(200)
	if leaves.Load() != 201 {
		t.Fatalf("%d leaves, want 201", leaves.Load())
	}
}

func TestForPanicWaitsForOtherChunks(t *testing.T) {
	onPools(t, func(t *testing.T, p *job.Pool) {
		for bad := range 20 {
			var running atomic.Int32
			wantExplosion(t, raised(func() {
				p.For(20, 1, func(_, begin, _ int) {
					running.Add(1)
					defer running.Add(-1)
					runtime.Gosched()
					if begin == bad {
						p.For(2, 1, func(_, _, _ int) { explode() })
					}
				})
			}))
			if running.Load() != 0 {
				t.Fatal("For returned while a chunk was running")
			}
		}
		checkFor(t, p, 100, 3, func() {})
	})
}

func TestWorkerSurvivesGoexit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, 2)
		for range 3 {
			var barrier sync.WaitGroup
			barrier.Add(2)
			err := raised(func() {
				p.For(2, 1, func(worker, _, _ int) {
					barrier.Done()
					barrier.Wait()
					if worker == 1 {
						runtime.Goexit()
					}
				})
			})
			if err == nil {
				t.Fatal("Goexit went unreported")
			}
		}
	})
}

func TestHelpRunsChunksWhenWorkersAreBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, 2)
		var busy, tick job.Counter
		release := make(chan struct{})
		p.Submit(&busy, func() { <-release })
		tick.Add(1)
		go func() {
			defer tick.Done()
			synctest.Wait() // the helper is asleep too
			var barrier sync.WaitGroup
			barrier.Add(2)
			p.For(2, 1, func(_, _, _ int) {
				barrier.Done()
				barrier.Wait()
			})
		}()
		p.Help(&tick)
		close(release)
		p.Wait(&busy)
	})
}

func TestForDoesNotAllocate(t *testing.T) {
	body := func(_, _, _ int) { runtime.Gosched() }
	for _, p := range []*job.Pool{nil, newPool(t, 2), newPool(t, 8)} {
		wantNoAllocation(t, func() { p.For(16, 1, body) })
	}
}

func BenchmarkFor(b *testing.B) {
	p := newPool(b, 0)
	body := func(_, _, _ int) {}
	for b.Loop() {
		p.For(16, 1, body)
	}
}

// Where every core has a worker, For leaves one asleep, and counts on the helper. It must finish without either.
func TestForFinishesWhetherOrNotTheHelperComes(t *testing.T) {
	p := job.NewPool(job.Config{Workers: runtime.GOMAXPROCS(0), Helpers: 1})
	defer p.Close()
	checkFor(t, p, 1000, 1, runtime.Gosched)
	var stage job.Counter
	stage.Add(1)
	var helper sync.WaitGroup
	helper.Go(func() { p.Help(&stage) })
	for range 20 {
		checkFor(t, p, 1000, 1, runtime.Gosched)
	}
	stage.Done()
	helper.Wait()
}
