// Package selftest proves weft on a device. It draws small scenes whose right pixels are known by arithmetic,
// in every mode and on one and all workers, and then measures briefly how frames scale.
package selftest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
)

var modes = []render.Mode{render.Naive, render.Direct, render.Instanced, render.Indirect, render.GPU}

// Config says what to test. The zero value tests the device that weft would pick, and prints nothing.
type Config struct {
	Device  string // An index, or part of a name.
	Version string // Of weft, for the report.
	// Output gets the text a row at a time, so that it shows how far a driver came before it ended the process.
	Output io.Writer
}

// Run tests a device. What fails on it is in the report: an error means that there is no device, or that ctx ended.
func Run(ctx context.Context, config Config) (*Report, error) {
	return run(ctx, config, cases, sweepPlan)
}

func run(ctx context.Context, config Config, cases []testCase, plan draws.Plan) (*Report, error) {
	// Even on one core, a second worker records into a pool of its own.
	workers := []int{1, min(max(runtime.GOMAXPROCS(0), 2), job.MaxWorkers)}
	base := render.Config{Device: config.Device, Workers: workers[1], Validate: true}
	devices, err := render.Devices(base)
	if errors.Is(err, render.ErrNoValidation) {
		base.Validate = false
		devices, err = render.Devices(base)
	}
	if err != nil {
		return nil, err
	}
	device := devices[slices.IndexFunc(devices, func(d render.Device) bool { return d.Picked })]

	report := newReport(config.Version, device, base.Validate, workers)
	out := cmp.Or(config.Output, io.Discard)
	report.writeHeading(out)
	for _, c := range cases {
		t := trial{testCase: c, base: base, device: device}
		result := t.runAll(ctx, workers)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		report.Cases = append(report.Cases, result)
		result.writeRow(out)
	}
	report.Sweep = sweep(ctx, config, plan, workers)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	report.Seconds = time.Since(report.Started).Seconds()
	report.Passed = report.Err() == nil
	report.writeEnding(out)
	return report, nil
}
