package passes

import (
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	overlayProgram = pipelines.Program{
		Name: "overlay", Vertex: "overlay.vert", Fragment: "overlay.frag", Optional: true, Specialize: specializeScreen,
		State: vk.PipelineConfig{Blend: true, Buffers: []vk.VertexBuffer{{
			Stride: int(unsafe.Sizeof(asset.Quad{})), PerInstance: true, Attributes: []vk.Attribute{
				{Location: 0, Format: vk.RGBA32F},
				{Location: 1, Format: vk.RGBA8, Offset: int(unsafe.Offsetof(asset.Quad{}.Color))},
				{Location: 2, Format: vk.R32Uint, Offset: int(unsafe.Offsetof(asset.Quad{}.Glyph))},
			},
		}}},
	}
	fontSampler = vk.SamplerConfig{Name: "font"}
)

// overlay draws text and rectangles over the views, once the font has arrived.
func (p *Passes) overlay(screen graph.Image) {
	font := p.Store.Texture(p.frame.Font)
	if p.frame.Quads == 0 || font == nil {
		return
	}
	pass := p.Graph.Graphics("overlay").Color(screen).View(p.sets.lit, drawlist.ScreenUniforms)
	pass.Sample(p.Graph.Import(font, vk.UseShader), fontSampler).Draw(graph.Draw{
		Program: &overlayProgram, Vertices: 6, Instances: p.frame.Quads,
		Buffer: p.buffers.Buffer(drawlist.DebugDraw), Offset: (p.frame.LineVertices + p.frame.XRayVertices) * lineVertexSize,
	})
}
