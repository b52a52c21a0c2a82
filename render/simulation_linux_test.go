package render_test

import (
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/render"
)

func TestSimulationsOnADiscreteGPU(t *testing.T) {
	if onShim(t, shim.Options{Discrete: true, TransferQueue: true}) {
		expectEveryViewToBeMeasured(t, render.Config{MSAA: 1})
		expectEachFrameToShowItsOwnTick(t, render.Config{})
		expectUpdatesToLookLikeReplacements(t, render.GPU, false)
	}
}

func TestSimulationsOnAMinimalDevice(t *testing.T) {
	if onShim(t, shim.Options{Minimal: true}) {
		if limit := expectPointSizes(t); limit != 1 {
			t.Errorf("without large points, the limit is %d", limit)
		}
		expectEachFrameToShowItsOwnTick(t, render.Config{})
	}
}
