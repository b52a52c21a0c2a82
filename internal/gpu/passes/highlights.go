package passes

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	glowProgram       = highlightProgram("glow", "glow.frag", vk.PipelineConfig{Depth: vk.DepthTest, Blend: true, Additive: true})
	silhouetteProgram = highlightProgram("silhouettes", "silhouette.frag", vk.PipelineConfig{Depth: vk.DepthWrite})
	widenProgram      = pipelines.Program{Name: "widen", Vertex: "fullscreen.vert", Fragment: "widen.frag"}
	ringProgram       = pipelines.Program{
		Name: "outlines", Vertex: "fullscreen.vert", Fragment: "ring.frag", State: vk.PipelineConfig{Blend: true}, Specialize: specializeScreen,
	}
)

// highlightProgram returns one that a frame waits for, since a flash may be over before its pipeline is built.
func highlightProgram(name, fragment string, state vk.PipelineConfig) *pipelines.Program {
	program := shapeProgram(name, fragment, state, anyClass)
	program.Optional = false
	return program
}

func (p *Passes) effectsBuffer() graph.Buffer {
	return p.Graph.ImportBuffer(p.buffers.Buffer(drawlist.Effects), buffers.Reading)
}

func (p *Passes) drawHighlighted(pass *graph.Pass, v view, program *pipelines.Program) {
	p.drawShapes(pass, v, program, drawlist.Highlighted).ReadBuffer(p.effectsBuffer()).PushWords(uint32(p.frame.Effects.Highlights))
}

// glow draws the objects that have one again, and adds it where they are in sight.
func (p *Passes) glow(v view) {
	if p.frame.Effects.Glows && v.Lit && v.Lists[drawlist.Highlighted].Objects > 0 {
		p.drawHighlighted(p.drawIn(v, "glow"), v, glowProgram)
	}
}

// findOutlines draws the outlined objects alone, at the screen's own size, and widens them along the rows.
func (p *Passes) findOutlines(v *view) {
	widest, size := p.frame.Effects.WidestOutline, v.Rect.Size()
	if widest == 0 || v.Lists[drawlist.Highlighted].Objects == 0 {
		return
	}
	silhouettes, depth := p.scratch("silhouettes", size, vk.RGBA16F), p.scratch("silhouettes' depth", size, p.Device.Info().DepthFormat)
	p.drawHighlighted(p.Graph.Graphics("outlines").Color(silhouettes).Depth(depth).Clear(), *v, silhouetteProgram)
	v.outlines = p.scratch("outlines", size, vk.RGBA16F)
	p.Graph.Graphics("outlines").Color(v.outlines).Sample(silhouettes, nearestSampler).PushWords(uint32(widest)).FullScreen(&widenProgram)
}

// drawOutlines widens them down the columns, onto the screen.
func (p *Passes) drawOutlines(v *view, screen graph.Image) {
	if v.outlines.Exists() {
		pass := p.Graph.Graphics("outlines").Color(screen).In(v.Rect).Sample(v.outlines, nearestSampler)
		pass.PushWords(uint32(v.Rect.Min.X), uint32(v.Rect.Min.Y), uint32(p.frame.Effects.WidestOutline)).FullScreen(&ringProgram)
	}
}
