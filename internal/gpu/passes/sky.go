package passes

import (
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var skyProgram = pipelines.Program{
	Name: "sky", Vertex: "fullscreen.vert", Fragment: "sky.frag", State: vk.PipelineConfig{Depth: vk.DepthTest},
}

// sky follows the opaque objects, so that they hide most of it.
func (p *Passes) sky(v view) {
	if v.Sky {
		p.drawIn(v, "sky").FullScreen(&skyProgram)
	}
}
