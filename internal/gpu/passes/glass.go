package passes

import (
	"math/bits"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var backdropProgram = pipelines.Program{Name: "backdrop", Vertex: "fullscreen.vert", Fragment: "backdrop.frag"}

var glassProgram = pipelines.Program{
	Name: "glass", Vertex: "standard.vert", ClipVertex: "standardclip.vert", Fragment: "glass.frag", Optional: true,
	State: vk.PipelineConfig{Depth: vk.DepthWrite},
	Specialize: func(key pipelines.Key, c *vk.PipelineConfig) {
		specializeSurface(key, c)
		if key.Class&asset.Blended != 0 {
			c.Depth, c.Blend = vk.DepthTest, true
		}
	},
	Simplify: only(asset.Glass),
}

// only has a program leave out the surfaces that are not of a class.
func only(class asset.Class) func(pipelines.Key) pipelines.Key {
	return func(key pipelines.Key) pipelines.Key {
		if key.Class&class == 0 {
			return pipelines.Key{}
		}
		return key
	}
}

// glass copies what a view has so far, with blurs of doubling widths, and draws the surfaces that it shows through.
func (p *Passes) glass(v view) {
	levels := bits.Len(uint(max(v.Size.X, v.Size.Y)))
	backdrop, source := p.Graph.Transient(vk.ImageConfig{Name: "backdrop", Size: v.picture.Size(), Format: v.picture.Format(), Levels: levels}), v.picture
	for level := range levels {
		p.Graph.Graphics("backdrop").Color(backdrop.Level(level)).Sample(source, stretchSampler).PushWords(uint32(level)).FullScreen(&backdropProgram)
		source = backdrop.Level(level)
	}
	p.drawSurfaces(v, "glass", &glassProgram, drawlist.Blended).Sample(backdrop, blursSampler)
}
