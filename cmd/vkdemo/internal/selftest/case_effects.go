package selftest

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// glass shows a card through a thin, tinted pane and through a solid that absorbs.
func glass(s *stage) script {
	const passed = 0.96 // The rest is reflected, head on.
	wall, wallColor := whole.grown(-8), rgb{0.9, 0.8, 0.7}
	pane, block, tint := rect{16, 24, 40, 48}, rect{72, 24, 40, 48}, rgb{0.9, 0.5, 0.3}
	s.show(wall, 0, s.unlit(wallColor))
	s.show(pane, 10, s.material(scene.Surface{BaseColor: tint.Vec4(1), Transmission: scene.Transmission{Strength: 1}}))
	solid := scene.Transmission{Strength: 1, Thickness: 2, AttenuationColor: tint, AttenuationDistance: 1}
	s.add(scene.Spec{Mesh: s.mesh(block.geometry()), Material: s.material(scene.Surface{Transmission: solid}), Pose: scene.At(0, 0, 10)})
	return func(_ int, want *expectation) {
		want.fill(wall, wallColor)
		want.paint(pane.corners(), func(_, _ float32, _ span) span { return roughly(times(wallColor, tint).Mul(passed)) })
		want.paint(block.corners(), func(_, _ float32, _ span) span { return roughly(times(wallColor, times(tint, tint)).Mul(passed)) })
	}
}

// panorama shows white cards under a picture of one colour, far brighter than white. As in sky, they vanish.
func panorama(s *stage) script {
	const strength = 0.01
	light := rgb{20, 45, 70}
	picture := scene.NewFloatImage(image.Rect(0, 0, 32, 16))
	for i := range 32 * 16 {
		picture.SetFloat(i%32, i/32, light.Vec4(1))
	}
	texture, err := scene.NewTexture(tampered(s, picture), scene.EncodingLinear)
	s.note(err)
	environment := s.Environment()
	environment.Sky = scene.Sky{Panorama: scene.Panorama{Texture: texture, Strength: strength}}
	s.SetEnvironment(environment)
	cards := whiteCards(s, 0)
	return func(_ int, want *expectation) {
		for _, card := range cards {
			want.paint(card.corners(), func(_, _ float32, _ span) span { return roughly(light.Mul(strength)) })
		}
	}
}

// effects shows a decal on a wall, a glowing card, and a particle that is thrown and falls.
func effects(s *stage) script {
	const side = 8
	wall, wallColor := rect{8, 8, 48, 80}, rgb{0.3, 0.3, 0.3}
	mark, markColor := rect{40, 32, 32, 24}, rgb{0.8, 0.1, 0.1} // Half of it lies beside the wall.
	s.show(wall, 0, s.unlit(wallColor))
	s.add(scene.Spec{
		Mesh:     s.mesh(scene.Cuboid(mgl32.Vec3{1, 1, 1})),
		Material: s.material(scene.Surface{Unlit: true, Decal: true, BaseColor: markColor.Vec4(1)}),
		Pose: scene.Pose{
			Position: mgl32.Vec3{mark.x + mark.width/2, mark.y + mark.height/2, 0},
			Rotation: mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}),
			Scale:    mgl32.Vec3{mark.width, 4, mark.height},
		},
	})
	card, glow := rect{96, 8, 24, 16}, rgb{0.1, 0.4, 0.2}
	s.SetHighlight(s.show(card, 0, s.unlit(wallColor)), tampered(s, scene.Highlight{Glow: glow}))

	sparkColor := rgb{0.9, 0.7, 0.2}
	spark, err := scene.NewEffect(tampered(s, scene.Particles{
		Life: 10, Speed: 12, Force: mgl32.Vec3{8, -4, 0}, Colors: []mgl32.Vec4{sparkColor.Vec4(1)}, Sizes: []float32{side},
		Texture: s.texture(opaqueBitmap(1, 1, func(_, _ int) rgb { return white })),
	}))
	s.note(err)
	return func(frame int, want *expectation) {
		if frame == 0 {
			s.Burst(spark, scene.At(80, 48, 10), 1)
		}
		age := float32(frame)
		want.fill(wall, wallColor)
		want.fill(rect{mark.x, mark.y, mark.width / 2, mark.height}, markColor)
		want.fill(card, wallColor.Add(glow))
		want.fill(rect{80 - side/2, 48 - side/2, side, side}.moved(4*age*age, 12*age-2*age*age), sparkColor)
	}
}
