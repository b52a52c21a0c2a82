package passes

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/vk"
)

var untonedProgram = shapeProgram("untoned", "untoned.frag", vk.PipelineConfig{Depth: vk.DepthTest, Blend: true},
	func(class asset.Class) bool { return class&asset.Untoned != 0 })

// findUntoned draws the surfaces that skip the tone map again, to learn how much of each pixel they have.
func (p *Passes) findUntoned(v *view) {
	if !p.frame.Untoned || !v.Lit {
		return
	}
	mask := *v
	mask.picture = p.scratch("untoned", v.Size, vk.RGBA8)
	drawn := mask.picture
	if v.samples.Exists() {
		mask.samples = p.Graph.Transient(vk.ImageConfig{Name: "untoned samples", Size: v.Size, Format: vk.RGBA8, Samples: p.Samples})
		drawn = mask.samples
	}
	p.Graph.Graphics("untoned").Color(drawn).Clear() // Apart from the depth, which must stay.
	for _, filter := range [...]drawlist.Filter{drawlist.Opaque, drawlist.Blended} {
		p.drawShapes(p.drawIn(mask, "untoned"), *v, untonedProgram, filter)
	}
	v.untoned = mask.picture
}
