// Package jobs measures the job package against plain goroutines, for vkdemo bench jobs.
package jobs

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/job"
)

const (
	defaultFrames = 300
	maxFrames     = 1_000_000
	// Ways take turns this often, so that a change in the machine's speed meets them all.
	framesPerTurn = 10
)

// Config says what to measure. Zero values are defaults.
type Config struct {
	Workers int // the pool's, the caller included; default GOMAXPROCS
	Frames  int // timed for each row; default 300
}

// workload is a frame's work, and several ways to run it. The first way is serial.
type workload struct {
	title    string
	ways     []way
	checksum func() uint64 // reads the results and clears them
}

type way struct {
	name string
	run  func() error
}

const goroutinePerJob = "goroutine per job"

// Run measures both workloads, and writes a table for each. It fails if any way computes a different result.
func Run(ctx context.Context, w io.Writer, c Config) error {
	if c.Workers < 0 || c.Workers > job.MaxWorkers {
		return fmt.Errorf("cannot measure %d workers: use 1 to %d", c.Workers, job.MaxWorkers)
	}
	if c.Frames < 0 || c.Frames > maxFrames {
		return fmt.Errorf("cannot measure %d frames: use 1 to %d", c.Frames, maxFrames)
	}
	frames := cmp.Or(c.Frames, defaultFrames)
	pool := job.NewPool(job.Config{Workers: c.Workers, Name: "bench"})
	defer pool.Close()
	cores := min(pool.Workers(), runtime.GOMAXPROCS(0), runtime.NumCPU())

	speed := calibrate()
	frame, err := gameFrame(ctx, pool, speed)
	if err != nil {
		return err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Pool workers: %d. GOMAXPROCS, which plain goroutines use: %d. Medians of %d frames, taken in turns.\n",
		pool.Workers(), runtime.GOMAXPROCS(0), frames)
	for _, load := range []workload{frame, smallJobs(pool, speed)} {
		medians, err := load.measure(ctx, frames)
		if err != nil {
			return err
		}
		out.WriteString(load.table(medians, cores))
	}
	_, err = io.WriteString(w, out.String())
	return err
}

// measure returns the median time of each way.
func (l workload) measure(ctx context.Context, frames int) ([]time.Duration, error) {
	if err := l.ways[0].run(); err != nil {
		return nil, err
	}
	want := l.checksum()
	samples := make([][]time.Duration, len(l.ways))
	for done := 0; done < frames; done += framesPerTurn {
		for i, way := range l.ways {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			// Frame 0 of a turn isn't timed: the previous way's workers may still be spinning.
			for frame := range min(framesPerTurn, frames-done) + 1 {
				start := clock.Now()
				err := way.run()
				elapsed := clock.Since(start)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", way.name, err)
				}
				if got := l.checksum(); got != want {
					return nil, fmt.Errorf("%s computed %#x where serial computed %#x", way.name, got, want)
				}
				if frame > 0 {
					samples[i] = append(samples[i], elapsed)
				}
			}
		}
	}
	medians := make([]time.Duration, len(samples))
	for i, times := range samples {
		slices.Sort(times)
		medians[i] = (times[(frames-1)/2] + times[frames/2]) / 2
	}
	return medians, nil
}

func (l workload) table(medians []time.Duration, cores int) string {
	perfect := medians[0] / time.Duration(cores)
	goroutines := medians[slices.IndexFunc(l.ways, func(w way) bool { return w.name == goroutinePerJob })]
	var out strings.Builder
	fmt.Fprintf(&out, "\n%s\n%-28s %9s %16s %21s\n", l.title, "", "ms", "time vs perfect", "speed vs goroutines")
	row := func(name string, d time.Duration) {
		fmt.Fprintf(&out, "%-28s %9.3f %15.2fx %20.2fx\n",
			name, d.Seconds()*1e3, float64(d)/float64(perfect), float64(goroutines)/float64(d))
	}
	for i, way := range l.ways {
		row(way.name, medians[i])
	}
	row(fmt.Sprintf("perfect split (serial / %d)", cores), perfect)
	return out.String()
}
