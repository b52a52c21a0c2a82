package extract

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
)

const cubeFaces = 6

// planPoints is planSpots for point lights.
func (x *Extractor) planPoints(main *view) {
	for shadow := range main.points {
		nearest, bounds := x.nearestWithout(x.lights.castingAllRound)
		if nearest == nil {
			return
		}
		nearest.PointShadow = float32(shadow + 1)
		for _, v := range x.cameras {
			if v.shaded && v.volume.Touches(*bounds) {
				v.points[shadow] = x.pointMap(nearest, v, main)
			}
		}
	}
}

// pointMap is spotMap for a point light. It returns the first face, which the others follow among the views.
func (x *Extractor) pointMap(light *placedLight, v, main *view) *view {
	layers := v.layers
	if v.Mirrored {
		layers = main.layers
	}
	for _, other := range x.cameras {
		if made := other.points[int(light.PointShadow)-1]; made != nil && made.layers == layers {
			return made
		}
	}
	side, reach := max(x.in.ShadowSize/3, 1), 1/geom.Sqrt(light.InverseRangeSquared)
	camera := geom.Camera{FOV: 1, Near: min(reach/1000, 0.05), Far: reach}
	projection := camera.Projection(1)
	projection[0] = max(1-2*drawlist.PointShadowMargin/float32(side), 0.5)
	projection[5] = projection[0]

	first := x.viewCount
	for face := range cubeFaces {
		column, row := face%3, face/3
		var axes [3]mgl32.Vec3
		axes[0][(column+1)%3] = 1
		axes[1][(column+2)%3] = 1
		axes[2][column] = float32(2*row - 1) // A camera looks down -Z.
		from := func(axis mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(light.Position)) }

		p := x.addView(shadowView, image.Rect(column*side, row*side, (column+1)*side, (row+1)*side), layers)
		p.setCamera(mgl32.Mat4FromRows(from(axes[0]), from(axes[1]), from(axes[2]), mgl32.Vec4{3: 1}), projection, false)
		p.firstFace, p.uniforms.Eye = x.views[first], main.uniforms.Eye
		p.uniforms.PointShadows[0] = drawlist.PointShadow{DepthBias: -projection[10], DepthScale: projection[14]}
	}
	return x.views[first]
}

// shadePoints is view.shade for point lights.
func (x *Extractor) shadePoints(v *view) {
	for i, first := range v.points {
		if first == nil {
			continue
		}
		shadow := &v.uniforms.PointShadows[i]
		*shadow = first.uniforms.PointShadows[0]
		for face, source := range x.views[first.index:][:cubeFaces] {
			if source.Objects() > 0 {
				shadow.Layer = float32(source.Layer)
				shadow.Faces |= 1 << face
			}
		}
	}
}
