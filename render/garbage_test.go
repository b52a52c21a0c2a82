package render_test

import (
	"testing"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

func TestFramesMakeNoGarbage(t *testing.T) {
	for _, config := range []render.Config{{Mode: render.Direct}, {Mode: render.GPU, Quality: render.Quality{LOD: 1, Smallest: 1, Scale: 0.5}}, {Realtime: true, TickRate: 1000, Timeline: job.NewTimeline(64)}} {
		var garbage vktest.Garbage
		config.OnFrame = func(*render.Stats) error {
			if garbage.Frame() {
				return scene.ErrQuit
			}
			return nil
		}
		r := newTiny(t, config)
		if config.Realtime && r.Device().MultiDrawIndirect {
			vktest.Check(t, r.SetMode(render.Indirect))
		}
		s, tick := testscene.Busy(t)
		vktest.Check(t, r.Run(t.Context(), s, tick))
		garbage.Check(t)
	}
}
