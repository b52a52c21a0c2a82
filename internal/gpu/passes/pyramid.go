package passes

import (
	"image"
	"math/bits"

	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	pyramidProgram        = pipelines.Program{Name: "depth pyramid", Compute: "pyramid.comp"}
	pyramidSamplesProgram = pipelines.Program{Name: "depth pyramid from samples", Compute: "pyramidsamples.comp"}
	pyramidSampler        = vk.SamplerConfig{Name: "depth pyramid", Magnify: vk.Nearest, Minify: vk.Nearest, Mip: vk.Nearest}
)

// pyramid halves a view's depth over and over, keeping the farthest, until at most four texels span it.
// Its sides are powers of two, so that a pixel's texel on any level is a shift away.
func (p *Passes) pyramid(v *view) {
	const workgroup = 8
	halfBits := func(pixels int) int { return max(bits.Len(uint(pixels-1))-1, 0) }
	across, down := halfBits(v.Size.X), halfBits(v.Size.Y)
	v.pyramidLevels = max(max(across, down)-1, 1)
	v.pyramid = p.Graph.Transient(vk.ImageConfig{Name: "depth pyramid", Size: image.Pt(1<<across, 1<<down), Format: vk.R32F, Levels: v.pyramidLevels})
	below, program := v.depth, &pyramidProgram
	if p.Samples > 1 {
		program = &pyramidSamplesProgram
	}
	for i := range v.pyramidLevels {
		level := v.pyramid.Level(i)
		groups := level.Size().Add(image.Pt(workgroup-1, workgroup-1)).Div(workgroup)
		pass := p.Graph.Compute("depth pyramid").Sample(below, exactSampler).StoreImage(level)
		pass.PushWords(uint32(p.Samples)).Dispatch(program, groups.X, groups.Y, 1)
		below, program = level, &pyramidProgram
	}
}
