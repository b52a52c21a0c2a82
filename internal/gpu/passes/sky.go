package passes

import (
	"cmp"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var skyProgram = pipelines.Program{
	Name: "sky", Vertex: "fullscreen.vert", Fragment: "sky.frag", State: vk.PipelineConfig{Depth: vk.DepthTest},
}

var panoramaSkyProgram = pipelines.Program{
	Name: "panorama sky", Vertex: "fullscreen.vert", Fragment: "skypanorama.frag", State: skyProgram.State,
}

// sky follows the opaque objects, so that they hide most of it.
func (p *Passes) sky(v view) {
	if !v.Sky {
		return
	}
	pass := p.drawIn(v, "sky")
	if p.frame.Environment.Panorama.Texture == (asset.Ref{}) {
		pass.FullScreen(&skyProgram)
		return
	}
	picture := p.Store.Texture(p.frame.Environment.Panorama.Texture)
	pass.Sample(p.Graph.Import(cmp.Or(picture, p.Store.White), vk.UseShader), panoramaSampler).PushWords(packFlags(picture != nil))
	p.readShared(pass, v.picture).FullScreen(&panoramaSkyProgram)
}
