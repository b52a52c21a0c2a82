package job_test

import (
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/weft/weft/job"
)

func TestPinTiesOnlyThePoolsGoroutines(t *testing.T) {
	cores := func() int {
		var set unix.CPUSet
		if err := unix.SchedGetaffinity(0, &set); err != nil {
			t.Error(err)
		}
		return set.Count()
	}
	want := [3]int{cores(), 1, 1}
	p := job.NewPool(job.Config{Workers: 3, Pin: true})
	defer p.Close()
	var got [3]int
	var barrier sync.WaitGroup
	barrier.Add(3)
	p.For(3, 1, func(worker, _, _ int) {
		got[worker] = cores()
		barrier.Done()
		barrier.Wait()
	})
	if got != want {
		t.Errorf("workers may use %v cores, want %v", got, want)
	}
}
