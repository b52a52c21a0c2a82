package extract

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// sighting is where a view shows an anchor.
type sighting struct {
	pixel mgl32.Vec2 // Whole, so that letters stay sharp and all parts of a label move together.
	area  asset.Area // The view's.
}

// sight returns where an anchor is seen in this frame. The list holds until the next call.
func (x *Extractor) sight(index int) []sighting {
	o := &x.overlay
	if index == o.anchor {
		return o.sightings
	}
	o.anchor, o.sightings = index, o.sightings[:0]
	if index == 0 {
		o.sightings = append(o.sightings, sighting{area: asset.Area{0, 0, float32(x.in.Screen.X), float32(x.in.Screen.Y)}})
		return o.sightings
	}
	anchor := &x.globals.Anchors[index-1]
	point := anchor.Point
	if anchor.Object != 0 {
		point = point.Add(x.scratch[0].placer.World(anchor.Object.ID()).Point(mgl32.Vec3{}))
	}
	for _, v := range x.cameras {
		if v.kind != screenView {
			continue
		}
		area := asset.Area{float32(v.Rect.Min.X), float32(v.Rect.Min.Y), float32(v.Rect.Max.X), float32(v.Rect.Max.Y)}
		if v.Sky || v.uniforms.Background[3] >= 1 {
			o.sightings = slices.DeleteFunc(o.sightings, func(s sighting) bool { return s.area.Holds(s.pixel) && area.Holds(s.pixel) })
		}
		if pixel, seen := v.project(point); seen && v.layers&anchor.Layers != 0 {
			o.sightings = append(o.sightings, sighting{pixel, area})
		}
	}
	return o.sightings
}

// project reports false for a point that is too near, too far, behind the camera or clipped, but not for one that is
// beside the view: its label may reach in.
func (v *view) project(point mgl32.Vec3) (pixel mgl32.Vec2, seen bool) {
	clip := v.uniforms.ClipFromWorld.Mul4x1(point.Vec4(1))
	for _, plane := range v.uniforms.ClipPlanes {
		if plane.Dot(point.Vec4(1)) < 0 {
			return pixel, false
		}
	}
	corner, size := vector(v.Rect.Min), vector(v.Rect.Size())
	for axis := range pixel {
		pixel[axis] = asset.Snap(corner[axis] + (clip[axis]/clip[3]+1)/2*size[axis])
	}
	return pixel, clip[3] > 0 && clip[2] >= 0 && clip[2] <= clip[3]
}
