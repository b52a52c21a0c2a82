package passes

import (
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

const lineVertexSize = int(unsafe.Sizeof(asset.LineVertex{}))

var (
	lineBuffers = []vk.VertexBuffer{{Stride: lineVertexSize, Attributes: []vk.Attribute{
		{Location: 0, Format: vk.RGB32F},
		{Location: 1, Format: vk.RGBA8, Offset: int(unsafe.Offsetof(asset.LineVertex{}.Color))},
	}}}
	lineProgram = pipelines.Program{
		Name: "lines", Vertex: "line.vert", Fragment: "line.frag", Optional: true,
		State: vk.PipelineConfig{Topology: vk.Lines, Blend: true, Buffers: lineBuffers, Depth: vk.DepthTest},
	}
	xRayProgram = pipelines.Program{
		Name: "X-ray lines", Vertex: "line.vert", Fragment: "line.frag", Optional: true,
		State: vk.PipelineConfig{Topology: vk.Lines, Blend: true, Buffers: lineBuffers},
	}
)

// lines draws the debug lines that objects hide, and then those that show through them.
func (p *Passes) lines(v view) {
	hidden, xRay := p.frame.LineVertices, p.frame.XRayVertices
	if hidden+xRay == 0 {
		return
	}
	vertices := p.buffers.Buffer(drawlist.DebugDraw)
	p.drawIn(v, "lines").
		Draw(graph.Draw{Program: &lineProgram, Buffer: vertices, Vertices: hidden, Instances: 1}).
		Draw(graph.Draw{Program: &xRayProgram, Buffer: vertices, Vertices: xRay, Instances: 1, FirstVertex: hidden})
}
