package extract

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
)

// view is what a camera or a light sees, with the lists that the view in its place had a frame ago.
type view struct {
	index  int
	lists  []list // By page.
	bins   bins
	joined [drawlist.Filters]drawlist.List
	plan
}

type viewKind uint8

const (
	shadowView viewKind = iota
	targetView
	screenView
)

// plan is the part of a view that each frame makes anew.
type plan struct {
	drawlist.View
	kind     viewKind
	layer    int // Of the shadow maps, for one that is not empty.
	volume   geom.Volume
	layers   uint16
	uniforms drawlist.Uniforms

	// For cameras.
	camera    geom.Camera
	shadows   [drawlist.Cascades + drawlist.SpotShadows]*view
	shaded    bool // It shows shadows.
	blendsAll bool // Its override is a blended material.
}

func (v *view) forget(slot int) {
	for i := range v.lists {
		v.lists[i].current[slot] = false
	}
}
