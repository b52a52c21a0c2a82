// Package pipeline measures what overlapping the game, the render stage and the GPU gains in frame time,
// and what it costs in latency, for vkdemo bench pipeline.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/internal/stats"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// Limits of a Config.
const (
	MaxCost    = 100 * time.Millisecond
	MaxFrames  = 100_000
	MaxRepeats = 1000
)

// The first frames fill the pipeline, and have no finished frame to report a latency for.
const warmup = 8

// Config says what to measure.
type Config struct {
	Game, Render time.Duration // What a tick and a frame's render stage should cost.
	Frames       int           // In each run. Default: 60.
	Repeats      int           // Default: 3.
	// Renderer gives the device, the size and RecordOnly.
	Renderer render.Config
}

// Check reports a setting that is out of range.
func (c Config) Check() error {
	switch {
	case min(c.Game, c.Render) < 0 || max(c.Game, c.Render) > MaxCost:
		return fmt.Errorf("the game and the render stage may each cost from 0 to %v, not %v and %v", MaxCost, c.Game, c.Render)
	case c.Frames < 0 || c.Frames > MaxFrames:
		return fmt.Errorf("frames must be from 1 to %d, not %d", MaxFrames, c.Frames)
	case c.Repeats < 0 || c.Repeats > MaxRepeats:
		return fmt.Errorf("repeats must be from 1 to %d, not %d", MaxRepeats, c.Repeats)
	}
	return nil
}

// Row is one way to run the stages. Times are medians, in milliseconds.
type Row struct {
	InFlight          int // Zero is serial.
	Frame, Latency    float64
	Game, Render, GPU float64
	// Ahead is the most ticks that had begun after the one that a frame showed, when that frame was submitted.
	Ahead int
}

// Report is the outcome of Measure. WriteText only reads it, so any goroutine may call that.
type Report struct {
	Config Config
	Device string
	Rows   []Row
}

// Measure runs the stages serially, and pipelined at 1, 2 and 3 frames in flight, taking turns.
func Measure(ctx context.Context, c Config) (*Report, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	c.Frames, c.Repeats = cmp.Or(c.Frames, 60), cmp.Or(c.Repeats, 3)
	c.Renderer.Workers = 1 // So that each stage has a core of its own.
	c.Renderer.BeforeSubmit = func() { demo.Spin(c.Render) }
	var runs [4][]run
	for range c.Repeats {
		for inFlight := range runs {
			config := c.Renderer
			config.Serial, config.FramesInFlight = inFlight == 0, max(inFlight, 1)
			r, err := play(ctx, config, c.Game, c.Frames)
			if err != nil {
				return nil, err
			}
			runs[inFlight] = append(runs[inFlight], r)
		}
	}
	report := &Report{Config: c, Device: runs[0][0].device}
	for inFlight := range runs {
		report.Rows = append(report.Rows, summarize(inFlight, runs[inFlight]))
	}
	return report, nil
}

// run is what one renderer did, warm-up included.
type run struct {
	device string
	frames []render.Stats
	heard  []time.Time // When OnFrame was called for each.
	ticks  []time.Time // When each began. Frame i shows tick i.
}

func play(ctx context.Context, config render.Config, game time.Duration, frames int) (run, error) {
	frames += warmup
	out := run{frames: make([]render.Stats, 0, frames), heard: make([]time.Time, 0, frames), ticks: make([]time.Time, 0, frames+1)}
	config.OnFrame = func(stats *render.Stats) error {
		out.heard = append(out.heard, clock.Now())
		out.frames = append(out.frames, *stats)
		if len(out.frames) == frames {
			return scene.ErrQuit
		}
		return nil
	}
	r, err := render.New(config)
	if err != nil {
		return out, err
	}
	out.device = r.Device().Name
	err = r.Run(ctx, scene.New(), func(*scene.Tick) error {
		out.ticks = append(out.ticks, clock.Now())
		demo.Spin(game)
		return nil
	})
	return out, errors.Join(err, r.Close())
}

func (r run) milliseconds(of func(*render.Stats) time.Duration) []float64 {
	values := make([]float64, len(r.frames)-warmup)
	for i := range values {
		values[i] = float64(of(&r.frames[warmup+i])) / float64(time.Millisecond)
	}
	return values
}

func renderStage(s *render.Stats) time.Duration { return s.Extract + s.Record + s.Submit }

// ahead compares when ticks began with when frames were submitted. OnFrame may be heard late, but Stats.Frame
// gives the exact gaps between submissions, so the frame that was heard soonest dates them all.
func (r run) ahead(serial bool) (most int) {
	var sum time.Duration
	submitted := r.heard[0]
	for i, heard := range r.heard {
		sum += r.frames[i].Frame
		if serial {
			heard = heard.Add(-r.frames[i].FenceWait)
		}
		if start := heard.Add(-sum); start.Before(submitted) {
			submitted = start
		}
	}
	for i := range r.frames {
		submitted = submitted.Add(r.frames[i].Frame)
		begun, _ := slices.BinarySearchFunc(r.ticks, submitted, time.Time.Compare)
		most = max(most, begun-1-i)
	}
	return most
}

func summarize(inFlight int, runs []run) Row {
	median := func(of func(*render.Stats) time.Duration) float64 {
		var samples [][]float64
		for _, r := range runs {
			samples = append(samples, r.milliseconds(of))
		}
		return stats.OfRepeats(samples).Median
	}
	row := Row{
		InFlight: inFlight,
		Frame:    median(func(s *render.Stats) time.Duration { return s.Frame }),
		Latency:  median(func(s *render.Stats) time.Duration { return s.Latency }),
		Game:     median(func(s *render.Stats) time.Duration { return s.Game }),
		GPU:      median(func(s *render.Stats) time.Duration { return s.GPU }),
		Render:   median(renderStage),
	}
	for _, r := range runs {
		row.Ahead = max(row.Ahead, r.ahead(inFlight == 0))
	}
	return row
}

// WriteText writes a table for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	var out strings.Builder
	c := r.Config
	fmt.Fprintf(&out, "Device: %q. Asked for: game %v, render stage %v. Medians of %d runs of %d frames, in turns, on one worker.\n",
		r.Device, c.Game, c.Render, c.Repeats, c.Frames)
	if c.Renderer.RecordOnly {
		out.WriteString("Record only: nothing was drawn, so the GPU's stage is nearly empty.\n")
	}
	out.WriteString("\n")
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tgame ms\trender\tGPU\tframe ms\t/ slowest stage\tlatency ms\tticks ahead\t")
	for _, row := range r.Rows {
		name, gpu := "serial", "-"
		if row.InFlight > 0 {
			name = fmt.Sprintf("%d in flight", row.InFlight)
		}
		if row.GPU > 0 {
			gpu = fmt.Sprintf("%.2f", row.GPU)
		}
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%s\t%.2f\t%.2fx\t%.2f\t%d\t\n",
			name, row.Game, row.Render, gpu, row.Frame, row.Frame/max(row.Game, row.Render, row.GPU), row.Latency, row.Ahead)
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	out.WriteString("\nLatency runs from when a tick takes its input until the device has finished its frame.\n" +
		"Ticks ahead is the most that the game had begun beyond a frame's own tick when that frame was submitted.\n")
	_, err := io.WriteString(w, out.String())
	return err
}
