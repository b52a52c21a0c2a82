package extract

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
)

// cascadeEnds are shares of the shadow distance.
var cascadeEnds = [drawlist.Cascades]float32{0.06, 0.17, 0.42, 1}

const (
	// A cascade is this much wider than its slice, since shaders stay clear of its edge.
	cascadeMargin = 1.04
	// Objects cast shadows from this many shadow distances towards the sun. With reversed float depth that costs
	// the receivers, which lie near 0, no precision.
	casterReach = 16
)

// planShadows adds the shadow maps after the views, so that views keep their places when shadows come and go.
func (x *Extractor) planShadows() {
	var main *view // The first view that shows shadows; one on the screen, if there is any, and no mirror.
	for _, v := range x.cameras {
		if v.shaded && (main == nil || v.outranks(main)) {
			main = v
		}
	}
	if main == nil {
		return
	}
	for _, v := range x.cameras {
		if v.shaded && (!v.Mirrored || v == main) && x.globals.Environment.ShadowDistance > 0 {
			x.planCascades(v)
		}
	}
	x.planSpots(main)
	x.planPoints(main)
	for _, v := range x.cameras {
		if v.shaded && v.Mirrored {
			copy(v.shadows[:drawlist.Cascades], main.shadows[:drawlist.Cascades])
		}
	}
}

func (x *Extractor) addShadowView(layers uint16) *view {
	return x.addView(shadowView, image.Rect(0, 0, x.in.ShadowSize, x.in.ShadowSize), layers)
}

// planCascades fits each cascade to a sphere, whose size does not change as the camera turns,
// and moves it by whole texels. So a shadow's edge stays on the same texels, and doesn't shimmer.
// It moves many texels at a time, so that a map lasts for some frames while the camera is slow.
func (x *Extractor) planCascades(v *view) {
	e := &x.globals.Environment
	toSun := geom.LookAlong(mgl32.Vec3{}, e.SunDirection.Mul(-1), mgl32.Vec3{0, 1, 0})
	// Lengths of Right and Down would do, but for rounding that differs from one direction to the next.
	projection := v.camera.Projection(ratio(v.Rect.Size()))
	shift := v.uniforms.Shift
	corner := mgl32.Vec2{(1 + mgl32.Abs(shift[0])) / projection[0], (1 + mgl32.Abs(shift[1])) / projection[5]}.Len()
	// Half a stride and the filter's two texels fit in the hundredth of each side that shaders leave unused.
	stride := float64(max(2*(x.in.ShadowSize/100-2), 1))
	// An orthographic camera's distance changes nothing else, so it is often put well back.
	var start float32
	if away := v.camera.Target.Sub(v.camera.Eye).Len(); v.Orthographic && away > 0.75*e.ShadowDistance {
		start = away - e.ShadowDistance/2
	}
	var near float32
	for i, end := range cascadeEnds {
		far := end * e.ShadowDistance
		depth, radius := (near+far)/2, mgl32.Vec2{corner, (far - near) / 2}.Len()
		if v.uniforms.Orthographic == 0 {
			depth = min(far, depth*(1+corner*corner))
			radius = mgl32.Vec2{far * corner, far - depth}.Len()
		}
		radius *= cascadeMargin
		texel := 2 * radius / float32(x.in.ShadowSize)
		center := toSun.Mul4x1(v.uniforms.Eye.Add(v.uniforms.Forward.Mul(start + depth)).Vec4(1))
		length := 2*radius + casterReach*e.ShadowDistance
		p := x.addShadowView(v.layers)
		for axis, toClip := range [...]float32{1 / radius, -1 / radius, 1 / length} {
			exact := math.Round(float64(center[axis] / texel))
			held := math.Round(exact/stride) * stride
			if axis == 2 { // The far plane has no margin.
				held = math.Floor(exact/stride) * stride
			}
			center[axis], p.origin[axis] = float32(held)*texel, float32(exact-held)*texel*toClip
		}
		p.setCamera(toSun, mgl32.Mat4{
			0: 1 / radius, 5: -1 / radius, 10: 1 / length,
			12: -center[0] / radius, 13: center[1] / radius, 14: (radius - center[2]) / length, 15: 1,
		}, true)
		p.uniforms.Eye, p.uniforms.Shadows[0].Texel = v.uniforms.Eye, texel
		v.shadows[i], near = p, far
	}
}

// planSpots gives shadows to the nearest spots that ask for them and that some view can see.
func (x *Extractor) planSpots(main *view) {
	for shadow := drawlist.Cascades; shadow < len(main.shadows); shadow++ {
		nearest, bounds := x.nearestWithout(x.lights.casting)
		if nearest == nil {
			return
		}
		nearest.Shadow = uint32(shadow)
		for _, v := range x.cameras {
			if v.shaded && v.volume.Touches(*bounds) {
				v.shadows[shadow] = x.spotMap(nearest, v, main)
			}
		}
	}
}

// nearestWithout returns the nearest of some lights that a view can see, and that has no shadow map yet.
func (x *Extractor) nearestWithout(rows []uint32) (nearest *placedLight, bounds *geom.Sphere) {
	distance := float32(math.MaxFloat32)
	for _, row := range rows {
		l := &x.lights.placed[row]
		if !l.on || l.Shadow != drawlist.None || l.PointShadow != 0 {
			continue
		}
		if d := x.distanceSeen(l, x.lights.boundsOf(row)); d < distance {
			nearest, bounds, distance = l, x.lights.boundsOf(row), d
		}
	}
	return nearest, bounds
}

// spotMap returns a spot's shadow map for a view. Views with the same layers share one, and a mirror has main's.
func (x *Extractor) spotMap(spot *placedLight, v, main *view) *view {
	layers := v.layers
	if v.Mirrored {
		layers = main.layers
	}
	for _, other := range x.cameras {
		if made := other.shadows[spot.Shadow]; made != nil && made.layers == layers {
			return made
		}
	}
	reach := 1 / geom.Sqrt(spot.InverseRangeSquared)
	camera := geom.Camera{FOV: min(2*spot.cone*cascadeMargin, 3), Near: min(reach/1000, 0.05), Far: reach}
	p, projection := x.addShadowView(layers), camera.Projection(1)
	p.setCamera(geom.LookAlong(spot.Position, spot.Direction, mgl32.Vec3{0, 1, 0}), projection, false)
	p.uniforms.Eye, p.uniforms.Shadows[0].Texel = main.uniforms.Eye, 2/projection[0]/float32(x.in.ShadowSize)
	return p
}

// distanceSeen returns how near a light is to the cameras that show its shadows, or infinity if there are none.
func (x *Extractor) distanceSeen(l *placedLight, bounds *geom.Sphere) float32 {
	nearest := float32(math.Inf(1))
	for _, v := range x.cameras {
		if v.shaded && v.volume.Touches(*bounds) {
			nearest = min(nearest, l.Position.Sub(v.camera.Eye).Len())
		}
	}
	return nearest
}

// shade tells a view where its shadow maps are, once it is known which of them have anything in them.
func (v *view) shade(size int) {
	v.uniforms.ShadowTexel = 1 / float32(size)
	for i, source := range v.shadows {
		shadow := &v.uniforms.Shadows[i]
		shadow.Layer = -1
		if source == nil {
			continue
		}
		shadow.ClipFromWorld, shadow.Texel = source.uniforms.ClipFromWorld, source.uniforms.Shadows[0].Texel
		if i < drawlist.Cascades {
			v.uniforms.CascadeOrigins[i] = source.origin
		}
		if source.Objects() > 0 {
			shadow.Layer = float32(source.Layer)
			v.uniforms.SunShadows |= flag(i < drawlist.Cascades)
		}
	}
}

// outranks prefers a plain view to a mirror, and then one on the screen to one on a render target.
func (v *view) outranks(other *view) bool {
	return !v.Mirrored && (other.Mirrored || v.kind == screenView && other.kind != screenView)
}
