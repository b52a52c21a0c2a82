package render_test

import (
	"bytes"
	"errors"
	"image"
	"testing"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func TestATicksSettingsDrawAsARendererMadeWithThem(t *testing.T) {
	t.Parallel()
	size := image.Pt(64, 48)
	configs := []render.Config{
		{MSAA: 1, ShadowSize: 64}, {MSAA: 4, ShadowSize: 64}, {MSAA: 4, ShadowSize: 256},
		{MSAA: 1, ShadowSize: 32, Quality: render.Quality{Scale: 0.5}},
	}
	r := rendertest.New(t, render.Config{Size: size})
	s, _ := testscene.Busy(t)
	var before *image.RGBA
	for _, config := range configs {
		last := lastStats(r).Tick + 3
		got := r.Step(s, func(tick *scene.Tick) error {
			if tick.Number < last {
				return nil
			}
			return errors.Join(r.SetMSAA(config.MSAA), r.SetShadowSize(config.ShadowSize), r.SetQuality(config.Quality), scene.ErrQuit)
		}, 10)
		config.Size = size
		same, _ := testscene.Busy(t)
		if want := rendertest.New(t, config).Step(same, nil, 1); !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("MSAA %d with shadows of %d differs", config.MSAA, config.ShadowSize)
		}
		if before != nil && bytes.Equal(got.Pix, before.Pix) {
			t.Errorf("MSAA %d with shadows of %d changes nothing", config.MSAA, config.ShadowSize)
		}
		before = got
	}
	vktest.OneLine(t, r.SetMSAA(3), "MSAA", "3")
	vktest.OneLine(t, r.SetMaxFrameRate(0.5), "frames a second", "0.5")
	vktest.OneLine(t, r.SetShadowSize(-1), "shadow size", "-1")
	vktest.OneLine(t, r.SetPresentMode(9), "present mode", "9")
}

func TestNothingVanishesWhileMSAAChanges(t *testing.T) {
	t.Parallel()
	var r *rendertest.Renderer
	var first, last render.Stats
	settled := 0
	r = newTiny(t, render.Config{Realtime: true, TickRate: 500, OnFrame: func(stats *render.Stats) error {
		last = *stats
		if stats.PipelinesPending {
			t.Errorf("frame %d leaves something out", stats.Number)
		}
		if stats.Number == 0 {
			first = *stats
			return r.SetMSAA(4)
		}
		if stats.Loaded() {
			settled++
		}
		if settled == 5 {
			return scene.ErrQuit
		}
		return nil
	}})
	s, _ := testscene.Busy(t)
	vktest.Check(t, r.Run(withPatience(t), s, nil))
	if last.Pipelines <= first.Pipelines {
		t.Errorf("%d pipelines became %d", first.Pipelines, last.Pipelines)
	}
}
