package passes

import (
	"cmp"
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

const (
	quadSize     = int(unsafe.Sizeof(asset.Quad{}))
	spriteSize   = int(unsafe.Sizeof(asset.Sprite{}))
	quadVertices = 6
)

var (
	overlayProgram = pipelines.Program{
		Name: "overlay", Vertex: "overlay.vert", Fragment: "overlay.frag", Optional: true, Specialize: specializeScreen,
		State: vk.PipelineConfig{Blend: true, Buffers: []vk.VertexBuffer{{
			Stride: quadSize, PerInstance: true, Attributes: []vk.Attribute{
				{Location: 0, Format: vk.RGBA32F},
				{Location: 1, Format: vk.RGBA8, Offset: int(unsafe.Offsetof(asset.Quad{}.Color))},
				{Location: 2, Format: vk.R32Uint, Offset: int(unsafe.Offsetof(asset.Quad{}.Glyph))},
			},
		}}},
	}
	// A frame waits for it: a menu or a loading screen is all that such a frame may have.
	canvasProgram = pipelines.Program{
		Name: "canvas", Vertex: "canvas.vert", Fragment: "canvas.frag", Specialize: specializeScreen,
		State: vk.PipelineConfig{Blend: true, Buffers: []vk.VertexBuffer{{
			Stride: spriteSize, PerInstance: true, Attributes: []vk.Attribute{
				{Location: 0, Format: vk.RGBA32F},
				{Location: 1, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(asset.Sprite{}.Size))},
				{Location: 2, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(asset.Sprite{}.Bounds))},
				{Location: 3, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(asset.Sprite{}.Clip))},
				{Location: 4, Format: vk.RG32F, Offset: int(unsafe.Offsetof(asset.Sprite{}.Clip) + unsafe.Offsetof(asset.Pane{}.Size))},
				{Location: 5, Format: vk.R32Uint, Offset: int(unsafe.Offsetof(asset.Sprite{}.Kind))},
				{Location: 6, Format: vk.R32Uint, Offset: int(unsafe.Offsetof(asset.Sprite{}.Bitmap))},
				{Location: 7, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(asset.Sprite{}.Region))},
				{Location: 8, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(asset.Sprite{}.Border))},
				{Location: 9, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(asset.Sprite{}.Rim))},
				{Location: 10, Format: vk.RGBA16, Offset: int(unsafe.Offsetof(asset.Sprite{}.Color))},
			},
		}}},
	}
	fontSampler = vk.SamplerConfig{Name: "font"}
)

// overlay draws text, rectangles and images over the views. What needs a texture shows once that has arrived.
func (p *Passes) overlay(screen graph.Image) {
	if len(p.frame.Sheets) == 0 {
		return
	}
	pass := p.Graph.Graphics("overlay").Color(screen).View(p.sets.lit, drawlist.ScreenUniforms)
	pass.Sample(p.Graph.Import(p.Store.White, vk.UseShader), fontSampler)
	pass.ReadBuffer(p.Graph.ImportBuffer(p.buffers.Buffer(drawlist.Glyphs), buffers.Reading))
	for _, target := range p.shared {
		pass.Read(target)
	}
	quads := (p.frame.LineVertices + p.frame.XRayVertices) * lineVertexSize
	sprites := quads + p.frame.Quads*quadSize
	for _, sheet := range p.frame.Sheets {
		picture := p.Store.Texture(sheet.Texture)
		draw := graph.Draw{
			Buffer: p.buffers.Buffer(drawlist.DebugDraw), Vertices: quadVertices, Instances: sheet.Count, Picture: cmp.Or(picture, p.Store.White),
		}
		switch {
		case sheet.OfSprites:
			draw.Program, draw.Offset = &canvasProgram, sprites+sheet.First*spriteSize
			if picture == nil {
				draw.FirstVertex = quadVertices // See shaders/canvas.vert.
			}
			pass.Draw(draw)
		case picture != nil:
			draw.Program, draw.Offset = &overlayProgram, quads+sheet.First*quadSize
			pass.Draw(draw)
		}
	}
}
