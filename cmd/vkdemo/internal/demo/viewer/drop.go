package viewer

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// drop is the last file that was dropped on the window.
type drop struct {
	file    file
	loading *job.Future[*scene.Model] // Nil once it has been taken.
	percent *atomic.Int32             // Each load has its own, since a cancelled one may still write to it.
	shown   int32
	status  string // Its progress, or why it failed.
}

func (d *drop) cancel() {
	if d.loading != nil {
		d.loading.Cancel()
	}
}

// dropped returns the model among the files of one drop, which may bring its buffers and pictures along.
func dropped(events []scene.Event) (path string) {
	isModel := func(path string) bool {
		extension := strings.ToLower(filepath.Ext(path))
		return extension == ".gltf" || extension == ".glb"
	}
	for _, e := range events {
		if e.Kind == scene.FileDropped && !isPanorama(e.Text) && (isModel(e.Text) || !isModel(path)) {
			path = e.Text
		}
	}
	return path
}

// receive starts to load a dropped file, and shows it once it is there. Until then, or if it fails, the old model stays.
func (v *viewer) receive(ctx context.Context, t *scene.Tick) {
	v.receivePanorama(ctx, t)
	d := &v.drop
	if path := dropped(t.Input.Events); path != "" {
		d.cancel()
		f, err := locate(path)
		*d = drop{file: f, shown: -1}
		if err != nil {
			d.status = v.complain(err)
			return
		}
		loader, percent := f.loader(v.host.Logger), new(atomic.Int32)
		loader.Progress = func(fraction float64) { percent.Store(int32(100 * fraction)) }
		d.loading, d.percent = loader.Start(ctx, t.Jobs, f.system, f.name), percent
	}
	if d.loading == nil {
		return
	}
	switch model, done, err := d.loading.Poll(); {
	case err != nil:
		*d = drop{status: v.complain(d.file.rename(err))}
	case done:
		old := v.model
		v.path, *d = d.file.typed, drop{}
		v.show(model, 0, 0)
		old.Release()
		if v.host.Window != nil {
			v.host.Window.SetTitle("weft: " + v.path)
		}
	case d.shown != d.percent.Load():
		d.shown = d.percent.Load()
		d.status, v.caption = fmt.Sprintf("loading %s: %d%%", filepath.Base(d.file.typed), d.shown), ""
	}
}

// complain logs why a dropped file cannot be shown, and returns that as a line for the caption.
func (v *viewer) complain(err error) string {
	line := "cannot load " + err.Error()
	v.host.Logger.Warn(line)
	v.caption = ""
	return line
}
