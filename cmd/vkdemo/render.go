package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/terminal"
	"github.com/weft/weft/render"
)

// The statistics cover at most this many of the last frames, so that a long run needs no more memory than a short one.
const summaryFrames = 600

func newRenderCommand() *cobra.Command {
	var o options
	var output string
	command := &cobra.Command{
		Use:     "render SCENE|FILE -o OUT.png",
		Short:   "Draw without a display, and save the last frame",
		Long:    "Draw without a display, and save the last frame.\n\nWithout --realtime each frame is one tick of 1/60 s and waits for its assets,\nso the same command gives the same pixels on the same driver.",
		Example: "  vkdemo render model.glb -o model.png\n  vkdemo render cubes --objects 100000 --frames 60 -o cubes.png",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			return o.renderTo(command, args[0], output)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "the PNG `FILE` to write")
	o.measure.bind(command)
	o.bind(command)
	return command
}

func (o *options) renderTo(command *cobra.Command, name, output string) error {
	if output == "" {
		return usage(errors.New("name the picture to write with -o OUT.png"))
	}
	build, err := o.choose(name)
	if err := cmp.Or(err, o.finish(command), o.measure.check(), o.checkFiles(command.Context(), output, o.trace, o.measure.depth, o.measure.ids)); err != nil {
		return err
	}
	o.warnOfIdleFlags(command, name, false)
	frames := cmp.Or(o.frames, 1)
	// The first frame builds pipelines and uploads everything, so it says nothing of the rest.
	profile := render.Profile{Warmup: max(frames-summaryFrames, min(frames-1, 1))}
	var r *render.Renderer
	o.render.OnFrame = func(stats *render.Stats) error {
		o.measure.beforeFrame(command.Context(), r)
		return profile.Add(stats)
	}
	if r, err = render.New(o.render); err != nil {
		return err
	}
	return o.play(command.Context(), build, &demo.Host{Renderer: r}, r.Close, func(d *demo.Demo) error {
		o.announce(r)
		o.measure.framesLeft = frames
		o.measure.beforeFrame(command.Context(), r)
		picture, err := r.Render(command.Context(), d.Scene, d.Tick, frames)
		if err := cmp.Or(err, context.Cause(command.Context())); err != nil {
			return err
		}
		if err := o.measure.save(command.Context()); err != nil {
			return err
		}
		if err := atomicfile.Write(output, func(w io.Writer) error { return png.Encode(w, picture) }); err != nil || o.render.Validate {
			return err
		}
		return printStats(textOutput(command, output, o.trace), output, r, profile.Summary())
	})
}

func printStats(out io.Writer, output string, r *render.Renderer, summary render.Summary) error {
	var last render.Stats
	r.ReadStats(&last)
	ms := func(s render.Spread) float64 { return float64(s.Median) / float64(time.Millisecond) }
	_, err := fmt.Fprintf(out, "%s: frame %d; objects %d, drawn %d, draw calls %d, secondaries %d, triangles %d; mode %s, workers %d\n"+
		"median ms: frame %.2f; game %.2f, extract %.2f, record %.2f, submit %.2f, fence wait %.2f, GPU %.2f\n",
		terminal.OneLine(output), last.Number+1, last.Objects, last.Visible, last.DrawCalls, last.Secondaries, last.Triangles, last.Mode, last.Workers,
		ms(summary.Frame), ms(summary.Game), ms(summary.Extract), ms(summary.Record), ms(summary.Submit), ms(summary.FenceWait), ms(summary.GPU))
	return err
}
