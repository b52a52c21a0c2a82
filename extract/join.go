package extract

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
)

// listViews joins each view's lists in page order, drops the shadow maps that are empty, and writes the uniforms.
func (x *Extractor) listViews() {
	f := &x.frame
	f.Passes, f.Screen, f.ShadowLayers, f.UsesSky = f.Passes[:0], x.in.Screen, 0, false
	for _, p := range x.views[len(x.cameras):x.viewCount] {
		if p.join(); p.Objects > 0 {
			p.Layer = f.ShadowLayers
			f.ShadowLayers++
			x.emit(p)
		}
	}
	screens := 0
	for _, p := range x.cameras {
		if p.join(); p.Kind == drawlist.ScreenPass {
			p.Layer = screens
			screens++
		}
		f.UsesSky = f.UsesSky || p.uniforms.Shading == drawlist.ShadingLit && p.uniforms.SkyLight > 0
		p.shade(x.in.ShadowSize)
		x.emit(p)
	}
	asset.Cast[drawlist.Uniforms](x.uniformMemory)[0] = drawlist.Uniforms{Screen: vector(x.in.Screen)}
}

func (v *view) join() {
	for i := range v.lists {
		if batch := &v.lists[i].opaque; batch.Objects > 0 {
			v.Batches, v.Objects = append(v.Batches, batch), v.Objects+batch.Objects
		}
	}
	v.opaque = len(v.Batches)
	for i := range v.lists {
		if l := &v.lists[i]; len(l.depths) > 0 {
			v.Batches, v.Objects = append(v.Batches, &l.blended), v.Objects+l.blended.Objects
		}
	}
}

func (x *Extractor) emit(p *view) {
	p.uniforms.Screen = vector(x.in.Screen)
	asset.Cast[drawlist.Uniforms](x.uniformMemory[p.View*drawlist.UniformsStride:])[0] = p.uniforms
	x.frame.Passes = append(x.frame.Passes, p.Pass)
}
