package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/city"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/cubes"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/gallery"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/viewer"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/terminal"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

var sceneNames = []string{"city", "cubes", "gallery", "world"}

// builder makes a demo once there is a renderer for it.
type builder func(ctx context.Context, host *demo.Host) (*demo.Demo, error)

// choose finds what an argument names, before any slow work. A scene's name wins over a file's; write ./cubes for that.
func (o *options) choose(name string) (builder, error) {
	switch name {
	case "world":
		return world.New, nil
	case "city":
		return o.buildCity, nil
	case "cubes":
		return func(_ context.Context, host *demo.Host) (*demo.Demo, error) {
			return cubes.New(o.cubes, host.Overrides)
		}, nil
	case "gallery":
		return func(_ context.Context, host *demo.Host) (*demo.Demo, error) { return gallery.New(host) }, nil
	}
	if _, err := os.Stat(name); errors.Is(err, os.ErrNotExist) && filepath.Ext(name) == "" && filepath.Base(name) == name {
		return nil, usage(fmt.Errorf("%q is no command, file or scene; the scenes are %s", name, strings.Join(sceneNames, ", ")))
	}
	o.model.Path = name
	return func(ctx context.Context, host *demo.Host) (*demo.Demo, error) { return viewer.New(ctx, o.model, host) }, nil
}

// buildCity turns on every saving that the flags are silent about.
func (o *options) buildCity(_ context.Context, host *demo.Host) (*demo.Demo, error) {
	r, quality, objects := host.Renderer, host.Renderer.Quality(), 0
	if !o.given("lod") {
		quality.LOD = 1
	}
	if !o.given("smallest") {
		quality.Smallest = city.Smallest
	}
	if o.given("objects") {
		objects = max(o.cubes.Objects, 1)
	}
	if !o.given("mode") {
		_ = r.SetMode(render.GPU) // A device that lacks it keeps its default.
	}
	if err := r.SetQuality(quality); err != nil {
		return nil, err
	}
	return city.New(objects, host)
}

// play builds a demo, gives it to run, and then frees everything by calling closeHost.
// The timeline is written even after a failure, which is when it is most wanted.
func (o *options) play(ctx context.Context, build builder, host *demo.Host, closeHost func() error, run func(*demo.Demo) error) error {
	host.Logger, host.Overrides = o.render.Logger, o.overrides
	if host.Window != nil {
		host.Window = escapingWindow{host.Window}
	}
	d, err := build(ctx, host)
	if err == nil {
		tick := d.Tick
		busy := milliseconds(o.gameMS)
		if busy > 0 {
			d.Tick = func(t *scene.Tick) error {
				demo.Spin(busy)
				return tick(t)
			}
		}
		err = run(d)
		if d.Close != nil {
			d.Close()
		}
	}
	err = errors.Join(err, closeHost())
	if o.trace != "" && d != nil {
		err = errors.Join(err, atomicfile.Write(o.trace, func(w io.Writer) error {
			_, err := o.render.Timeline.WriteTo(w)
			return err
		}))
	}
	if findings := host.Renderer.Findings(); len(findings) > 0 && err == nil {
		return statusError{statusFindings, fmt.Errorf("validation had %d findings, the first of them %s", len(findings), findings[0].ID)}
	}
	return err
}

// escapingWindow escapes a demo's titles, which may hold the name of a file.
type escapingWindow struct{ demo.Window }

func (w escapingWindow) SetTitle(title string) { w.Window.SetTitle(terminal.OneLine(title)) }

func (o *options) announce(r *render.Renderer) {
	if o.render.Validate {
		return // It prints findings only.
	}
	if device := r.Device(); device.Software {
		o.render.Logger.Warn("drawing on the CPU with " + device.Name + ", which is slow")
	} else {
		o.render.Logger.Info("drawing on " + device.Name)
	}
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }
