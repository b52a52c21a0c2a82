package draws

import (
	"context"
	"testing"
	"time"

	"github.com/weft/weft/internal/stats"
)

func TestBottleneck(t *testing.T) {
	ms := func(median float64) stats.Summary { return stats.Summary{Median: median} }
	for want, r := range map[string]Result{
		"waiting for the GPU: 3.00 of 10.0 ms": {FenceWait: ms(3), Record: ms(7)},
		"game logic: 9.50":                     {Game: ms(9.5), Record: ms(4)},
		"recording commands: 6.00":             {Game: ms(7), Record: ms(6), Extract: ms(3)},
		"extraction: 6.00":                     {Extract: ms(6), Record: ms(3)},
		"submission: 8.00":                     {Submit: ms(8), Record: ms(1)},
		"outside the measured stages: 8.00":    {Record: ms(2)},
	} {
		r.Frame = ms(10)
		wantText(t, bottleneck(r, false), want)
	}
	wantText(t, bottleneck(Result{Frame: ms(10), FenceWait: ms(5)}, true), "waiting for the driver")
}

func TestFindings(t *testing.T) {
	for _, c := range []struct {
		machine machine
		change  func(*Plan)
		want    []string
	}{
		// At 100,000 the frame is 5.62 ms on two workers.
		{machine{perDraw: 100, wake: 100 * time.Microsecond}, func(*Plan) {}, []string{
			"At 100,000 draws on 2 workers, the frame is limited by recording",
			"pays from 10,000 draws", "At 100 draws it brings no clear gain",
			"About 290,000 draws hold 60 Hz, extrapolated from 100,000",
		}},
		// 0.02 ms and 505 ns a draw reach 16.67 ms at 32,963.
		{machine{perDraw: 1000}, func(*Plan) {}, []string{
			"pays already at 100 draws", "About 32,000 draws hold 60 Hz, interpolated between 10,000 and 100,000",
		}},
		{machine{perDraw: time.Millisecond, wake: time.Hour}, func(*Plan) {}, []string{"no clear gain at 100,000 draws", "Not even 100 draws"}},
		{ordinary, func(p *Plan) { p.Repeats = 3 }, []string{"Too few repeats", "75% interval"}},
		{ordinary, func(p *Plan) { p.Modes = []string{"auto"} }, []string{"100,000 objects (128 draw calls)", "too much room"}},
		{ordinary, func(p *Plan) { p.RecordOnly = true }, []string{recordOnlyLabel, "(record only)", "60 Hz on the CPU side"}},
		{ordinary, func(p *Plan) { p.Environment.Software, p.Environment.Cores = true, 1 }, []string{softwareLabel, "more workers than"}},
	} {
		plan := smallPlan()
		c.change(&plan)
		wantText(t, written(t, sweep(t, plan, c.machine.runner()).WriteText), c.want...)
	}
}

func TestSerialShareAndItsProjection(t *testing.T) {
	sample := Sample{Frame: time.Millisecond, Serial: time.Millisecond, Shared: 16 * time.Millisecond, DrawCalls: 100_000}
	report := sweep(t, smallPlan(), func(context.Context, Case, int, int) (Run, error) { return Run{Samples: []Sample{sample}}, nil })
	wantText(t, written(t, report.WriteText), "5.9% of the 17.0 ms", "Projected, not measured: 2.00 ms on 16 cores, 8.5x one")
	wantText(t, written(t, report.WriteJSON), `"work_ms": 17,`, `"projected_speedup_16_cores": 8.5`)
}
