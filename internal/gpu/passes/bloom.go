package passes

import (
	"image"
	"math/bits"

	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	bloomDownProgram = pipelines.Program{Name: "bloom down", Vertex: "fullscreen.vert", Fragment: "bloomdown.frag"}
	bloomUpProgram   = pipelines.Program{Name: "bloom up", Vertex: "fullscreen.vert", Fragment: "bloomup.frag"}
	// Light that spreads over an edge is reflected back in.
	bloomSampler = vk.SamplerConfig{Name: "bloom", NoMips: true, WrapU: vk.MirroredRepeat, WrapV: vk.MirroredRepeat}
)

// bloom takes a share of each pixel's light, and spreads it evenly over blurs of doubling widths.
// Every filter is linear and its weights sum to 1, with no threshold. So the picture keeps its energy,
// and a spark's glow is as strong wherever it falls among the texels.
func (p *Passes) bloom(v *view) {
	share := p.frame.Environment.Bloom
	if share == 0 || !v.Lit {
		return
	}
	config := bloomChain(v.picture.Size(), v.picture.Format())
	down, source := p.Graph.Transient(config), v.light
	for level := range config.Levels {
		p.Graph.Graphics("bloom").Color(down.Level(level)).Sample(source, bloomSampler).FullScreen(&bloomDownProgram)
		source = down.Level(level)
	}

	up := p.Graph.Transient(config)
	for level := config.Levels - 2; level >= 0; level-- {
		wider := float32(config.Levels - 1 - level) // How many blurs the source holds.
		p.bloomUp(up.Level(level), down.Level(level), source, wider/(wider+1))
		source = up.Level(level)
	}

	glowing := p.Graph.Transient(vk.ImageConfig{Name: "view with bloom", Size: v.picture.Size(), Format: v.picture.Format()})
	p.bloomUp(glowing, v.picture, source, share)
	v.picture = glowing
}

// bloomUp mixes a share of a blur into a picture that is twice its size.
func (p *Passes) bloomUp(into, sharp, blur graph.Image, share float32) {
	pass := p.Graph.Graphics("bloom").Color(into).Sample(sharp, exactSampler).Sample(blur, bloomSampler)
	pass.PushFloats(share).FullScreen(&bloomUpProgram)
}

// bloomChain starts at half a picture's size, and ends at 8 to 16 texels along its shorter side.
// It is padded so that each level is exactly half of the one before.
func bloomChain(picture image.Point, format vk.Format) vk.ImageConfig {
	levels := max(bits.Len(uint(min(picture.X, picture.Y)))-4, 1)
	coarsest := 1 << levels // Pixels to a texel.
	size := picture.Add(image.Pt(coarsest-1, coarsest-1)).Div(coarsest).Mul(coarsest / 2)
	return vk.ImageConfig{Name: "bloom", Size: size, Format: format, Levels: levels}
}
