package passes

import (
	"image"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	toneMapProgram = pipelines.Program{
		Name: "tone map", Vertex: "fullscreen.vert", Fragment: "tonemap.frag",
		State: vk.PipelineConfig{Blend: true}, Specialize: specializeScreen,
	}
	toneMapSomeProgram = pipelines.Program{
		Name: "tone map", Vertex: "fullscreen.vert", Fragment: "tonemapsome.frag", State: toneMapProgram.State, Specialize: specializeScreen,
	}
	untonedProgram = outlineProgram("untoned", "untoned.frag", vk.PipelineConfig{Depth: vk.DepthTest, Blend: true},
		func(class asset.Class) bool { return class&asset.Untoned != 0 })

	exactSampler   = vk.SamplerConfig{Name: "exact", Magnify: vk.Nearest, Minify: vk.Nearest, NoMips: true}
	stretchSampler = vk.SamplerConfig{Name: "stretch", NoMips: true, WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge}
)

// specializeScreen sets the constant of shaders/screen.glsl.
func specializeScreen(key pipelines.Key, c *vk.PipelineConfig) {
	c.Constants = []uint32{2: bits(!key.Signature.Colors[0].IsSRGB())}
}

// findUntoned draws the surfaces that skip the tone map again, to learn how much of each pixel they have.
func (p *Passes) findUntoned(v *view) {
	if !p.frame.Untoned || !v.Lit {
		return
	}
	mask := *v
	mask.picture = p.scratch("untoned", v.Size, vk.RGBA8)
	drawn := mask.picture
	if v.samples.Exists() {
		mask.samples = p.Graph.Transient(vk.ImageConfig{Name: "untoned samples", Size: v.Size, Format: vk.RGBA8, Samples: p.Samples})
		drawn = mask.samples
	}
	p.Graph.Graphics("untoned").Color(drawn).Clear() // Apart from the depth, which must stay.
	for _, filter := range [...]drawlist.Filter{drawlist.Opaque, drawlist.Blended} {
		p.drawShapes(p.drawIn(mask, "untoned"), *v, untonedProgram, filter)
	}
	v.untoned = mask.picture
}

func (p *Passes) behindViews() [4]float32 {
	if p.Transparent {
		return [4]float32{}
	}
	return black
}

// toneMap clears the screen, and puts each view's picture on it.
func (p *Passes) toneMap(screen graph.Image) {
	pass := p.Graph.Graphics("tone map").Color(screen).Clear(p.behindViews())
	for i := range p.screens {
		if i > 0 {
			pass = p.Graph.Graphics("tone map").Color(screen)
		}
		v := &p.screens[i]
		p.toneMapView(pass, v, v.Rect)
		p.drawOutlines(v, screen)
	}
}

func (p *Passes) toneMapView(pass *graph.Pass, v *view, area image.Rectangle) {
	sampler, program := exactSampler, &toneMapProgram
	if v.Size != area.Size() {
		sampler = stretchSampler
	}
	pass.View(p.sets.lit, v.Uniforms).In(area).Sample(v.picture, sampler)
	if v.untoned.Exists() {
		program = &toneMapSomeProgram
		pass.Sample(v.untoned, sampler)
	}
	pass.PushFloats(float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy())).FullScreen(program)
}
