package viewer

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

func isPanorama(path string) bool { return strings.EqualFold(filepath.Ext(path), ".hdr") }

// receivePanorama is receive for an environment.
func (v *viewer) receivePanorama(ctx context.Context, t *scene.Tick) {
	for _, e := range t.Input.Events {
		if e.Kind != scene.FileDropped {
			continue
		}
		v.panoramaFailure, v.caption = "", ""
		if isPanorama(e.Text) {
			v.panorama = job.Go(ctx, t.Jobs, func(context.Context) (*scene.Texture, error) { return demo.ReadPanorama(e.Text) })
		}
	}
	if v.panorama == nil {
		return
	}
	texture, done, err := v.panorama.Poll()
	if !done {
		return
	}
	v.panorama = nil
	if err != nil {
		v.panoramaFailure = v.complain(err)
		return
	}
	shown := &v.host.Overrides.Panorama
	if shown.Texture != nil {
		shown.Texture.Release()
	}
	shown.Texture = texture
}
