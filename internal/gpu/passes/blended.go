package passes

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var blendedProgram = pipelines.Program{
	Name: "blended", Vertex: "mesh.vert", ClipVertex: "meshclip.vert", Fragment: "mesh.frag", Optional: true,
	State: vk.PipelineConfig{Depth: vk.DepthTest, Blend: true},
	Specialize: func(key pipelines.Key, c *vk.PipelineConfig) {
		specializeSurface(key, c)
		if key.Class&asset.Blended == 0 { // The view's override is opaque.
			c.Depth, c.Blend = vk.DepthWrite, false
		}
	},
}

// blended draws see-through objects, from far to near.
func (p *Passes) blended(v view) {
	if v.Lists[drawlist.Blended].Objects > 0 {
		p.drawSurfaces(v, "blended", &blendedProgram, drawlist.Blended)
	}
}
