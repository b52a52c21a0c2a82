// Package viewer shows a glTF file.
package viewer

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/demo"
	"github.com/weft/weft/scene"
)

// Config says what to show.
type Config struct {
	Path      string
	Animation string  // A name or an index; empty for the rest pose.
	Time      float64 // Of the animation, at the first tick.
}

// Locate returns the whole file system that holds a path, so that a model may name files in a sibling folder.
func Locate(path string) (fs.FS, string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, "", err
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	return os.DirFS(root), filepath.ToSlash(absolute[len(root):]), nil
}

// New loads the file.
func New(ctx context.Context, config Config, host *demo.Host) (*demo.Demo, error) {
	fsys, name, err := Locate(config.Path)
	if err != nil {
		return nil, err
	}
	model, err := gltf.Loader{Logger: host.Logger}.Load(ctx, fsys, name)
	if err != nil {
		return nil, err
	}
	s := scene.New()
	root := s.Spawn(model)
	if config.Animation != "" {
		names := model.Animations()
		index := slices.Index(names, config.Animation)
		if number, err := strconv.Atoi(config.Animation); index < 0 && err == nil {
			index = number
		}
		if index < 0 || index >= len(names) {
			return nil, fmt.Errorf("the model has no animation %q; it has %q", config.Animation, names)
		}
		s.Play(root, names[index], scene.Playback{Time: config.Time})
	}
	box, _ := s.Bounds(root)
	tick := func(t *scene.Tick) error {
		if t.Number == 0 {
			view := host.Look.View(scene.View{Camera: scene.Camera{FOV: host.Look.FOV}.Framing(box, t.Input.Size)})
			t.SetViews(view)
			reach := view.Camera.Eye.Sub(box.Center()).Len() + box.Size().Len()
			t.SetEnvironment(host.Look.Environment(scene.Environment{Sun: scene.Sun{ShadowDistance: cmp.Or(reach, 1)}}))
		}
		t.SetCamera(t.Camera().Orbited(&t.Input))
		return nil
	}
	return &demo.Demo{Scene: s, Tick: tick}, nil
}
