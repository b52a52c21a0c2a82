// Package viewer shows a glTF file.
package viewer

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/overlay"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

const (
	fadeSeconds = 0.3
	mostStops   = 32
	none        = -1 // As an index: the rest pose, or the viewer's own camera.
	all         = -2 // Every animation at once.
)

type viewer struct {
	*scene.Scene
	host *demo.Host

	panorama        *job.Future[*scene.Texture] // One that was dropped, until it is read.
	panoramaFailure string                      // Why it could not be, until the next drop.

	path      string
	model     *scene.Model
	root      scene.Object
	parts     map[scene.Object]*scene.Node // The nodes that have meshes.
	clips     []string
	clip      int
	variants  []string
	variant   int
	paused    bool
	stops     float32 // Of exposure, beyond the command line's.
	lens      lens
	selection selection
	drop      drop
	stats     render.Stats

	caption string // Empty when it must be written anew.
}

// New loads the file, unless Config.Load has. Without a window it draws the model alone.
func New(ctx context.Context, config Config, host *demo.Host) (*demo.Demo, error) {
	v, err := open(ctx, config, host)
	if err != nil {
		return nil, err
	}
	tick := func(t *scene.Tick) error {
		v.tick(ctx, t)
		return nil
	}
	return &demo.Demo{Scene: v.Scene, Tick: tick, Keys: keys, Close: v.drop.cancel}, nil
}

func open(ctx context.Context, config Config, host *demo.Host) (*viewer, error) {
	if err := config.Load(ctx, host.Logger); err != nil {
		return nil, err
	}
	model := config.model
	v := &viewer{Scene: scene.New(), host: host, path: config.Path}
	clip, err := findClip(model.Animations(), config.Animation)
	if err != nil {
		return nil, fmt.Errorf("%s %w", config.Path, err)
	}
	if clip == none && host.Window != nil {
		clip = 0
	}
	variant, err := find("variant", model.Variants(), config.Variant)
	if err != nil {
		return nil, fmt.Errorf("%s %w", config.Path, err)
	}
	v.SetViews(host.Overrides.View(scene.View{}))
	v.show(model, clip, config.Time)
	v.wear(variant)
	v.lens.eye, v.lens.target = config.Eye, config.Target
	if v.lens.index, err = v.findCamera(config.Camera); err != nil {
		return nil, fmt.Errorf("%s %w", config.Path, err)
	}
	return v, nil
}

// show replaces what is shown, and plays a clip if the model has it.
func (v *viewer) show(model *scene.Model, clip int, time float64) {
	if v.model != nil {
		v.Despawn(v.root)
	}
	v.model = model
	v.root = v.Spawn(model)
	v.clips = model.Animations()
	v.parts = map[scene.Object]*scene.Node{}
	v.lens, v.selection = lens{index: none}, selection{gizmo: scene.Gizmo{Mode: v.selection.gizmo.Mode}}
	v.variants, v.variant = model.Variants(), none
	data := model.Data()
	for due := slices.Clone(data.Scenes[data.Scene].Roots); len(due) > 0; {
		node := &data.Nodes[due[0]]
		due = append(due[1:], node.Children...)
		if node.Camera != nil {
			v.lens.cameras = append(v.lens.cameras, node)
		}
		if len(node.Parts) > 0 {
			v.parts[v.Node(v.root, node.Name)] = node
		}
	}
	if clip >= len(v.clips) {
		clip = none
	}
	v.measure(clip)
	v.play(clip, scene.Playback{Time: time})
}

func (v *viewer) play(clip int, playback scene.Playback) {
	switch clip {
	case all:
		v.PlayAll(v.root, playback)
	case none:
		v.Play(v.root, "", playback)
	default:
		v.Play(v.root, v.clips[clip], playback)
	}
	v.clip, v.paused, v.caption = clip, false, ""
}

// wear gives the model a variant of its materials, or with none its usual ones.
func (v *viewer) wear(variant int) {
	name := ""
	v.variant = variant
	if variant != none {
		name = v.variants[variant]
	}
	v.SetVariant(v.root, name)
}

// step goes round the indices of a list, and none.
func step(index, by, count int) int { return (max(index, none)+by+count+2)%(count+1) - 1 }

func (v *viewer) tick(ctx context.Context, t *scene.Tick) {
	v.receive(ctx, t)
	for _, e := range t.Input.Events {
		if e.Kind == scene.KeyPressed {
			v.press(t, e.Key)
		}
	}
	v.aim(&t.Input, !v.edit(t))
	if v.host.Window != nil {
		v.watchUploads()
		if v.caption == "" {
			v.caption = v.describe()
		}
		overlay.Caption(t, v.caption)
	}
}

// watchUploads keeps the caption up to date, since a model with large textures stays unseen until they are on the GPU.
func (v *viewer) watchUploads() {
	before := v.stats.UploadsPending
	v.host.Renderer.ReadStats(&v.stats)
	if v.stats.UploadsPending != before {
		v.caption = ""
	}
}

// describe lists what there is a choice of.
func (v *viewer) describe() string {
	lines, data := []string{filepath.Base(v.path)}, v.model.Data()
	add := func(format string, arguments ...any) { lines = append(lines, fmt.Sprintf(format, arguments...)) }
	if v.stops != 0 {
		add("exposure: %+g", v.stops+v.host.Overrides.Exposure)
	}
	switch {
	case v.clip == all && v.paused:
		add("animation: all %d, paused", len(v.clips))
	case v.clip == all:
		add("animation: all %d", len(v.clips))
	case v.clip != none && v.paused:
		add("animation %d of %d: %.60s, paused", v.clip+1, len(v.clips), v.clips[v.clip])
	case v.clip != none:
		add("animation %d of %d: %.60s", v.clip+1, len(v.clips), v.clips[v.clip])
	case len(v.clips) > 0:
		add("animation: none of %d", len(v.clips))
	}
	if v.variant != none {
		add("variant %d of %d: %.60s", v.variant+1, len(v.variants), v.variants[v.variant])
	} else if len(v.variants) > 0 {
		add("variant: none of %d", len(v.variants))
	}
	if len(data.Scenes) > 1 {
		add("scene %d of %d  %.60s", data.Scene+1, len(data.Scenes), data.Scenes[data.Scene].Name)
	}
	if l := &v.lens; l.index != none {
		add("camera %d of %d: %.60s", l.index+1, len(l.cameras), l.cameras[l.index].Name)
	} else if len(l.cameras) > 0 {
		add("camera: none of %d", len(l.cameras))
	}
	if s := &v.selection; v.Alive(s.gizmo.Object) {
		add("selected: %.60s (%s)", s.name, [...]string{"move", "rotate", "scale"}[s.gizmo.Mode])
	}
	if mebibytes := v.stats.UploadsPending >> 20; mebibytes > 0 {
		add("uploading: %d MiB left", mebibytes)
	}
	if v.drop.status != "" {
		add("%s", v.drop.status)
	}
	if v.panoramaFailure != "" {
		add("%s", v.panoramaFailure)
	}
	return strings.Join(lines, "\n")
}
