package render_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

var errOnPurpose = errors.New("on purpose")

// withPatience ends a wait for something that should take moments.
func withPatience(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

// tiny makes a config as cheap to draw as can be.
func tiny(config render.Config) render.Config {
	if config.Size == (image.Point{}) {
		config.Size = image.Pt(16, 16)
	}
	if config.Workers == 0 {
		config.Workers = 3
	}
	config.MSAA, config.ShadowSize = 1, 32
	return config
}

func newTiny(t *testing.T, config render.Config) *rendertest.Renderer {
	t.Helper()
	return rendertest.New(t, tiny(config))
}

// inBothPacings runs a test in step and in real time.
func inBothPacings(t *testing.T, test func(*testing.T, render.Config)) {
	for name, config := range map[string]render.Config{"stepped": {}, "realtime": {Realtime: true, TickRate: 500}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, config)
		})
	}
}

func expectMiddle(t *testing.T, picture *image.RGBA, want color.RGBA) {
	t.Helper()
	if got := testscene.Middle(picture); got != want {
		t.Errorf("the middle of the picture is %v, not %v", got, want)
	}
}

// expectStillDraws shows that a failure has left the renderer and a Filled scene usable.
func expectStillDraws(t *testing.T, r *rendertest.Renderer, s *scene.Scene, want color.RGBA) {
	t.Helper()
	expectMiddle(t, r.Step(s, nil, 2), want)
}

func lastStats(r *rendertest.Renderer) (stats render.Stats) {
	r.ReadStats(&stats)
	return stats
}
