package passes

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var opaqueProgram = pipelines.Program{
	Name: "opaque", Vertex: "standard.vert", ClipVertex: "standardclip.vert", Fragment: "standard.frag", DisplacedFragment: "mesh.frag",
	FinishFragment: "finish.frag", Optional: true, State: vk.PipelineConfig{Depth: vk.DepthWrite}, Specialize: specializeSurface,
}

// opaque clears a view, and draws the objects that hide what is behind them, cut-outs included.
func (p *Passes) opaque(v view) {
	pass := p.drawSurfaces(v, "opaque", &opaqueProgram, drawlist.Opaque)
	if !v.cleared {
		pass.Clear(v.Clear)
	}
}
