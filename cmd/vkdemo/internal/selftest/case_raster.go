package selftest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// readback shows every level of each channel, on a picture whose rows have an odd length.
// All of it changes in each frame, so the copy of another frame is wrong.
func readback(s *stage) script {
	return func(frame int, want *expectation) {
		view := s.Views()[0]
		view.Background = noise(frame).Vec4(1)
		s.SetViews(view)
		want.clear(noise(frame))
		for i := range 256 {
			level := i + 50*frame
			color := rgb{decoded[level%256], decoded[255-level%256], decoded[level*7%256]}
			area := rect{float32(i % 16 * 7), float32(i / 16 * 4), 7, 4}
			s.DrawRect(scene.Rect{X: area.x, Y: float32(want.size.Y) - area.y - area.height, Width: area.width, Height: area.height}, color.Vec4(1))
			want.fill(area, color)
		}
	}
}

// depth shows overlapping cards in perspective, added in no order, and two that face away.
func depth(s *stage) script {
	const cards = 8
	camera := s.inPerspective()
	card := func(i int) (area rect, z float32) {
		return rect{float32(14 + 8*i), float32(24 + 4*i), 36, 24}, float32(5*i - 20)
	}
	for i := range cards {
		shuffled := i * 3 % cards
		area, z := card(shuffled)
		s.show(area, z, s.unlit(noise(shuffled)))
	}
	showBack := func(area rect, doubleSided bool) {
		pose := area.pose(0)
		pose.Position[0] += area.width
		pose.Rotation = mgl32.QuatRotate(math.Pi, mgl32.Vec3{0, 1, 0})
		s.add(scene.Spec{Mesh: s.square, Material: s.material(scene.Surface{Unlit: true, DoubleSided: doubleSided}), Pose: pose})
	}
	twoSided := rect{100, 4, 20, 12}
	showBack(twoSided, true)
	showBack(twoSided.moved(-24, 0), false)

	return func(_ int, want *expectation) {
		want.fill(twoSided, white)
		for i := range cards {
			area, z := card(i)
			want.fillQuad(area.corners().mapped(projection(camera.Eye, z)), noise(i))
		}
	}
}

// projection returns where a point at height z falls on the plane z = 0, seen from an eye or a light.
func projection(from mgl32.Vec3, z float32) func(mgl32.Vec2) mgl32.Vec2 {
	return func(point mgl32.Vec2) mgl32.Vec2 {
		return from.Vec2().Add(point.Sub(from.Vec2()).Mul(from.Z() / (from.Z() - z)))
	}
}

// cutouts shows one texture of rising alpha at two cutoffs. What is farther away, and added later, shows in the holes.
func cutouts(s *stage) script {
	const side = 8 // Texels, and pixels to a texel.
	alpha := func(x, y int) float32 { return (float32((x+3*y)%side) + 0.5) / side }
	texture := s.texture(bitmap(side, side, func(x, y int) mgl32.Vec4 { return noise(x, y).Vec4(alpha(x, y)) }))
	cutoffs := []float32{0.25, 0.75}
	area := func(i int) rect { return cell(i, side*side).moved(0, 16) }
	for i, cutoff := range cutoffs {
		surface := unlitSurface(white, scene.Map{Texture: texture, Sampler: nearest})
		surface.Alpha, surface.AlphaCutoff = scene.Mask, cutoff
		s.show(area(i), 10, s.material(surface))
	}
	wall, wallColor := rect{0, 0, width, height / 2}, rgb{0.3, 0.02, 0.02}
	s.show(wall, 0, s.unlit(wallColor))

	return func(_ int, want *expectation) {
		want.fill(wall, wallColor)
		for i, cutoff := range cutoffs {
			for texel := range side * side {
				x, y := texel%side, texel/side
				if alpha(x, y) >= cutoff {
					want.fill(rect{float32(x * side), float32(y * side), side, side}.moved(area(i).x, area(i).y), noise(x, y))
				}
			}
		}
	}
}

// blending shows overlapping films, added in no order, between two opaque bars. The second frame reverses their order.
func blending(s *stage) script {
	const films = 7
	area := func(i int) rect { return rect{float32(6 + 8*i), float32(6 + 6*i), 64, 48} }
	alpha := func(i int) float32 { return 0.3 + 0.08*float32(i) }
	var objects [films]scene.Object
	for i := range films {
		shuffled := i * 3 % films
		surface := scene.Surface{Unlit: true, Alpha: scene.Blend, BaseColor: noise(shuffled).Vec4(alpha(shuffled))}
		objects[shuffled] = s.show(area(shuffled), 0, s.material(surface))
	}
	behind, inFront := rect{0, 30, width, 16}, rect{60, 0, 6, height}
	s.show(behind, -300, s.unlit(white))
	s.show(inFront, 90, s.unlit(noise(films)))

	return func(frame int, want *expectation) {
		want.fill(behind, white)
		for rank := range films {
			i := rank
			if frame > 0 {
				i = films - 1 - rank
			}
			// They are so far apart that depth and distance from the eye give one order.
			s.SetPose(objects[i], area(i).pose(float32(40*rank-240)))
			want.blend(area(i), noise(i), alpha(i))
		}
		want.fill(inFront, noise(films))
	}
}

// coverage shows strips that cover a share of a column or a row of pixels. Each of Vulkan's standard sample positions
// has a column and a row of the pixel to itself, so a strip k/samples wide covers exactly k samples.
func coverage(samples int) func(*stage) script {
	return func(s *stage) script {
		wallColor := rgb{0.05, 0.2, 0.1}
		s.show(whole, 0, s.unlit(wallColor))
		type strip struct {
			pixels rect
			share  float32
		}
		var strips []strip
		material := s.unlit(white)
		for k := 1; k <= samples; k++ {
			share := float32(k) / float32(samples)
			column, row := rect{float32(6 * k), 8, 1, 80}, rect{64, float32(10 * k), 56, 1}
			s.show(rect{column.x, column.y, share, column.height}, 10, material)
			s.show(rect{row.x, row.y, row.width, share}, 10, material)
			strips = append(strips, strip{column, share}, strip{row, share})
		}
		return func(_ int, want *expectation) {
			want.fill(whole, wallColor)
			for _, strip := range strips {
				want.blend(strip.pixels, white, strip.share)
			}
		}
	}
}

// renderTargets draws a moving card into a texture, which the same frame shows at two sizes.
func renderTargets(s *stage) script {
	const (
		side   = 32
		hidden = scene.Layers(2) // From the screen.
	)
	target, err := scene.NewTarget(scene.TargetSize{Width: side, Height: side})
	s.note(err)
	wallColor, cardColor, factor := noise(1), noise(2), rgb{1, 0.5, 0.25}
	onScreen, offScreen := viewOf(whole), viewOf(rect{0, 0, side, side})
	onScreen.Layers = 1
	offScreen.Layers, offScreen.Target, offScreen.Background = hidden, target, wallColor.Vec4(1)
	s.SetViews(onScreen, offScreen)
	card := s.add(scene.Spec{Mesh: s.square, Material: s.unlit(cardColor), Layers: hidden})
	small, large := rect{8, 50, side, side}, rect{56, 16, 2 * side, 2 * side}
	s.show(small, 0, s.textured(white, scene.Map{Texture: target, Sampler: nearest}))
	s.show(large, 0, s.textured(factor, scene.Map{Texture: target, Sampler: nearest}))

	return func(frame int, want *expectation) {
		area := rect{float32(2 + 7*frame), float32(3 + 2*frame), 12, 8}
		s.SetPose(card, area.pose(0))
		texel := func(x, y int) rgb {
			if area.contains(float32(x), float32(y)) {
				return cardColor
			}
			return wallColor
		}
		want.texels(small, 1, texel)
		want.texels(large, 2, func(x, y int) rgb { return times(factor, texel(x, y)) })
	}
}
