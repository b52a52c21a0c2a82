package selftest

import (
	"context"
	"image"
	"image/color"
	"math"

	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// measuring shows cards in perspective, which move in each frame. Even frames are judged as falseColor, so the last must be odd.
func measuring(s *stage) script {
	const cards = 6
	camera := s.inPerspective()
	var objects []scene.Object
	for i := range cards {
		objects = append(objects, s.show(unit, 0, s.unlit(noise(i))))
	}
	return func(frame int, want *expectation) {
		if frame%2 == 0 {
			want.clear(falseColor(0, 0))
		}
		for i, object := range objects {
			area, z := rect{float32(14 + 10*i + frame), float32(20 + 6*i), 36, 24}, 7.13*float32(i)-20+0.3*float32(frame)
			s.SetPose(object, tampered(s, area.pose(z)))
			shown := noise(i)
			if frame%2 == 0 {
				shown = falseColor(eyeHeight-z, object.ID())
			}
			want.fillQuad(area.corners().mapped(projection(camera.Eye, z)), shown)
		}
	}
}

// falseColor shows an ID in red, and a depth in green and blue: a level of those is half a metre, and a millimetre.
func falseColor(depth float32, id uint32) rgb {
	if id == 0 {
		return rgb{}
	}
	millimetres := int(math.Round(float64(depth) * 1000))
	upAndDown := max(millimetres%510-255, 255-millimetres%510)
	return rgb{decoded[id*37%256], decoded[millimetres/500%256], decoded[upAndDown]}
}

// measuredPicture asks for a frame's measurement, as a picture.
func measuredPicture(ctx context.Context, r *render.Renderer, frame int) *job.Future[*image.RGBA] {
	return job.Then(ctx, r.Measure(ctx, render.MainView), job.Inline, func(_ context.Context, m *render.Measurement) (*image.RGBA, error) {
		for i := 0; frame%2 == 0 && i < len(m.IDs); i++ {
			shown := falseColor(m.Depth[i], m.IDs[i])
			if m.IDs[i] == 0 && !math.IsInf(float64(m.Depth[i]), 1) {
				shown = white
			}
			m.Color.SetRGBA(i%m.Size.X, i/m.Size.X, color.RGBA(quantize(shown.Vec4(1))))
		}
		return m.Color, nil
	})
}

// meshUpdates shows one mesh of tiles. In each frame a longer run of them shrinks or grows, and changes its colours.
func meshUpdates(s *stage) script {
	const side, tiles, corners = 4, width * height / 16, 4
	var all scene.Geometry
	areas, colors := make([]rect, tiles), make([]rgb, tiles)
	for i := range tiles {
		areas[i], colors[i] = cell(i, side), noise(i)
		areas[i].appendTo(&all, colors[i])
	}
	mesh := s.mesh(all)
	s.add(scene.Spec{Mesh: mesh, Material: s.unlit(white)})
	return func(frame int, want *expectation) {
		var part scene.Geometry
		first := 300 - 70*frame
		for i := first; i < first+170*frame; i++ {
			areas[i], colors[i] = cell(i, side).grown(-float32(frame%2)), noise(i, frame)
			areas[i].appendTo(&part, colors[i])
		}
		s.note(mesh.Update(first*corners, tampered(s, scene.Vertices{Positions: part.Positions, Colors: part.Colors})))
		for i, area := range areas {
			want.fill(area, colors[i])
		}
	}
}
