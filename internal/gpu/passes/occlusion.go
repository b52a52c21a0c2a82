package passes

import (
	"image"

	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	occlusionProgram     = pipelines.Program{Name: "ambient occlusion", Vertex: "fullscreen.vert", Fragment: "occlusion.frag"}
	occlusionBlurProgram = pipelines.Program{Name: "ambient occlusion", Vertex: "fullscreen.vert", Fragment: "occlusionblur.frag"}
)

// ambientOcclusion comes before a view is shaded, so that it dims only the light that it should. That costs drawing
// the opaque objects twice. The views take turns with one image, since the frame's set has it.
func (p *Passes) ambientOcclusion(v *view) {
	if !v.Occluded {
		return
	}
	config := vk.ImageConfig{Name: "ambient occlusion", Format: vk.RGBA8, Use: vk.UseTarget | vk.UseShader}
	for other := range p.frame.Views {
		if other.Occluded {
			config.Size = image.Pt(max(config.Size.X, other.Size.X), max(config.Size.Y, other.Size.Y))
		}
	}
	v.occlusion, _ = p.Graph.Keep(&p.occlusion, config)
	p.drawDistances(v)
	noisy, radius := p.scratch("noisy occlusion", v.Size, vk.RGBA8), p.frame.Environment.OcclusionRadius

	pass := p.Graph.Graphics("ambient occlusion").Color(noisy).View(p.sets.casting, v.Uniforms)
	pass.Sample(v.distances, nearestSampler).PushFloats(radius).FullScreen(&occlusionProgram)
	pass = p.Graph.Graphics("ambient occlusion").Color(v.occlusion).In(image.Rectangle{Max: v.Size}).View(p.sets.casting, v.Uniforms)
	pass.Sample(v.distances, nearestSampler).Sample(noisy, nearestSampler).PushFloats(radius).FullScreen(&occlusionBlurProgram)
}
