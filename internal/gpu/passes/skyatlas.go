package passes

import (
	"image"

	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	prefilterProgram = pipelines.Program{Name: "sky atlas", Vertex: "fullscreen.vert", Fragment: "prefilter.frag"}

	// Seven maps, one above the other. shaders/weft/v1/sky.glsl has their height.
	skyAtlas   = vk.ImageConfig{Name: "sky atlas", Size: image.Pt(96, 7*48), Format: vk.RGBA16F, Use: vk.UseTarget | vk.UseShader}
	skySampler = vk.SamplerConfig{Name: "sky", NoMips: true, WrapV: vk.ClampToEdge}
)

// prefilterSky blurs the sky's weights for rough surfaces, in the first frame that the sky lights.
func (p *Passes) prefilterSky() {
	if !p.frame.UsesSky {
		return
	}
	if atlas, blank := p.Graph.Keep(&p.skyAtlas, skyAtlas); blank {
		p.Graph.Graphics("sky atlas").Color(atlas).FullScreen(&prefilterProgram)
		p.share(atlas)
	}
}
