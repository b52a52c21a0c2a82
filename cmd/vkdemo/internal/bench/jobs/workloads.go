package jobs

import (
	"context"
	"fmt"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/job"
)

// gameFrame is 1,800 microseconds of work: 108 searches of 10, 36 units of 5, 6 parties of 10 and 24 other jobs of 20.
func gameFrame(ctx context.Context, pool *job.Pool, s speed) (workload, error) {
	var seed uint64
	several := func(n int, microseconds float64, parts func() []*unit) []*unit {
		units := make([]*unit, n)
		for i := range units {
			seed++
			units[i] = &unit{seed: seed, steps: s.steps(microseconds)}
			if parts != nil {
				units[i].parts = parts()
			}
		}
		return units
	}
	searches := func() []*unit { return several(3, 10, nil) }
	members := func() []*unit { return several(6, 5, searches) }
	units := append(several(6, 10, members), several(24, 20, nil)...)

	graph, err := job.NewGraph(tasks(units)...)
	return workload{
		title: "A game frame: 6 parties of 6 units, each waiting on 3 path searches, and 24 unrelated jobs",
		ways: []way{
			{"serial", infallible(func() { serially(units) })},
			{goroutinePerJob, infallible(onGoroutines(units))},
			{"errgroup", onErrgroup(units)},
			{"pool, with waiting", infallible(onPool(pool, units))},
			{"graph", func() error { return graph.Run(ctx, pool) }},
		},
		checksum: func() uint64 { return checksum(units) },
	}, err
}

func smallJobs(pool *job.Pool, s speed) workload {
	units := make([]*unit, 1000)
	for i := range units {
		units[i] = &unit{seed: uint64(i), steps: s.steps(1)}
	}
	const grain = 16
	chunk := func(_, begin, end int) { serially(units[begin:end]) }
	return workload{
		title: "1,000 jobs of one microsecond",
		ways: []way{
			{"serial", infallible(func() { serially(units) })},
			{goroutinePerJob, infallible(onGoroutines(units))},
			{"errgroup", onErrgroup(units)},
			{"pool, Submit", infallible(onPool(pool, units))},
			{fmt.Sprintf("pool, For in chunks of %d", grain), infallible(func() { pool.For(len(units), grain, chunk) })},
		},
		checksum: func() uint64 { return checksum(units) },
	}
}

func infallible(run func()) func() error {
	return func() error {
		run()
		return nil
	}
}

func serially(units []*unit) {
	for _, u := range units {
		serially(u.parts)
		u.compute()
	}
}

// bind makes each unit's job ahead of time, so that no way pays for closures that another is spared.
func bind(units []*unit, runParts func([]*unit) func()) []func() {
	jobs := make([]func(), len(units))
	for i, u := range units {
		jobs[i] = u.compute
		if len(u.parts) > 0 {
			parts := runParts(u.parts)
			jobs[i] = func() {
				parts()
				u.compute()
			}
		}
	}
	return jobs
}

func onGoroutines(units []*unit) func() {
	var group sync.WaitGroup
	jobs := bind(units, onGoroutines)
	return func() {
		for _, run := range jobs {
			group.Go(run)
		}
		group.Wait()
	}
}

func onPool(pool *job.Pool, units []*unit) func() {
	var counter job.Counter
	jobs := bind(units, func(parts []*unit) func() { return onPool(pool, parts) })
	return func() {
		for _, run := range jobs {
			pool.Submit(&counter, run)
		}
		pool.Wait(&counter)
	}
}

func onErrgroup(units []*unit) func() error {
	jobs := make([]func() error, len(units))
	for i, u := range units {
		jobs[i] = infallible(u.compute)
		if len(u.parts) > 0 {
			parts := onErrgroup(u.parts)
			jobs[i] = func() error {
				defer u.compute()
				return parts()
			}
		}
	}
	return func() error {
		var group errgroup.Group
		for _, run := range jobs {
			group.Go(run)
		}
		return group.Wait()
	}
}

func tasks(units []*unit) []job.Task {
	var all []job.Task
	for _, u := range units {
		task := job.Task{Name: strconv.FormatUint(u.seed, 10), Run: infallible(u.compute)}
		for _, part := range u.parts {
			task.After = append(task.After, strconv.FormatUint(part.seed, 10))
		}
		all = append(append(all, tasks(u.parts)...), task)
	}
	return all
}
