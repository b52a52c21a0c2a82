package extract

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

func (x *Extractor) addView(kind viewKind, rect image.Rectangle, layers uint16) *view {
	if x.viewCount == len(x.views) {
		x.views = append(x.views, &view{index: x.viewCount})
	}
	p := x.views[x.viewCount]
	x.viewCount++
	p.plan = plan{kind: kind, layers: layers}
	p.View = drawlist.View{Uniforms: drawlist.ScreenUniforms + x.viewCount, Rect: rect, Size: rect.Size(), Override: drawlist.None}
	if kind == screenView {
		p.Size = drawlist.Scaled(p.Size, x.in.Scale)
	}
	for filter := range p.Lists {
		p.Lists[filter] = &p.joined[filter]
		p.Lists[filter].Index = p.index*len(p.Lists) + filter
	}
	p.uniforms.Size, p.uniforms.Time, p.uniforms.Override = vector(p.Size), float32(x.time), drawlist.None
	return p
}

// planCameras decides what this frame's cameras see.
func (x *Extractor) planCameras() {
	x.viewCount, x.cameras = 0, x.cameras[:0]
	views, textures := x.globals.Views, x.in.Snapshot.Assets().Textures
	aspect := ratio(x.in.Screen)
	for i := range views {
		if views[i].Target == (asset.Ref{}) {
			aspect = ratio(x.viewport(&views[i]).Size())
			break
		}
	}
	for i := range views {
		v := &views[i]
		if target := textures.At(int(v.Target.Index)); target.Holds(v.Target) {
			x.planView(i, targetView, image.Rectangle{Max: target.Value.Fit(drawlist.Scaled(x.in.Screen, x.in.Scale), x.in.MaxSize)}, aspect)
		}
	}
	for i := range views {
		if v := &views[i]; v.Target == (asset.Ref{}) && !x.viewport(v).Empty() {
			x.planView(i, screenView, x.viewport(v), aspect)
		}
	}
}

func (x *Extractor) viewport(v *state.View) image.Rectangle {
	edge := func(share float32, pixels int) int {
		return int(math.Round(float64(min(max(share, 0), 1)) * float64(pixels)))
	}
	size := x.in.Screen
	return image.Rect(edge(v.Viewport[0], size.X), edge(v.Viewport[1], size.Y), edge(v.Viewport[2], size.X), edge(v.Viewport[3], size.Y))
}

// planView gives a mirror the main view's aspect, whatever its target's, so that the two line up in screen space.
func (x *Extractor) planView(index int, kind viewKind, rect image.Rectangle, mainAspect float32) {
	v := &x.globals.Views[index]
	p := x.addView(kind, rect, v.Layers)
	x.cameras = append(x.cameras, p)
	p.Target = v.Target.Index
	p.Mirrored = v.Mirror != mgl32.Vec4{}
	p.camera = x.interpolate(v)
	p.Sky, p.Lit = !v.NoSky, v.Shading == drawlist.ShadingLit
	p.Number, p.Layers = index, v.Layers
	p.shaded = p.Lit && !v.NoShadows
	if v.Override != (asset.Ref{}) && x.catalog.materials[v.Override.Index].Holds(v.Override) {
		p.Override, p.uniforms.Override = v.Override.Index, v.Override.Index
		p.blendsAll = x.catalog.materials[v.Override.Index].Value.Class&asset.Sorted != 0
	}
	aspect, viewFromWorld, planes := ratio(rect.Size()), p.camera.View(), p.uniforms.ClipPlanes[:0]
	p.uniforms.Eye = p.camera.Eye
	if p.Mirrored {
		reflection, side := geom.Reflection(v.Mirror), v.Mirror
		if side.Dot(p.camera.Eye.Vec4(1)) < 0 {
			side = side.Mul(-1)
		}
		viewFromWorld = viewFromWorld.Mul4(reflection)
		p.uniforms.Eye = reflection.Mul4x1(p.camera.Eye.Vec4(1)).Vec3()
		planes = append(planes, side)
		if kind == targetView {
			aspect = mainAspect
		}
	}
	for _, plane := range v.ClipPlanes {
		if plane != (mgl32.Vec4{}) {
			planes = append(planes, plane)
		}
	}
	p.setCamera(viewFromWorld, p.camera.Projection(aspect), p.camera.Height > 0)
	p.uniforms.Shift = p.camera.Shift.Mul(2)
	for _, plane := range planes {
		p.volume.Cut(plane)
	}
	p.Clipped = len(planes) > 0
	p.seeksOccluders = !x.in.NoOccluders && p.Override == drawlist.None
	p.setEnvironment(&x.globals.Environment, v)
}
