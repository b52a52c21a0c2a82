package gltf

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/job"
)

// workers runs work on at most limit goroutines, and returns when all have ended.
type workers func(limit int, work func())

func onGoroutines(limit int, work func()) {
	var group sync.WaitGroup
	for range min(limit, runtime.GOMAXPROCS(0)) {
		group.Go(work)
	}
	group.Wait()
}

func inBackground(pool *job.Pool) workers {
	return func(limit int, work func()) {
		var counter job.Counter
		for range min(limit, pool.Workers()) {
			pool.SubmitBackground(&counter, work)
		}
		pool.Wait(&counter)
	}
}

// task is decoding that touches nothing but itself.
type task interface {
	decode(ctx context.Context) error
	// cost is the bytes that were spent on the task, which stand for its share of the time.
	cost() int64
}

// decodeAll returns the error of the first task that has one. Tasks start in order, and one
// that has started is not stopped by another's failure, so that is the same task every time.
func decodeAll[T task](c *converter, tasks []T) error {
	failures := make([]error, len(tasks))
	var next atomic.Int64
	c.workers(len(tasks), func() {
		for i := next.Add(1) - 1; i < int64(len(tasks)) && c.ctx.Err() == nil; i = next.Add(1) - 1 {
			failures[i] = job.Catch(func() error {
				defer c.progress.add(tasks[i].cost())
				return tasks[i].decode(c.ctx)
			})
			if failures[i] != nil {
				next.Store(int64(len(tasks)))
			}
		}
	})
	return cmp.Or(context.Cause(c.ctx), cmp.Or(failures...))
}

// progress counts bytes decoded against all that the load spends, which includes more, so it stays under 1.
type progress struct {
	report func(fraction float64)
	total  int64

	mutex sync.Mutex
	done  int64
}

func (p *progress) add(cost int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done += cost
	p.set(float64(p.done) / float64(p.total))
}

func (p *progress) set(fraction float64) {
	if p.report != nil {
		p.report(fraction)
	}
}
