package cmdbuf

import (
	"image"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
)

// screen encodes the screen pass: each view's picture, tone-mapped, and then the text and rectangles.
func (e *encoder) screen() {
	e.reset()
	for i := range e.frame.Passes {
		if pass := &e.frame.Passes[i]; pass.Kind == drawlist.ScreenPass {
			e.look(pass, pass.Rect)
			e.bindMaterial(e.store.Canvas(pass).Set)
			e.cover(pipelines.ToneMap)
		}
	}
	if e.frame.Quads > 0 && e.store.Font != nil && e.bindPipeline(pipelines.Key{Program: pipelines.Overlay}, e.options.Wait) {
		e.look(&drawlist.Pass{Kind: drawlist.ScreenPass}, image.Rectangle{Max: e.frame.Screen})
		e.bindMaterial(e.store.Font)
		e.stream.BindVertices(0, e.sketch, (e.frame.LineVertices+e.frame.XRayVertices)*pipelines.LineVertexSize)
		e.stream.Draw(6, uint32(e.frame.Quads), 0, 0)
	}
}

func (e *encoder) skyAtlas(size image.Point) {
	e.reset()
	e.limit(image.Rectangle{Max: size})
	e.cover(pipelines.Prefilter)
}

// look binds a pass's uniforms, and draws on an area.
func (e *encoder) look(pass *drawlist.Pass, area image.Rectangle) {
	set := e.lit
	if pass.Kind == drawlist.ShadowPass {
		set = e.casting
	}
	e.stream.BindSet(e.layouts.Pipeline, pipelines.FrameSet, set, uint32(pass.View*drawlist.UniformsStride))
	e.limit(area)
}

func (e *encoder) limit(area image.Rectangle) {
	e.stream.Viewport(float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()))
	e.stream.Scissor(area)
}

// cover runs a program over the whole viewport. A frame without it would be blank, so it waits for its pipeline.
func (e *encoder) cover(program pipelines.Program) {
	if e.bindPipeline(pipelines.Key{Program: program}, true) {
		e.stream.Draw(3, 1, 0, 0)
	}
}

func (e *encoder) lines(program pipelines.Program, first, count int) {
	if count > 0 && e.bindPipeline(pipelines.Key{Program: program}, e.options.Wait) {
		e.stream.BindVertices(0, e.sketch, 0)
		e.stream.Draw(uint32(count), 1, uint32(first), 0)
	}
}
