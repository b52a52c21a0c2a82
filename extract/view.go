package extract

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
)

// view is what a camera or a light sees, with the lists that the view in its place had a frame ago.
type view struct {
	index int
	lists []list // By page.
	bins  bins
	plan
}

// plan is the part of a view that each frame makes anew.
type plan struct {
	drawlist.Pass
	volume   geom.Volume
	layers   uint16
	uniforms drawlist.Uniforms

	// For cameras.
	camera    geom.Camera
	sky       bool
	shadows   [drawlist.Cascades + drawlist.SpotShadows]*view
	shaded    bool // It shows shadows.
	blendsAll bool // Its override is a blended material.
	opaque    int  // How many of the batches are.
}

func (v *view) forget(slot int) {
	for i := range v.lists {
		v.lists[i].current[slot] = false
	}
}
