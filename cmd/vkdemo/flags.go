package main

import (
	"errors"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/cubes"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/viewer"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// cacheFolder is a variable so that tests leave the user's cache alone.
var cacheFolder = os.UserCacheDir

// options are the flags of the commands that draw a scene.
type options struct {
	measure measuring // Only render has its flags.

	render    render.Config
	overrides demo.Overrides
	cubes     cubes.Config
	model     viewer.Config

	frames           int
	gameMS, renderMS float64
	trace            string
	environment      string

	given func(flag string) bool
}

func (o *options) bind(command *cobra.Command) {
	command.Flags().SortFlags = false
	o.given = command.Flags().Changed
	o.bindRenderer(command)
	o.bindLook(command)
	f := command.Flags()
	f.StringVar(&o.model.Animation, "animation", "", "a model's animation to play, by `NAME` or index, or all")
	f.StringVar(&o.model.Camera, "camera", "", "a model's camera to look through, by `NAME` or index")
	f.StringVar(&o.model.Variant, "variant", "", "a variant of a model's materials, by `NAME` or index")
	f.Var(parsed(&o.model.Time, "SECONDS", between(0, 1e9)), "time", "the animation's time in the first frame")
	o.cubes = cubes.Config{Objects: 10_000, Moving: 1}
	f.Var(parsed(&o.cubes.Objects, "N", between(0, scene.MaxObjects)), "objects", "how many, in cubes (default 10000) or city (default about 1000000)")
	f.Var(parsed(&o.cubes.Moving, "FRACTION", between(0.0, 1)), "moving", "the share of the cubes that turn (default 1)")
	f.Var(parsed(&o.gameMS, "MS", between(0.0, 60_000)), "game-ms", "extra busy work in each tick")
	f.Var(parsed(&o.renderMS, "MS", between(0.0, 60_000)), "render-ms", "extra busy work in each frame's render stage")
	f.BoolVar(&o.render.Realtime, "realtime", false, "follow the wall clock and don't wait for streaming, as a window always does")
	f.StringVar(&o.trace, "trace", "", "write a timeline for Perfetto to `FILE`")
	command.ValidArgsFunction = cobra.FixedCompletions(sceneNames, cobra.ShellCompDirectiveDefault)
}

func (o *options) bindRenderer(command *cobra.Command) {
	f, c := command.Flags(), &o.render
	f.Var(parsed(&o.frames, "N", between(1, math.MaxInt32)), "frames", "stop after this many frames (render: default 1)")
	f.Var(parsed(&c.Size, "WxH", parseSize), "size", "of the picture or the window (default 1280x720)")
	f.Var(parsed(&c.Workers, "N", between(1, job.MaxWorkers)), "workers", "goroutines that extract and record, the main one included (default one for each core)")
	f.Var(parsed(&c.FramesInFlight, "N", between(1, 3)), "frames-in-flight", "1 to 3 (default 2)")
	choice(command, "mode", "how objects become draw calls", func(m render.Mode) { c.Mode = m }, "auto", "naive", "direct", "instanced", "indirect", "gpu")
	f.Var(parsed(&c.Quality.LOD, "PIXELS", between[float32](0, 1<<16)), "lod", "the error that levels of detail may have (default 0: full detail)")
	f.Var(parsed(&c.Quality.Smallest, "PIXELS", between[float32](0, 1<<16)), "smallest", "leave out objects that are fewer pixels across (default 0)")
	f.Var(parsed(&c.Quality.Scale, "F|auto", parseScale), "scale", "draw the scene at that share of the size (default 1, or auto in a window on a software device)")
	f.Var(parsed(&c.MSAA, "N", between(1, 8)), "msaa", "samples for each pixel: 1, 2, 4 or 8 (default 4)")
	f.Var(parsed(&c.Anisotropy, "N", between(1, 16)), "anisotropy", "1 to 16 (default 8, or 1 on a software device)")
	choice(command, "present-mode", "for a window", func(m render.PresentMode) { c.PresentMode = m }, "fifo", "mailbox", "immediate", "relaxed")
	f.Var(parsed(&c.MaxFrameRate, "N", between(1.0, 100_000)), "max-fps", "the most frames a second (default no limit)")
	f.StringVar(&c.Device, "device", "", "part of a device's `NAME`, or its index in vkdemo devices")
	f.BoolVar(&c.Validate, "validate", false, "run under the validation layers, and exit with status 3 on a finding")
}

func (o *options) bindLook(command *cobra.Command) {
	f, l := command.Flags(), &o.overrides
	f.Var(optional(&o.model.Eye, "X,Y,Z", parsePlace), "eye", "where the camera is (default: so that it frames the scene)")
	f.Var(optional(&o.model.Target, "X,Y,Z", parsePlace), "target", "what the camera looks at")
	f.Var(parsed(&l.FOV, "DEGREES", parseDegrees), "fov", "the vertical field of view")
	f.Var(optional(&l.Background, "RRGGBB|transparent", parseBackground), "background", "an sRGB colour, or nothing, in place of the sky")
	choice(command, "shading", "how surfaces are coloured", func(s scene.Shading) { l.Shading = s }, "lit", "basecolor", "normals")
	f.Var(optional(&l.Sun, "X,Y,Z", parseDirection), "sun", "the direction towards a white sun")
	f.Var(optional(&l.SunIntensity, "LUX", between[float32](0, 1e9)), "sun-intensity", "the sun's illuminance (default: the scene's, or 3 for a model)")
	f.Var(optional(&l.Ambient, "F", between[float32](0, 1e9)), "ambient", "scales all sky light; 0 is none (default 1)")
	f.Var(parsed(&l.Exposure, "STOPS", between[float32](-64, 64)), "exposure", "multiply all light by 2 to this power (default 0)")
	choice(command, "tonemap", "the tone map", func(t scene.ToneMap) { l.ToneMap = &t }, "neutral", "filmic", "reinhard", "none")
	f.Var(optional(&l.Bloom, "F", between[float32](0, 1)), "bloom", "the share of light that spreads into a glow, from 0 to 1 (default 0)")
	f.Var(optional(&l.AmbientOcclusion, "F", between[float32](0, 1)), "ambient-occlusion", "how much corners dim ambient and sky light, from 0 to 1 (default 0)")
	f.StringVar(&o.environment, "environment", "", "an equirectangular .hdr `FILE` that lights the scene and is its sky")
	f.Var(parsed(&l.Panorama.Rotation, "DEGREES", parseTurn), "environment-rotation", "turns it about +Y (default 0)")
	f.Var(parsed(&l.Panorama.Blur, "F", between[float32](0, 1)), "environment-blur", "blurs it as a sky, from 0 to 1 (default 0)")
	f.Bool("shadows", true, "draw shadows")
}

// finish works out what follows from the flags, and refuses what no device could do.
func (o *options) finish(command *cobra.Command) error {
	shadows, _ := command.Flags().GetBool("shadows")
	o.overrides.NoShadows = !shadows
	o.render.Logger = newLogger(command.ErrOrStderr())
	eye, target := o.model.Eye, o.model.Target
	if eye != nil && target != nil && *eye == *target {
		return usage(errors.New("--eye and --target are the same point"))
	}
	if o.model.Camera != "" && (eye != nil || target != nil || o.overrides.FOV != 0) {
		return usage(errors.New("--camera takes the place of --eye, --target and --fov"))
	}
	o.overrides.Eye, o.overrides.Target = rounded(eye), rounded(target)
	o.render.Transparent = o.overrides.Background != nil && o.overrides.Background.W() == 0
	if busy := milliseconds(o.renderMS); busy > 0 {
		o.render.BeforeSubmit = func() { demo.Spin(busy) }
	}
	if o.trace != "" {
		o.render.Timeline = job.NewTimeline(0)
	}
	if folder, err := cacheFolder(); err == nil {
		o.render.PipelineCache = filepath.Join(folder, "weft", "pipelines")
	}
	if err := o.render.Check(); err != nil || o.environment == "" {
		return usage(err)
	}
	var err error
	o.overrides.Panorama.Texture, err = demo.ReadPanorama(o.environment)
	return err
}

// warnOfIdleFlags names the flags that do nothing for what is being drawn.
func (o *options) warnOfIdleFlags(command *cobra.Command, name string, windowed bool) {
	isModel := o.model.Path != ""
	for _, flag := range []struct {
		name, needs string
		applies     bool
	}{
		{"objects", "the cubes or city scene", name == "cubes" || name == "city"},
		{"moving", "the cubes scene", name == "cubes"},
		{"animation", "a model", isModel},
		{"camera", "a model", isModel},
		{"variant", "a model", isModel},
		{"time", "a model's --animation", isModel && (windowed || o.model.Animation != "")},
		{"environment-rotation", "--environment", windowed || o.environment != ""},
		{"environment-blur", "--environment", windowed || o.environment != ""},
		{"present-mode", "a window", windowed},
	} {
		if command.Flags().Changed(flag.name) && !flag.applies && !o.render.Validate { // --validate prints findings only.
			o.render.Logger.Warn("--" + flag.name + " does nothing without " + flag.needs)
		}
	}
}
