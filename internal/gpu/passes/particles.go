package passes

import (
	"cmp"
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var particleProgram = pipelines.Program{
	Name: "particles", Vertex: "particle.vert", Fragment: "particle.frag",
	State: vk.PipelineConfig{Depth: vk.DepthTest, Blend: true, Buffers: []vk.VertexBuffer{{
		Stride: drawlist.PuffBytes, PerInstance: true, Attributes: []vk.Attribute{
			{Location: 0, Format: vk.RGBA32F},
			{Location: 1, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(drawlist.Puff{}.Stride))},
			{Location: 2, Format: vk.RGBA32F, Offset: int(unsafe.Offsetof(drawlist.Puff{}.Rotation))},
			{Location: 3, Format: vk.R32Uint, Offset: int(unsafe.Offsetof(drawlist.Puff{}.Seed))},
			{Location: 4, Format: vk.R32Uint, Offset: int(unsafe.Offsetof(drawlist.Puff{}.Count))},
		},
	}}},
}

// particles draws each effect's in one call.
func (p *Passes) particles(v *view) {
	for _, cloud := range p.frame.Effects.Clouds {
		material := p.Store.Assets.Materials.At(int(cloud.Material))
		textures, class := &p.Store.TextureSets[material.Textures.Index], material.Value.Class
		if cloud.Puffs == 0 || cloud.Layers&v.Layers == 0 || v.Override != drawlist.None || textures.Samples(v.target) {
			continue
		}
		distances := p.Graph.Import(p.Store.White, vk.UseShader)
		if material.Value.Extra.Particles().Softness > 0 {
			distances = p.distances(v)
		}
		pass := p.readShared(p.drawIn(*v, "particles"), v.picture).Sample(distances, nearestSampler)
		pass.Material = cmp.Or(textures.Set, p.Store.Blank)
		pass.PushWords(cloud.Material, packFlags(class&asset.MapBits != 0), packFlags(class&asset.Additive != 0))
		pass.Draw(graph.Draw{
			Program: &particleProgram, Buffer: p.buffers.Buffer(drawlist.Effects), Offset: cloud.Offset, Vertices: 6 * cloud.Fullest, Instances: cloud.Puffs,
		})
	}
}
