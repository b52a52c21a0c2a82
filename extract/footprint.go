package extract

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// projector finds where spheres fall in a view.
type projector struct {
	rows    [3]mgl32.Vec4 // Those of its matrix that give x, y and w.
	lengths [3]float32
}

func (v *view) projector() (p projector) {
	for i, row := range [...]int{0, 1, 3} {
		p.rows[i] = v.uniforms.ClipFromWorld.Row(row)
		p.lengths[i] = p.rows[i].Vec3().Len()
	}
	return p
}

// footprint returns a rectangle round a sphere, from 0 to 1 across the view and cut off at its edges.
func (p *projector) footprint(s *geom.Sphere) (low, high mgl32.Vec2) {
	along := func(i int) (least, most float32) {
		row, reach := &p.rows[i], s.Radius*p.lengths[i]
		middle := row[0]*s.Center[0] + row[1]*s.Center[1] + row[2]*s.Center[2] + row[3]
		return middle - reach, middle + reach
	}
	near, far := along(2)
	if !(near > 0) {
		return mgl32.Vec2{}, mgl32.Vec2{1, 1}
	}
	for axis := range 2 {
		least, most := along(axis)
		low[axis] = mgl32.Clamp(geom.Min(least/near, least/far)/2+0.5, 0, 1)
		high[axis] = mgl32.Clamp(geom.Max(most/near, most/far)/2+0.5, 0, 1)
	}
	return low, high
}
