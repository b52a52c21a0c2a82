package passes

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// A box's far faces cover it with no depth test, even from inside.
var decalProgram = pipelines.Program{
	Name: "decals", Vertex: "decal.vert", Fragment: "decal.frag", Optional: true,
	State: vk.PipelineConfig{Blend: true, Cull: vk.CullFront},
	Specialize: func(key pipelines.Key, c *vk.PipelineConfig) {
		key.Class |= asset.Blended
		specializeMesh(key, c, false)
		c.Additive = key.Class&asset.Additive != 0
	},
	Simplify: only(asset.Decal),
}

// decals paints the opaque surfaces that lie in some boxes.
func (p *Passes) decals(v *view) {
	if p.lastOf(*v, asset.Decal) > 0 {
		distances := p.distances(v)
		p.drawSurfaces(*v, "decals", &decalProgram, drawlist.Blended).Sample(distances, nearestSampler)
	}
}
