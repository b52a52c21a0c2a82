package selftest

import (
	"context"
	"image"
	"slices"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/headless"
	"github.com/weft/weft/job"
)

// sweepPlan takes a few seconds: it shows whether workers help, and vkdemo bench says by how much.
var sweepPlan = draws.Plan{Modes: []string{"direct", "auto"}, Objects: []int{1000, 10_000, 100_000}, Frames: 15, Repeats: 3}

// sweepSize is small, so that the time goes on objects and not on pixels.
var sweepSize = image.Pt(320, 180)

// slowestFrame, in milliseconds, bounds the sweep's time on a slow device.
const slowestFrame = 40

// sweep runs without validation, which would hide what workers gain. Only an error fails it, never a time.
func sweep(ctx context.Context, config Config, plan draws.Plan, workers []int) Sweep {
	plan.Workers, plan.Environment.Version = workers, config.Version
	var measured *draws.Report
	err := job.Catch(func() (err error) {
		measured, err = climb(plan, func(step draws.Plan) (*draws.Report, error) {
			return headless.Sweep(ctx, step, headless.Settings{Device: config.Device, Size: sweepSize})
		})
		return err
	})
	if err != nil {
		return Sweep{Outcome: Fail, Reason: err.Error()}
	}
	return Sweep{Outcome: Pass, Benchmark: measured}
}

// climb measures the plan's numbers of objects in turn, until the next would be too slow.
func climb(plan draws.Plan, measure func(draws.Plan) (*draws.Report, error)) (all *draws.Report, err error) {
	var perObject float64 // Milliseconds, at worst, in the last step.
	for _, objects := range plan.Objects {
		if perObject*float64(objects) > slowestFrame {
			break
		}
		step := plan
		step.Objects = []int{objects}
		report, err := measure(step)
		if err != nil {
			return nil, err
		}
		perObject = 0
		for _, result := range report.Results {
			perObject = max(perObject, result.Frame.Median/float64(objects))
		}
		if all != nil {
			report.Started = all.Started
			report.Results, report.Skipped = slices.Concat(all.Results, report.Results), slices.Concat(all.Skipped, report.Skipped)
		}
		all = report
	}
	return all, nil
}
