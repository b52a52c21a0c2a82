package job_test

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/weft/weft/job"
)

// In a long queue, neighbours are drawn together, so a job often waits for one that its own goroutine holds.
func TestAJobMayWaitForOneBehindIt(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		workers := rapid.IntRange(1, 4).Draw(rt, "workers")
		distances := rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, 1, 2, 40}), 200, 600).Draw(rt, "distances")
		runs := make([]atomic.Int32, len(distances))
		rapid.SyncTest(rt, func(*rapid.T) {
			p := job.NewPool(job.Config{Workers: workers})
			defer p.Close()
			var all job.Counter
			done := make([]job.Counter, len(distances))
			for i := range done {
				done[i].Add(1)
			}
			for i, distance := range distances {
				p.Submit(&all, func() {
					if distance > 0 && i+distance < len(done) {
						p.Wait(&done[i+distance])
					}
					runs[i].Add(1)
					done[i].Done()
				})
			}
			p.Wait(&all)
		})
		for i := range runs {
			if count := runs[i].Load(); count != 1 {
				rt.Fatalf("job %d ran %d times", i, count)
			}
		}
	})
}

// queueBehindAGate submits jobs while the only other worker is busy, so that it meets a long queue.
func queueBehindAGate(p *job.Pool, c *job.Counter, n int, body func(i int)) {
	gate := make(chan struct{})
	p.Submit(c, func() { <-gate })
	synctest.Wait()
	for i := range n {
		p.Submit(c, func() { body(i) })
	}
	close(gate)
	synctest.Wait()
}

func TestNoJobIsStuckBehindALongOne(t *testing.T) {
	const jobs = 200
	for long := range jobs {
		synctest.Test(t, func(t *testing.T) {
			p := newPool(t, 2)
			var c job.Counter
			var ran atomic.Int32
			othersDone := make(chan struct{})
			queueBehindAGate(p, &c, jobs, func(i int) {
				if i == long {
					<-othersDone // The pool cannot tell that this job is waiting.
				} else if ran.Add(1) == jobs-1 {
					close(othersDone)
				}
			})
			p.Wait(&c)
			if ran.Load() != jobs-1 {
				t.Errorf("%d other jobs ran, want %d", ran.Load(), jobs-1)
			}
		})
	}
}

func TestGoexitLosesNoOtherJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, 2)
		var c job.Counter
		var ran atomic.Int32
		queueBehindAGate(p, &c, 1000, func(i int) {
			ran.Add(1)
			if i%50 == 20 {
				runtime.Goexit()
			}
		})
		if raised(func() { p.Wait(&c) }) == nil || ran.Load() != 1000 {
			t.Errorf("%d jobs ran, want 1000 and a panic from Wait", ran.Load())
		}
	})
}

func TestAForCallLeavesQueuedJobsInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, 2)
		var c job.Counter
		var order []int
		resume := make(chan struct{})
		queueBehindAGate(p, &c, 1000, func(i int) {
			order = append(order, i)
			if i == 100 {
				<-resume
			}
		})
		// The worker leaves its jobs for the second chunk, and is alone with them afterwards.
		p.For(2, 1, func(_, begin, _ int) {
			if begin == 0 {
				close(resume)
				synctest.Wait()
			}
		})
		p.Wait(&c)
		if len(order) != 1000 || !slices.IsSorted(order) {
			t.Errorf("the jobs started in the order %v", order)
		}
	})
}

func TestAWorkerLeavesACounterThatHasGoneToAnotherPool(t *testing.T) {
	first, second := newPool(t, 4), newPool(t, 1)
	var c job.Counter
	var waiting atomic.Bool
	check := func() {
		if !waiting.Load() {
			t.Error("a job on a pool of one worker ran with nothing waiting")
		}
	}
	for range 2000 {
		for range 8 {
			first.Submit(&c, runtime.Gosched)
		}
		first.Wait(&c)
		waiting.Store(false)
		for range 50 {
			second.Submit(&c, check)
		}
		waiting.Store(true)
		second.Wait(&c)
	}
}
