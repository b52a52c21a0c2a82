package render_test

import (
	"image"
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
)

func TestOtherDevicesDrawTheSameCanvas(t *testing.T) {
	for name, options := range map[string]shim.Options{"discrete": {Discrete: true, TransferQueue: true}, "minimal": {Minimal: true}} {
		t.Run(name, func(t *testing.T) {
			if onShim(t, options) {
				s := testscene.Flat()
				rendertest.Golden(t, "canvas", newTiny(t, render.Config{Size: image.Pt(160, 128)}).Step(s, hud(t, s), 3))
			}
		})
	}
}
