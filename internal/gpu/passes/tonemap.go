package passes

import (
	"image"

	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var (
	toneMapPrograms     = newToneMapPrograms("tonemap.frag")
	toneMapSomePrograms = newToneMapPrograms("tonemapsome.frag")
)

// toneMapper has a program that blends with the screen, and one for a view that has all of it to itself.
type toneMapper struct{ over, alone pipelines.Program }

func newToneMapPrograms(fragment string) *toneMapper {
	program := pipelines.Program{Name: "tone map", Vertex: "fullscreen.vert", Fragment: fragment, Specialize: specializeScreen}
	t := &toneMapper{over: program, alone: program}
	t.over.State.Blend = true
	return t
}

// specializeScreen sets the constant of shaders/screen.glsl.
func specializeScreen(key pipelines.Key, c *vk.PipelineConfig) {
	c.Constants = []uint32{2: packFlags(!key.Signature.Colors[0].IsSRGB())}
}

func (p *Passes) behindViews() [4]float32 {
	if p.Transparent {
		return [4]float32{}
	}
	return black
}

// toneMap puts each view's picture on the screen, which it clears unless the first view covers it.
func (p *Passes) toneMap(screen graph.Image) {
	pass := p.Graph.Graphics("tone map").Color(screen)
	covered := len(p.screens) > 0 && p.screens[0].Rect == image.Rectangle{Max: screen.Size()}
	if !covered || p.RecordOnly {
		pass.Clear(p.behindViews())
	}
	for i := range p.screens {
		if i > 0 {
			pass = p.Graph.Graphics("tone map").Color(screen)
		}
		v := &p.screens[i]
		p.toneMapView(pass, v, v.Rect, covered && i == 0)
		p.drawOutlines(v, screen)
	}
}

// toneMapView blends a view with an area. If it is alone, it replaces the area as if that were cleared.
func (p *Passes) toneMapView(pass *graph.Pass, v *view, area image.Rectangle, alone bool) {
	sampler, programs := exactSampler, toneMapPrograms
	if v.Size != area.Size() {
		sampler = stretchSampler
	}
	pass.View(p.sets.lit, v.Uniforms).In(area).Sample(v.picture, sampler)
	if v.untoned.Exists() {
		programs = toneMapSomePrograms
		pass.Sample(v.untoned, sampler)
	}
	program, leastAlpha := &programs.over, float32(0)
	if alone {
		program, leastAlpha = &programs.alone, p.behindViews()[3]
	}
	pass.PushFloats(float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()), leastAlpha).FullScreen(program)
}
