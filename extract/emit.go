package extract

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
)

// listViews drops the shadow maps that are empty, and writes the uniforms.
func (x *Extractor) listViews() {
	f := &x.frame
	f.Shadows, f.Targets, f.Screens = f.Shadows[:0], f.Targets[:0], f.Screens[:0]
	f.Environment, f.UsesSky = x.globals.Environment, false
	f.UsesShadows = x.viewCount > len(x.cameras)
	for _, v := range x.views[len(x.cameras):x.viewCount] {
		if v.Objects() > 0 {
			v.layer = len(f.Shadows)
			x.emit(v, &f.Shadows)
		}
	}
	for _, v := range x.cameras {
		v.shade(x.in.ShadowSize)
		f.UsesSky = f.UsesSky || v.Lit && v.uniforms.SkyLight > 0
		if v.kind == targetView {
			x.emit(v, &f.Targets)
		} else {
			x.emit(v, &f.Screens)
		}
	}
	*x.uniformsAt(drawlist.ScreenUniforms) = drawlist.Uniforms{Screen: vector(x.in.Screen)}
}

func (x *Extractor) emit(v *view, to *[]drawlist.View) {
	v.uniforms.Screen = vector(x.in.Screen)
	*x.uniformsAt(v.Uniforms) = v.uniforms
	*to = append(*to, v.View)
}

func (x *Extractor) uniformsAt(place int) *drawlist.Uniforms {
	return &asset.Cast[drawlist.Uniforms](x.uniformMemory[place*drawlist.UniformsStride:])[0]
}
