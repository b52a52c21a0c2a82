package selftest

import "github.com/weft/weft/scene"

// occlusion slides two walls over a field of cards, with a narrow gap between them. Each frame uncovers others.
func occlusion(s *stage) script {
	const cards, side = 12 * 9, 10
	for i := range cards {
		s.show(cell(i, side).grown(-2), 0, s.unlit(noise(i)))
	}
	wall := func(frame, i int) rect { return rect{float32(37*frame + 83*i - 70), 0, 80, height} }
	walls := [...]scene.Object{s.show(wall(0, 0), 10, s.unlit(white)), s.show(wall(0, 1), 10, s.unlit(white))}
	return func(frame int, want *expectation) {
		for i := range cards {
			want.fill(cell(i, side).grown(-2), noise(i))
		}
		for i, o := range walls {
			s.SetPose(o, wall(frame, i).pose(10))
			want.fill(wall(frame, i), white)
		}
	}
}

// levels shows a square at three sizes. Each of its levels of detail has another colour, and one size calls for it.
func levels(s *stage) script {
	square := func(level int) (g scene.Geometry) {
		unit.appendTo(&g, noise(level))
		return g
	}
	g := square(0)
	g.Levels = []scene.Level{{Geometry: square(1), Error: 1.0 / 30}, {Geometry: square(2), Error: 1.0 / 15}}
	mesh, material := s.mesh(g), s.unlit(white)
	area := func(level int) rect {
		return rect{float32(4 + 44*level), 8, float32(int(40) >> level), float32(int(40) >> level)}
	}
	for level := range 3 {
		s.add(scene.Spec{Mesh: mesh, Material: material, Pose: area(level).pose(0)})
	}
	return func(_ int, want *expectation) {
		for level := range 3 {
			want.fill(area(level), noise(level))
		}
	}
}
