package passes

import (
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	toneMapProgram = pipelines.Program{
		Name: "tone map", Vertex: "fullscreen.vert", Fragment: "tonemap.frag",
		State: vk.PipelineConfig{Blend: true}, Specialize: specializeScreen,
	}
	exactSampler   = vk.SamplerConfig{Name: "exact", Magnify: vk.Nearest, Minify: vk.Nearest, NoMips: true}
	stretchSampler = vk.SamplerConfig{Name: "stretch", NoMips: true, WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge}
)

// specializeScreen sets the constant of shaders/screen.glsl.
func specializeScreen(key pipelines.Key, c *vk.PipelineConfig) {
	c.Constants = []uint32{2: bits(!key.Signature.Colors[0].IsSRGB())}
}

// toneMap clears the screen, and puts each view's picture on it.
func (p *Passes) toneMap(screen graph.Image) {
	background := black
	if p.Transparent {
		background = [4]float32{}
	}
	pass := p.Graph.Graphics("tone map").Color(screen).Clear(background)
	for i, picture := range p.pictures {
		if i > 0 {
			pass = p.Graph.Graphics("tone map").Color(screen)
		}
		v := &p.frame.Screens[i]
		sampler := exactSampler
		if v.Size != v.Rect.Size() {
			sampler = stretchSampler
		}
		pass.View(p.sets.lit, v.Uniforms).In(v.Rect).Sample(picture, sampler)
		pass.PushFloats(float32(v.Rect.Dx()), float32(v.Rect.Dy())).FullScreen(&toneMapProgram)
	}
}
