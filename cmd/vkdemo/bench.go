package main

import (
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/headless"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/jobs"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/pipeline"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/scenes"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

func newBenchCommand() *cobra.Command {
	command := newDrawsCommand()
	command.Use, command.Short = "bench", "Measure weft; alone, the same as bench draws"
	command.AddCommand(newDrawsCommand(), newCompareCommand(), newVersusCommand(), newJobsCommand(), newPipelineCommand())
	return command
}

var reportFormats = [...]struct {
	flag, help string
	write      func(*draws.Report, io.Writer) error
}{
	{"json", "everything, for bench compare", (*draws.Report).WriteJSON},
	{"csv", "a row for each case", (*draws.Report).WriteCSV},
	{"benchstat", "Go's benchmark format", (*draws.Report).WriteBenchstat},
	{"html", "a page with the tables and plots", (*draws.Report).WriteHTML},
	{"svg", "the plot of frame time against objects", (*draws.Report).WriteSVG},
}

func newDrawsCommand() *cobra.Command {
	var plan draws.Plan
	var settings headless.Settings
	var outputs [len(reportFormats)]string
	command := &cobra.Command{
		Use:     "draws",
		Short:   "Measure how frame time grows with objects and shrinks with workers",
		Example: "  vkdemo bench\n  vkdemo bench draws --modes direct --objects 1000,100000 --workers 1,2,4 --html report.html",
		Args:    arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := cmp.Or(usage(headless.Check(plan)), usage(render.Config{Size: settings.Size}.Check()), checkOutputs(outputs[:]...)); err != nil {
				return err
			}
			plan.Environment.Version, plan.Progress = currentVersion(), command.ErrOrStderr()
			report, err := headless.Sweep(command.Context(), plan, settings)
			if err != nil {
				return err
			}
			return writeReport(command, report, outputs[:])
		},
	}
	f := command.Flags()
	f.SortFlags = false
	bindCases(command, &plan)
	f.Var(parsed(&plan.Repeats, "N", between(1, draws.MaxRepeats)), "repeats", "independent runs of each case (default 6)")
	f.Var(parsed(&plan.Budget, "DURATION", parseBudget), "budget", "time for the whole sweep, like 90s or 5m (default at most 1m)")
	f.Var(parsed(&plan.Frames, "N", between(1, draws.MaxFrames)), "frames", "measured in each run, in place of the budget")
	f.Var(parsed(&plan.Warmup, "N", between(1, draws.MaxFrames)), "warmup", "frames discarded first (default a fifth as many, at least 5)")
	f.Var(parsed(&settings.FramesInFlight, "N", between(1, 3)), "frames-in-flight", "1 to 3 (default 2)")
	bindBenchDevice(command, &settings)
	for i, format := range reportFormats {
		f.StringVar(&outputs[i], format.flag, "", "write to `FILE` "+format.help)
	}
	return command
}

// bindCases adds the lists whose combinations are measured.
func bindCases(command *cobra.Command, plan *draws.Plan) {
	f := command.Flags()
	name := func(text string) (string, error) { return strings.ToLower(strings.TrimSpace(text)), nil }
	f.Var(listOf(&plan.Scenes, "NAMES", name), "scenes", "from "+strings.Join(scenes.Names(), ", ")+" (default cubes)")
	f.Var(listOf(&plan.Modes, "NAMES", name), "modes", "from naive, direct, instanced, indirect, gpu, auto (default naive,direct,auto)")
	f.Var(listOf(&plan.Objects, "N,...", between(1, scene.MaxObjects)), "objects", "in the scene (default 100,1000,10000,100000)")
	f.Var(listOf(&plan.Workers, "N,...", between(1, job.MaxWorkers)), "workers", "the main goroutine included (default 1, 2, half the cores, all)")
	f.Var(listOf(&plan.StateEvery, "N,...", between(0, scene.MaxObjects)), "state-every", "objects between changes of texture; 0 leaves the scene as it is")
}

// writeReport tries every output, so that one full disk doesn't lose a long measurement.
func writeReport(command *cobra.Command, report *draws.Report, outputs []string) (err error) {
	for i, path := range outputs {
		if path != "" {
			err = errors.Join(err, atomicfile.Write(path, func(w io.Writer) error { return reportFormats[i].write(report, w) }))
		}
	}
	return errors.Join(err, report.WriteText(textOutput(command, outputs...)))
}

func bindBenchDevice(command *cobra.Command, s *headless.Settings) {
	f := command.Flags()
	f.VarPF(optional(&s.RecordOnly, "bool", strconv.ParseBool), "record-only", "", "record draws but don't run them (default: on a software device)").NoOptDefVal = "true"
	f.StringVar(&s.Device, "device", "", "part of a device's `NAME`, or its index in vkdemo devices")
	f.Var(parsed(&s.Size, "WxH", parseSize), "size", "of the picture (default 1280x720, or 64x64 with --record-only)")
}

func newCompareCommand() *cobra.Command {
	threshold, fail := 5.0, false
	command := &cobra.Command{
		Use:     "compare OLD NEW",
		Short:   "Show the significant changes between two JSON reports",
		Example: "  vkdemo bench compare old.json new.json --threshold 5 --fail",
		Args:    arguments(cobra.ExactArgs(2)),
		RunE: func(command *cobra.Command, args []string) error {
			before, beforeErr := draws.ReadFile(args[0])
			after, afterErr := draws.ReadFile(args[1])
			if err := cmp.Or(beforeErr, afterErr); err != nil {
				return err
			}
			comparison, err := draws.Compare(before, after, threshold/100)
			if err != nil {
				return err
			}
			if err := comparison.WriteText(command.OutOrStdout()); err != nil || !fail {
				return err
			}
			return comparison.Regression()
		},
	}
	command.Flags().Var(parsed(&threshold, "PERCENT", between(0.0, 10_000)), "threshold", "the smallest change that counts (default 5)")
	command.Flags().BoolVar(&fail, "fail", false, "exit with status 1 if any case is slower, or may be and has too few repeats to tell")
	return command
}

func newJobsCommand() *cobra.Command {
	var config jobs.Config
	command := &cobra.Command{
		Use:   "jobs",
		Short: "Measure the job package against plain goroutines",
		Args:  arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			return jobs.Run(command.Context(), command.OutOrStdout(), config)
		},
	}
	command.Flags().Var(parsed(&config.Workers, "N", between(1, job.MaxWorkers)), "workers", "of the pool, the caller included (default one for each core)")
	command.Flags().Var(parsed(&config.Frames, "N", between(1, 1_000_000)), "frames", "timed for each row (default 300)")
	return command
}

func newPipelineCommand() *cobra.Command {
	var config pipeline.Config
	var settings headless.Settings
	gameMS, renderMS := 4.0, 4.0
	command := &cobra.Command{
		Use:     "pipeline",
		Short:   "Measure frame time and latency, serially and with 1, 2 and 3 frames in flight",
		Example: "  vkdemo bench pipeline --game-ms 6 --render-ms 4",
		Args:    arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if err := (render.Config{Size: settings.Size}).Check(); err != nil {
				return usage(err)
			}
			config.Game, config.Render = milliseconds(gameMS), milliseconds(renderMS)
			if config.Renderer, _, err = settings.Resolve(); err != nil {
				return err
			}
			report, err := pipeline.Measure(command.Context(), config)
			if err != nil {
				return err
			}
			return report.WriteText(command.OutOrStdout())
		},
	}
	f, cost := command.Flags(), between(0, float64(pipeline.MaxCost.Milliseconds()))
	f.SortFlags = false
	f.Var(parsed(&gameMS, "MS", cost), "game-ms", "work in each tick (default 4)")
	f.Var(parsed(&renderMS, "MS", cost), "render-ms", "work in each frame's render stage (default 4)")
	f.Var(parsed(&config.Frames, "N", between(1, pipeline.MaxFrames)), "frames", "measured in each run (default 60)")
	f.Var(parsed(&config.Repeats, "N", between(1, pipeline.MaxRepeats)), "repeats", "runs of each row (default 3)")
	bindBenchDevice(command, &settings)
	return command
}
