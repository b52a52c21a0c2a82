package passes

import (
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// A frame waits for it, since no picture could stand in.
var screenPassProgram = pipelines.Program{
	Name: "screen pass", Vertex: "screenpass.vert",
	Specialize: func(key pipelines.Key, c *vk.PipelineConfig) { c.Fragment = key.Shader.Fragment },
}

// screenPasses runs the user's full-screen shaders.
func (p *Passes) screenPasses(v *view) {
	if !v.Lit {
		return
	}
	for _, user := range p.frame.Effects.ScreenPasses {
		textures := &p.Store.TextureSets[p.Store.Assets.Materials.At(int(user.Material)).Textures.Index]
		source, distances := v.picture, p.distances(v)
		v.picture = p.scratch("view after a screen pass", v.Size, source.Format())
		pass := p.Graph.Graphics("screen pass").Color(v.picture).View(p.sets.casting, v.Uniforms)
		p.readShared(pass, v.picture).Sample(source, stretchSampler).Sample(distances, nearestSampler).ReadBuffer(p.effectsBuffer())
		pass.Material, pass.Shader = textures.Set, textures.Shader
		pass.PushWords(user.Parameters).FullScreen(&screenPassProgram)
	}
}
