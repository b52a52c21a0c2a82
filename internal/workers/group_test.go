package workers

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/job"
)

func TestForKeepsToItsLimitAndAccountsForTheWork(t *testing.T) {
	const items, workers = 24, 4
	for asked, active := range map[int]int{0: 1, 2: 2, 4: 4, 99: 4} {
		synctest.Test(t, func(t *testing.T) {
			pool := job.NewPool(job.Config{Workers: workers})
			defer pool.Close()
			g := New(pool, nil)
			for frame := range int64(2) {
				var done [items]int
				var inUse [workers]atomic.Bool
				g.Start(frame, asked)
				g.For("nothing", 0, nil)
				g.For("work", items, func(worker, item int) {
					if inUse[worker].Swap(true) {
						t.Errorf("worker %d runs two items at once", worker)
					}
					time.Sleep(time.Second)
					done[item]++
					inUse[worker].Store(false)
				})
				var busy time.Duration
				for worker := range g.Size() {
					busy += g.Busy(worker)
				}
				for item, times := range done {
					if times != 1 {
						t.Errorf("item %d ran %d times", item, times)
					}
				}
				if g.Active() != active || busy != items*time.Second || g.Elapsed() != busy/time.Duration(active) {
					t.Errorf("active %d: %d workers were busy for %v in %v", asked, g.Active(), busy, g.Elapsed())
				}
			}
		})
	}
}
