package passes

import (
	"image"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var depthProgram = pipelines.Program{
	Name: "depth", Vertex: "standard.vert", ClipVertex: "standardclip.vert", Optional: true,
	State: vk.PipelineConfig{Depth: vk.DepthWrite}, Specialize: specializeSurface,
	Simplify: func(key pipelines.Key) pipelines.Key {
		key.Class &= asset.DoubleSided | asset.Billboard | asset.Upright
		key.Shader, key.Lacks, key.Layout.Flat = nil, 0, false
		return key
	},
}

// canDrawDepth reports whether depthProgram gives a view the depths that its surfaces will have.
func (p *Passes) canDrawDepth(v *drawlist.View) bool {
	return v.Override == drawlist.None && (!v.Clipped || p.Device.Info().ClipDistance)
}

// depth draws the depth of the occluders that the CPU has picked. The opaque pass draws them again in their turn,
// and passes where it meets its own depth, so the picture is the same with or without.
func (p *Passes) depth(v *view) {
	if list := v.Lists[drawlist.Picked]; list.Objects > 0 && p.canDrawDepth(v.View) {
		pass := p.drawIn(*v, "depth").Clear(v.Clear)
		p.drawList(pass, graph.Objects{Program: &depthProgram, View: v.View, List: list}, v.picture)
		v.cleared = true
	}
}

// depthAlone is depth for the occluders that the GPU has picked, in a render pass that the pyramid can read.
// The view's own passes start again from nothing. Lavapipe moves a centroid with what passes the depth test,
// so with other occluders than the other modes have, its pixels would differ.
func (p *Passes) depthAlone(v *view) {
	pass := p.Graph.Graphics("depth").Depth(v.depth).Clear().View(p.sets.lit, v.Uniforms).In(image.Rectangle{Max: v.Size})
	p.drawList(pass, graph.Objects{Program: &depthProgram, View: v.View, List: v.Lists[drawlist.Opaque]}, v.picture)
}
