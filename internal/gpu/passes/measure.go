package passes

import (
	"fmt"
	"image"
	"math"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// Measurement asks for one view's pixels to be read back. The pass that does so fills in the rest.
type Measurement struct {
	View int // Its place among the scene's.

	Size image.Point
	// Buffer has three planes of four bytes a pixel: sRGB colours, distances, and one more than objects' IDs.
	// It is nil if the frame has no such view. Whoever asked destroys it.
	Buffer *vk.Buffer
}

var measureProgram = func() *pipelines.Program {
	hidesSomething := func(class asset.Class) bool { return class&asset.Additive == 0 }
	program := outlineProgram("measure", "measure.frag", vk.PipelineConfig{Depth: vk.DepthWrite}, hidesSomething)
	program.Optional = false
	return program
}()

// measure draws a view's objects again with one sample, so that no pixel is a mixture of two.
func (p *Passes) measure(v *view) {
	for _, m := range p.Measurements {
		if m.View != v.Number {
			continue
		}
		var err error
		m.Size = v.Rect.Size()
		plane := 4 * m.Size.X * m.Size.Y
		if m.Buffer, err = p.Device.NewBuffer(vk.BufferConfig{Name: "measurement", Size: 3 * plane, Memory: vk.ReadbackMemory}); err != nil {
			p.Graph.Fail(fmt.Errorf("measuring view %d: %w", m.View, err))
			return
		}
		colors := p.scratch("measured colours", m.Size, vk.RGBA8)
		p.toneMapView(p.Graph.Graphics("measure").Color(colors).Clear(), v, image.Rectangle{Max: m.Size})

		distances, objects := p.scratch("measured distances", m.Size, vk.R32F), p.scratch("measured objects", m.Size, vk.R32Uint)
		depth := p.scratch("measured depth", m.Size, p.Device.Info().DepthFormat)
		attach := func() *graph.Pass { return p.Graph.Graphics("measure").Color(distances).Color(objects).Depth(depth) }
		p.drawShapes(attach().Clear([4]float32{float32(math.Inf(1))}), *v, measureProgram, drawlist.Opaque)
		p.drawShapes(attach(), *v, measureProgram, drawlist.Blended)

		buffer := p.Graph.ImportBuffer(m.Buffer, vk.UseHost)
		for i, source := range [...]graph.Image{colors, distances, objects} {
			p.Graph.ReadBack("measure", source, buffer, i*plane)
		}
	}
}
