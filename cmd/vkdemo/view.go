package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/overlay"
	"github.com/weft/weft/internal/terminal"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

func newViewCommand() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:     "vkdemo [SCENE|FILE]",
		Short:   "View and measure weft, a multi-threaded Vulkan renderer",
		Long:    "Open a window on a glTF file, or on a scene: city, cubes, gallery or world (the default).\n\nExit status: 0 success, 1 failure, 2 wrong usage, 3 validation findings.",
		Example: "  vkdemo\n  vkdemo model.glb\n  vkdemo cubes --objects 100000 --mode direct",
		Args:    arguments(cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return o.view(command, "world")
			}
			return o.view(command, args[0])
		},
	}
	o.bind(command)
	return command
}

func (o *options) view(command *cobra.Command, name string) error {
	build, err := o.choose(name)
	if err := cmp.Or(err, o.finish(command), o.checkFiles(command.Context(), o.trace)); err != nil {
		return err
	}
	o.warnOfIdleFlags(command, name, true)
	if o.model.Path != "" {
		if err := o.model.Load(command.Context(), o.render.Logger); err != nil {
			return err
		}
	}
	left := o.frames // Without --frames it starts at zero, and so never comes down to it.
	var panel *overlay.Overlay
	o.render.OnFrame = func(stats *render.Stats) error {
		panel.Record(stats)
		if left--; left == 0 {
			return scene.ErrQuit
		}
		return nil
	}
	host, closeWindow, err := openWindow("weft: "+terminal.OneLine(name), o.render)
	if err != nil {
		return err
	}
	ctx := command.Context()
	return o.play(ctx, build, host, closeWindow, func(d *demo.Demo) error {
		o.announce(host.Renderer)
		if err := o.scaleForSoftware(host.Renderer); err != nil {
			return err
		}
		panel = overlay.New(overlay.Config{Renderer: host.Renderer, Window: host.Window, Logger: host.Logger, Keys: d.Keys})
		defer panel.Close()
		err := host.Renderer.Run(ctx, d.Scene, func(t *scene.Tick) error {
			if err := d.Tick(t); err != nil {
				return err
			}
			return panel.Tick(t)
		})
		if ctx.Err() != nil {
			return nil // Ctrl-C is one of the ways to close a window.
		}
		return err
	})
}

// scaleForSoftware keeps a window playable without a GPU, unless a scale was asked for.
func (o *options) scaleForSoftware(r *render.Renderer) error {
	quality := r.Quality()
	if quality.Scale != 0 || !r.Device().Software {
		return nil
	}
	if !o.render.Validate {
		o.render.Logger.Info("lowering the resolution as needed to keep up: --scale 1 keeps it")
	}
	quality.Scale = render.AutoScale
	return r.SetQuality(quality)
}
