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
					next[i]++
					if i == 8 {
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

func TestSwapperIsBehindExactlyWhenPinWouldWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := job.NewSwapper(new(int), new(int))
		want := func(behind bool, when string) {
			t.Helper()
			if s.Behind() != behind {
				t.Fatalf("Behind is %v %s", !behind, when)
			}
		}
		s.Begin()
		want(false, "during a first write")
		s.Pin()
		s.End()
		want(false, "after a missed swap, with no write under way")
		s.Begin()
		s.Release()
		want(true, "while the newest state is being written over")
		pinned := make(chan *int, 1)
		go func() { pinned <- s.Pin() }()
		synctest.Wait()
		if len(pinned) > 0 {
			t.Fatal("Pin did not wait")
		}
		s.End()
		<-pinned
		s.Release()
		for range 2 {
			s.Begin()
			want(false, "though nothing has been pinned since it was last false")
			s.End()
		}
	})
}
