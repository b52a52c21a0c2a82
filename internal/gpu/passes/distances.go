package passes

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	distanceProgram         = shapeProgram("distances", "distance.frag", vk.PipelineConfig{Depth: vk.DepthWrite}, anyClass)
	linearizeProgram        = pipelines.Program{Name: "distances", Vertex: "fullscreen.vert", Fragment: "linearize.frag"}
	linearizeSamplesProgram = pipelines.Program{Name: "distances", Vertex: "fullscreen.vert", Fragment: "linearizesamples.frag"}

	nearestSampler = vk.SamplerConfig{Name: "nearest", Magnify: vk.Nearest, Minify: vk.Nearest, Mip: vk.Nearest, NoMips: true, WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge}
)

// noSurface is the distance of a pixel that shows none.
const noSurface = 1e30

// distances returns how far each pixel's opaque surface is along a view's axis, in metres. The first pass that asks,
// which must follow the opaque one, has them worked out from the depth buffer.
func (p *Passes) distances(v *view) graph.Image {
	switch {
	case v.distances.Exists():
	case !p.canReadSamples():
		p.drawDistances(v)
	default:
		program := &linearizeProgram
		if v.samples.Exists() {
			program = &linearizeSamplesProgram
		}
		v.distances = p.scratch("distances", v.Size, vk.R32F)
		p.Graph.Graphics("distances").Color(v.distances).View(p.sets.casting, v.Uniforms).Sample(v.depth, nearestSampler).FullScreen(program)
	}
	return v.distances
}

// drawDistances gets them by drawing the objects, and so needs no pass before it.
func (p *Passes) drawDistances(v *view) {
	v.distances = p.scratch("distances", v.Size, vk.R32F)
	depth := p.scratch("distances' depth", v.Size, p.Device.Info().DepthFormat)
	p.drawShapes(p.Graph.Graphics("distances").Color(v.distances).Depth(depth).Clear([4]float32{noSurface}), *v, distanceProgram, drawlist.Opaque)
}
