package extract

import (
	"math"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

// listViews drops the shadow maps that are empty, and writes the uniforms.
func (x *Extractor) listViews() {
	f := &x.frame
	f.Shadows, f.Targets, f.Screens = f.Shadows[:0], f.Targets[:0], f.Screens[:0]
	f.Environment, f.UsesSky = x.globals.Environment, false
	f.UsesShadows = x.viewCount > len(x.cameras)
	f.Untoned, f.DropsMaps = x.catalog.untoned > 0, x.catalog.cutShort > 0
	x.listShadows()
	var drawable, tooSmall int
	for _, p := range x.pages {
		drawable += p.count
		tooSmall += p.detail.tooSmallCount
	}
	f.Outside, f.TooSmall = 0, 0
	for _, v := range x.cameras {
		v.shade(x.in.ShadowSize)
		x.shadePoints(v)
		v.Lacks = x.lacks(v)
		v.Bright = v.Lit && (x.catalog.glowing > 0 || ^v.Lacks&(drawlist.PunctualLights|drawlist.Panorama) != 0 || isGlaring(&x.globals.Environment))
		f.TooSmall += tooSmall
		f.Outside += max(drawable-tooSmall-v.Objects(), 0)
		f.UsesSky = f.UsesSky || v.Lit && v.uniforms.SkyLight > 0
		if v.kind == targetView {
			x.emit(v, &f.Targets)
		} else {
			x.emit(v, &f.Screens)
		}
	}
	*x.uniformsAt(drawlist.ScreenUniforms) = drawlist.Uniforms{Screen: vector(x.in.Screen)}
}

// listShadows gives each map a layer, and the faces of a point light's one together.
func (x *Extractor) listShadows() {
	f := &x.frame
	f.ShadowLayers = 0
	var before *view // The first face of the last that was listed.
	for _, v := range x.views[len(x.cameras):x.viewCount] {
		if v.Objects() == 0 {
			continue
		}
		if v.firstFace == nil || v.firstFace != before {
			f.ShadowLayers++
		}
		v.Layer, before = f.ShadowLayers-1, v.firstFace
		x.emit(v, &f.Shadows)
	}
}

// isGlaring reports whether a white surface, or one that glows with 1, would be far beyond white.
func isGlaring(e *state.Environment) bool {
	light := e.SunColor.Mul(1 / math.Pi).Add(e.Ambient).Add(e.Horizon.Mul(e.SkyLight / 2))
	return max(light[0], light[1], light[2], 1)*e.Exposure > farBeyondWhite
}

// lacks goes by what the scene has, not by what is in sight, so that pipelines don't change as a camera turns.
func (x *Extractor) lacks(v *view) (lacking drawlist.Features) {
	for _, feature := range [...]struct {
		bit  drawlist.Features
		used bool
	}{
		{drawlist.PunctualLights, x.lights.anyOn()},
		{drawlist.SunShadows, v.shaded && x.globals.Environment.ShadowDistance > 0},
		{drawlist.SpotLightShadows, v.shaded && len(x.lights.casting) > 0},
		{drawlist.Fog, v.uniforms.FogScale > 0},
		{drawlist.SkyLight, v.uniforms.SkyLight > 0},
		{drawlist.DebugShading, !v.Lit},
		{drawlist.Panorama, x.panorama.source != nil},
		{drawlist.PointLightShadows, v.shaded && len(x.lights.castingAllRound) > 0},
		{drawlist.AmbientOcclusion, v.Occluded},
	} {
		if !feature.used {
			lacking |= feature.bit
		}
	}
	return lacking
}

func (x *Extractor) emit(v *view, to *[]drawlist.View) {
	v.uniforms.Screen = vector(x.in.Screen)
	*x.uniformsAt(v.Uniforms) = v.uniforms
	*to = append(*to, v.View)
}

func (x *Extractor) uniformsAt(place int) *drawlist.Uniforms {
	return &asset.Cast[drawlist.Uniforms](x.uniformMemory[place*drawlist.UniformsStride:])[0]
}
