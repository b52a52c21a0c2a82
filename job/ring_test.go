package job_test

import (
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft/weft/job"
)

func TestRingMatchesASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		capacity := rapid.IntRange(1, 9).Draw(t, "capacity")
		ring := job.NewRing[int](capacity)
		var model []int
		var dropped uint64
		for i, push := range rapid.SliceOfN(rapid.Bool(), 50, 200).Draw(t, "steps") {
			if push {
				fits := len(model) < capacity
				if fits {
					model = append(model, i)
				} else {
					dropped++
				}
				if ring.Push(i) != fits || ring.Dropped() != dropped {
					t.Fatalf("push onto %v: dropped %d, want %d", model, ring.Dropped(), dropped)
				}
			} else if got, ok := ring.Pop(); ok != (len(model) > 0) || ok && got != model[0] {
				t.Fatalf("popped %d, %t from %v", got, ok, model)
			} else if ok {
				model = model[1:]
			}
		}
	})
}

func TestRingAcrossGoroutines(t *testing.T) {
	const items = 50_000
	ring := job.NewRing[[2]int](7)
	go func() {
		for i := 1; i <= items; i++ {
			if !ring.Push([2]int{i, -i}) {
				runtime.Gosched()
			}
		}
	}()
	for received, last := uint64(0), 0; received+ring.Dropped() < items; {
		item, ok := ring.Pop()
		if !ok {
			runtime.Gosched()
			continue
		}
		if item[0] <= last || item[1] != -item[0] {
			t.Fatalf("got %v after %d", item, last)
		}
		received, last = received+1, item[0]
	}
}

func TestRingDoesNotAllocate(t *testing.T) {
	ring := job.NewRing[string](1)
	wantNoAllocation(t, func() {
		ring.Push("kept")
		ring.Push("dropped")
		ring.Pop()
	})
}
