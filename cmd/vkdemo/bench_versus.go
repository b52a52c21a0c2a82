package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/headless"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/process"
	"github.com/weft/weft/cmd/vkdemo/internal/bench/significance"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/render"
)

type versusOptions struct {
	versus   draws.Versus
	settings headless.Settings
	percent  float64
	fail     bool
	output   string
}

func newVersusCommand() *cobra.Command {
	o := versusOptions{percent: 5}
	command := &cobra.Command{
		Use:     "versus OLD NEW",
		Short:   "Compare two vkdemo binaries in interleaved pairs of runs, as a CI gate",
		Example: "  vkdemo bench versus old/vkdemo bin/vkdemo --modes direct,auto --objects 10000 --fail",
		Args:    arguments(cobra.ExactArgs(2)),
		RunE:    o.compare,
	}
	f := command.Flags()
	f.SortFlags = false
	bindCases(command, &o.versus.Plan)
	f.Var(parsed(&o.versus.Pairs, "N", between(1, significance.MaxPairs)), "pairs", fmt.Sprintf("the most pairs of runs for a case (default %d)", draws.DefaultPairs))
	f.Var(parsed(&o.percent, "PERCENT", between(0.0, 10_000)), "threshold", "the smallest change that counts (default 5)")
	f.BoolVar(&o.fail, "fail", false, "exit with status 1 if any case is slower")
	f.Var(parsed(&o.versus.Frames, "N", between(1, draws.MaxFrames)), "frames", "measured in each run (default 200 ms of them, at least 10)")
	f.Var(parsed(&o.versus.Warmup, "N", between(1, draws.MaxFrames)), "warmup", "frames discarded first (default a fifth as many, at least 5)")
	f.Var(parsed(&o.settings.FramesInFlight, "N", between(1, 3)), "frames-in-flight", "1 to 3 (default 2)")
	bindBenchDevice(command, &o.settings)
	f.StringVar(&o.output, "json", "", "write to `FILE` the outcomes and every run's time")
	return command
}

func (o *versusOptions) compare(command *cobra.Command, binaries []string) error {
	if err := o.prepare(command, binaries); err != nil {
		return err
	}
	verdict, err := o.versus.Run(command.Context())
	if err != nil {
		return err
	}
	if o.output != "" {
		err = atomicfile.Write(o.output, verdict.WriteJSON)
	}
	if err := errors.Join(err, verdict.WriteText(textOutput(command, o.output))); err != nil || !o.fail {
		return err
	}
	return verdict.Regression()
}

// prepare completes o.versus, and refuses what it can before anything runs.
func (o *versusOptions) prepare(command *cobra.Command, binaries []string) error {
	o.versus.Threshold, o.versus.Progress = o.percent/100, command.ErrOrStderr()
	if err := cmp.Or(headless.Check(o.versus.Plan), o.versus.Check(), render.Config{Size: o.settings.Size}.Check()); err != nil {
		return usage(err)
	}
	var flags []string
	for _, name := range []string{"frames-in-flight", "record-only", "device", "size"} {
		if flag := command.Flag(name); flag.Changed {
			flags = append(flags, "--"+name+"="+flag.Value.String())
		}
	}
	for i, side := range []*draws.Build{&o.versus.Old, &o.versus.New} {
		if err := protectInput("a binary", binaries[i], o.output); err != nil {
			return err
		}
		build, err := process.Build(binaries[i], flags)
		if err != nil {
			return err
		}
		*side = build
	}
	return checkOutputs(o.output)
}
