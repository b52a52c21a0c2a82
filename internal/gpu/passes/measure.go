package passes

import (
	"image"
	"math"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// FirstOnScreen is a Measurement's View, for the first that has no target.
const FirstOnScreen = -1

// Measurement asks for one view's pixels to be read back. The pass that does so fills in the rest.
type Measurement struct {
	View int // Its place among the scene's.

	Drawn bool
	Err   error // Why there is no Buffer.
	Size  image.Point
	// Buffer has three planes of four bytes a pixel: sRGB colours, distances, and one more than objects' IDs.
	// Whoever asks destroys it, and may pass on one that no frame is using.
	Buffer *vk.Buffer
}

var measureProgram = func() *pipelines.Program {
	hidesSomething := func(class asset.Class) bool { return class&asset.Additive == 0 }
	program := shapeProgram("measure", "measure.frag", vk.PipelineConfig{Depth: vk.DepthWrite}, hidesSomething)
	program.Optional = false
	program.Specialize = func(key pipelines.Key, c *vk.PipelineConfig) {
		specializeShape(key, c)
		c.DepthBias = 0 // It tests against no other pipeline's depth.
	}
	return program
}()

func (p *Passes) asksFor(m *Measurement, v *view) bool {
	return m.View == v.Number || m.View == FirstOnScreen && v.target == nil && len(p.screens) == 0
}

func (p *Passes) isMeasured(v *view) bool {
	return slices.ContainsFunc(p.Measurements, func(m *Measurement) bool { return p.asksFor(m, v) })
}

// measure draws a view's objects again with one sample, so that no pixel is a mixture of two.
func (p *Passes) measure(v *view) {
	if !p.isMeasured(v) {
		return
	}
	if v.target != nil {
		p.findUntoned(v)
	}
	size := v.Rect.Size()
	colors := p.scratch("measured colours", size, vk.RGBA8)
	p.toneMapView(p.Graph.Graphics("measure").Color(colors), v, image.Rectangle{Max: size}, true)

	distances, objects := p.scratch("measured distances", size, vk.R32F), p.scratch("measured objects", size, vk.R32Uint)
	depth := p.scratch("measured depth", size, p.Device.Info().DepthFormat)
	attach := func() *graph.Pass { return p.Graph.Graphics("measure").Color(distances).Color(objects).Depth(depth) }
	p.drawShapes(attach().Clear([4]float32{float32(math.Inf(1))}), *v, measureProgram, drawlist.Opaque)
	p.drawShapes(attach(), *v, measureProgram, drawlist.Blended)

	for _, m := range p.Measurements {
		if p.asksFor(m, v) {
			p.readBack(m, [...]graph.Image{colors, distances, objects})
		}
	}
}

func (p *Passes) readBack(m *Measurement, planes [3]graph.Image) {
	m.Size = planes[0].Size()
	plane := 4 * m.Size.X * m.Size.Y
	if size := len(planes) * plane; m.Buffer == nil || m.Buffer.Size() != size {
		m.Buffer.Destroy()
		if m.Buffer, m.Err = p.Device.NewBuffer(vk.BufferConfig{Name: "measurement", Size: size, Memory: vk.ReadbackMemory}); m.Err != nil {
			return
		}
	}
	m.Drawn = true
	buffer := p.Graph.ImportBuffer(m.Buffer, vk.UseHost)
	for i, source := range planes {
		p.Graph.ReadBack("measure", source, buffer, i*plane)
	}
}
