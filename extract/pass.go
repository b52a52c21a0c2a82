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

// pass is a view or a shadow map, with the lists that the pass in its place had a frame ago.
type pass struct {
	index int
	lists []list // By page.
	bins  bins
	plan
}

// plan is the part of a pass that each frame makes anew.
type plan struct {
	drawlist.Pass
	volume geom.Volume
	layers uint16
	view   drawlist.View

	// For views.
	camera    geom.Camera
	sky       bool
	shadows   [drawlist.Cascades + drawlist.SpotShadows]*pass
	shaded    bool // It shows shadows.
	blendsAll bool // Its override is a blended material.
	opaque    int  // How many of the batches are.
}

func (p *pass) forget(slot int) {
	for i := range p.lists {
		p.lists[i].current[slot] = false
	}
}

func (x *Extractor) addPass(kind drawlist.Kind, rect image.Rectangle, layers uint16) *pass {
	if x.passCount == len(x.passes) {
		x.passes = append(x.passes, &pass{index: x.passCount})
	}
	p := x.passes[x.passCount]
	x.passCount++
	// The first place in the Views buffer is the screen's own.
	p.plan = plan{Pass: drawlist.Pass{Kind: kind, View: x.passCount, Rect: rect, Override: drawlist.None, Batches: p.Batches[:0]}, layers: layers}
	p.view.Size, p.view.Time, p.view.Override = vector(rect.Size()), float32(x.time), drawlist.None
	return p
}

// planPasses decides what this frame's passes see.
func (x *Extractor) planPasses() {
	x.passCount, x.views = 0, x.views[:0]
	views, textures := x.globals.Views, x.in.Snapshot.Textures()
	aspect := ratio(x.in.Screen)
	for i := range views {
		if views[i].Target == (state.Ref{}) {
			aspect = ratio(x.viewport(&views[i]).Size())
			break
		}
	}
	for i := range views {
		v := &views[i]
		if target := textures.At(int(v.Target.Index)); target.Holds(v.Target) {
			x.planView(v, drawlist.TargetPass, image.Rectangle{Max: target.Value.Fit(x.in.Screen, x.in.MaxSize)}, aspect)
		}
	}
	for i := range views {
		if v := &views[i]; v.Target == (state.Ref{}) && !x.viewport(v).Empty() {
			x.planView(v, drawlist.ScreenPass, x.viewport(v), aspect)
		}
	}
	x.planShadows()
}

func (x *Extractor) viewport(v *state.View) image.Rectangle {
	edge := func(share float32, pixels int) int {
		return int(math.Round(float64(min(max(share, 0), 1)) * float64(pixels)))
	}
	size := x.in.Screen
	return image.Rect(edge(v.Viewport[0], size.X), edge(v.Viewport[1], size.Y), edge(v.Viewport[2], size.X), edge(v.Viewport[3], size.Y))
}

// planView gives a mirror the main view's aspect, whatever its target's, so that the two line up in screen space.
func (x *Extractor) planView(v *state.View, kind drawlist.Kind, rect image.Rectangle, mainAspect float32) {
	p := x.addPass(kind, rect, v.Layers)
	x.views = append(x.views, p)
	p.Target, p.Mirrored, p.camera = v.Target.Index, v.Mirror != mgl32.Vec4{}, x.interpolate(v)
	p.sky, p.shaded = !v.NoSky, !v.NoShadows && v.Shading == drawlist.ShadingLit
	if v.Override != (state.Ref{}) && x.catalog.materials[v.Override.Index].Holds(v.Override) {
		p.Override, p.view.Override = v.Override.Index, v.Override.Index
		p.blendsAll = x.catalog.materials[v.Override.Index].Value.Class&asset.Blended != 0
	}
	aspect, view, planes := ratio(rect.Size()), p.camera.View(), p.view.ClipPlanes[:0]
	if p.view.Eye = p.camera.Eye; p.Mirrored {
		reflection, side := geom.Reflection(v.Mirror), v.Mirror
		if side.Dot(p.camera.Eye.Vec4(1)) < 0 {
			side = side.Mul(-1)
		}
		view, p.view.Eye, planes = view.Mul4(reflection), reflection.Mul4x1(p.camera.Eye.Vec4(1)).Vec3(), append(planes, side)
		if kind == drawlist.TargetPass {
			aspect = mainAspect
		}
	}
	for _, plane := range v.ClipPlanes {
		if plane != (mgl32.Vec4{}) {
			planes = append(planes, plane)
		}
	}
	p.setCamera(view, p.camera.Projection(aspect), p.camera.Height > 0)
	for _, plane := range planes {
		p.volume.Cut(plane)
	}
	p.Clipped = len(planes) > 0
	p.setEnvironment(&x.globals.Environment, v)
}

func (x *Extractor) interpolate(v *state.View) geom.Camera {
	from, camera, t := &v.Previous, v.Camera, x.in.Alpha
	if t == 1 || x.globals.Cut || (from.Height > 0) != (camera.Height > 0) {
		return camera
	}
	camera.Eye, camera.Target, camera.Up = geom.Lerp(from.Eye, camera.Eye, t), geom.Lerp(from.Target, camera.Target, t), geom.Lerp(from.Up, camera.Up, t)
	camera.FOV, camera.Height = from.FOV+(camera.FOV-from.FOV)*t, from.Height+(camera.Height-from.Height)*t
	return camera.WithDefaults()
}

func (p *pass) setCamera(view, projection mgl32.Mat4, orthographic bool) {
	p.view.ClipFromWorld = projection.Mul4(view)
	p.view.Right, p.view.Down = view.Row(0).Vec3().Mul(1/projection[0]), view.Row(1).Vec3().Mul(1/projection[5])
	p.view.Forward, p.view.Orthographic = view.Row(2).Vec3().Mul(-1), flag(orthographic)
	p.volume = geom.Frustum(p.view.ClipFromWorld)
}

func (p *pass) setEnvironment(e *state.Environment, v *state.View) {
	u := &p.view
	u.Origin, u.Shading, u.Exposure, u.ToneMap = vector(p.Rect.Min), v.Shading, e.Exposure, e.ToneMap
	u.SunDirection, u.SunColor, u.SkyLight, u.Ambient = e.SunDirection, e.SunColor, e.SkyLight, e.Ambient
	u.SkyColors = [...]mgl32.Vec4{e.Zenith.Vec4(0), e.Horizon.Vec4(0), e.Ground.Vec4(0), e.Cloud.Vec4(0)}
	if v.Shading != drawlist.ShadingLit {
		u.Exposure, u.ToneMap = 1, drawlist.ToneMapNone
	} else if e.FogEnd > 0 {
		u.FogColor, u.FogFromSky, u.FogStart, u.FogScale = e.FogColor, flag(e.FogFromSky), e.FogStart, 1/max(e.FogEnd-e.FogStart, 1e-6)
	}
	// On the screen the background is mixed in after tone mapping, which keeps it exact.
	if background := v.Background.Vec3().Mul(v.Background[3]).Vec4(v.Background[3]); p.Kind == drawlist.TargetPass {
		p.Clear = background
	} else {
		u.Background = background
	}
}

// listPasses joins each pass's lists in page order, drops the shadow maps that are empty, and writes the uniforms.
func (x *Extractor) listPasses() {
	f := &x.frame
	f.Passes, f.Screen, f.ShadowLayers, f.UsesSky = f.Passes[:0], x.in.Screen, 0, false
	for _, p := range x.passes[len(x.views):x.passCount] {
		if p.join(); p.Objects > 0 {
			p.Layer = f.ShadowLayers
			f.ShadowLayers++
			x.emit(p)
		}
	}
	screens := 0
	for _, p := range x.views {
		if p.join(); p.Kind == drawlist.ScreenPass {
			p.Layer = screens
			screens++
		}
		f.UsesSky = f.UsesSky || p.view.Shading == drawlist.ShadingLit && p.view.SkyLight > 0
		p.shade(x.in.ShadowSize)
		x.emit(p)
	}
	asset.Cast[drawlist.View](x.uniforms)[0] = drawlist.View{Screen: vector(x.in.Screen)}
}

func (p *pass) join() {
	for i := range p.lists {
		if batch := &p.lists[i].opaque; batch.Objects > 0 {
			p.Batches, p.Objects = append(p.Batches, batch), p.Objects+batch.Objects
		}
	}
	p.opaque = len(p.Batches)
	for i := range p.lists {
		if l := &p.lists[i]; len(l.depths) > 0 {
			p.Batches, p.Objects = append(p.Batches, &l.blended), p.Objects+l.blended.Objects
		}
	}
}

func (x *Extractor) emit(p *pass) {
	p.view.Screen = vector(x.in.Screen)
	asset.Cast[drawlist.View](x.uniforms[p.View*drawlist.ViewStride:])[0] = p.view
	x.frame.Passes = append(x.frame.Passes, p.Pass)
}

func vector(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

func ratio(size image.Point) float32 { return float32(max(size.X, 1)) / float32(max(size.Y, 1)) }

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
