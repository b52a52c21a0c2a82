package render_test

import (
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/render"
)

func TestALevelLoadsOnADiscreteDevice(t *testing.T) {
	if onShim(t, shim.Options{Discrete: true, TransferQueue: true}) {
		loadLevel(t, render.Config{})
	}
}
