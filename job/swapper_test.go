package job_test

import (
	"runtime"
	"testing"
	"testing/synctest"

	"github.com/weft/weft/job"
)

func TestSwapperRules(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := job.NewSwapper(new(int), new(int))
		begin := func(value int, wantSwapped bool) {
			t.Helper()
			back, front, swapped := s.Begin()
			if swapped != wantSwapped || back == front {
				t.Fatalf("write %d: swapped is %t", value, swapped)
			}
			*back = value
		}
		pin := func(want int) {
			t.Helper()
			if got := *s.Pin(); got != want {
				t.Fatalf("pinned %d, want %d", got, want)
			}
		}
		begin(1, false)
		pin(0) // no swap was missed, so this doesn't wait
		s.End()
		begin(2, false)
		s.End()
		s.Release() // swaps
		begin(3, true)
		pin(2)
		s.End() // missed
		begin(4, false)
		s.Release()
		go func() {
			synctest.Wait()
			s.End()
			back, _, _ := s.Begin()
			*back = 5
			s.End()
		}()
		pin(4)
		synctest.Wait()
		s.Release()
		pin(5)
	})
}

func TestSwapperNeitherTearsNorStarves(t *testing.T) {
	type state [16]int
	const writes = 20_000
	s := job.NewSwapper(new(state), new(state))
	go func() {
		for range writes {
			s.Write(nil, func(next *state) {
				for i := range next {
					if next[i]++; i == 8 {
						runtime.Gosched()
					}
				}
			})
		}
	}()
	for last := 0; last < writes; {
		front := s.Pin()
		if front[0] < last {
			t.Fatalf("went back from %d to %d", last, front[0])
		}
		last = front[0]
		runtime.Gosched()
		if front[0] != last || front[15] != last {
			t.Fatalf("torn state %v", *front)
		}
		s.Release()
	}
}

func TestSwapperDoesNotAllocate(t *testing.T) {
	s := job.NewSwapper(new(int), new(int))
	wantNoAllocation(t, func() {
		s.Write(nil, func(n *int) { *n++ })
		s.Pin()
		s.Release()
	})
}
