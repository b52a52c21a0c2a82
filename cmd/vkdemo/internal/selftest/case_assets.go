package selftest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// uploads shows every texel of a texture and every vertex of a mesh, and then replaces both.
func uploads(s *stage) script {
	const columns, side = width / 2, 2 // A side of the mesh's squares, in pixels.
	left, right := rect{0, 0, columns, height}, rect{columns, 0, columns, height}
	mosaic := func(color func(x, y int) rgb) (g scene.Geometry) {
		for y := range height / side {
			for x := range columns / side {
				rect{right.x + float32(x*side), float32(y * side), side, side}.appendTo(&g, color(x, y))
			}
		}
		return g
	}
	texture, mesh := s.texture(opaqueBitmap(columns, height, speckles(0))), s.mesh(mosaic(speckles(0)))
	s.show(left, 0, s.textured(white, scene.Map{Texture: texture, Sampler: nearest}))
	s.add(scene.Spec{Mesh: mesh, Material: s.unlit(white)})

	return func(frame int, want *expectation) {
		if frame > 0 {
			s.note(texture.Replace(tampered(s, opaqueBitmap(columns, height, speckles(frame)))))
			s.note(mesh.Replace(tampered(s, mosaic(speckles(frame)))))
		}
		want.texels(left, 1, speckles(frame))
		want.texels(right, side, speckles(frame))
	}
}

// filtering shows a smooth ramp between two texels, a texture's third mipmap, and the three ways to wrap.
func filtering(s *stage) script {
	ramp := rect{0, 76, width, 16}
	ends := s.texture(opaqueBitmap(2, 1, func(x, _ int) rgb { return white.Mul(float32(x)) }))
	s.show(ramp, 0, s.textured(white, scene.Map{Texture: ends, Sampler: scene.Sampler{WrapU: scene.Clamp, NoMipmaps: true}}))

	const shrink = 4
	far := rect{104, 4, 16, 16}
	fine := s.texture(opaqueBitmap(shrink*16, shrink*16, speckles(0)))
	s.show(far, 0, s.textured(white, scene.Map{Texture: fine, Sampler: scene.Sampler{Magnify: scene.Nearest, Minify: scene.Nearest, Mipmaps: scene.Nearest}}))

	const texels, side = 4, 8
	columns := map[scene.Wrap][3 * texels]int{
		scene.Repeat:         {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3},
		scene.Clamp:          {0, 0, 0, 0, 0, 1, 2, 3, 3, 3, 3, 3},
		scene.MirroredRepeat: {3, 2, 1, 0, 0, 1, 2, 3, 3, 2, 1, 0},
	}
	band := func(wrap scene.Wrap) rect { return rect{0, 4 + 24*float32(wrap), 3 * texels * side, 16} }
	stripes := s.texture(opaqueBitmap(texels, 1, speckles(1)))
	for wrap := range scene.Wrap(len(columns)) {
		m := scene.Map{Texture: stripes, Sampler: nearest, Scale: mgl32.Vec2{3, 1}, Offset: mgl32.Vec2{-1, 0}}
		m.Sampler.WrapU = wrap
		s.show(band(wrap), 0, s.textured(white, m))
	}

	return func(_ int, want *expectation) {
		want.paint(ramp.corners(), func(x, _ float32, _ span) span {
			const precision = 1.0 / 16 // Of a texel: the least that Vulkan allows.
			weight := mgl32.Clamp(2*x/width-0.5, 0, 1)
			return span{white.Mul(weight - precision), white.Mul(weight + precision)}
		})
		want.texels(far, 1, func(x, y int) (mean rgb) {
			for i := range shrink * shrink {
				mean = mean.Add(speckles(0)(shrink*x+i%shrink, shrink*y+i/shrink).Mul(1.0 / (shrink * shrink)))
			}
			return mean
		})
		for wrap, column := range columns {
			want.texels(band(wrap), side, func(x, _ int) rgb { return speckles(1)(column[x], 0) })
		}
	}
}

// materials gives each cell a material of its own. In turn they have no texture, a shared one, and one to themselves.
func materials(s *stage) script {
	const side, count, shared = 4, width * height / 16, 5
	// pattern returns the key of a material's texture.
	pattern := func(i int) (key int, textured bool) {
		if i%3 == 1 {
			return i % shared, true
		}
		return shared + i, i%3 == 2
	}
	textures := map[int]*scene.Texture{}
	for i := range count {
		var m scene.Map
		if key, textured := pattern(i); textured {
			if textures[key] == nil {
				textures[key] = s.texture(opaqueBitmap(2, 2, speckles(key)))
			}
			m = scene.Map{Texture: textures[key], Sampler: nearest}
		}
		s.show(cell(i, side), 0, s.textured(noise(i), m))
	}
	return func(_ int, want *expectation) {
		for i := range count {
			want.fill(cell(i, side), noise(i))
			if key, textured := pattern(i); textured {
				want.texels(cell(i, side), side/2, func(x, y int) rgb { return times(noise(i), speckles(key)(x, y)) })
			}
		}
	}
}

// meshes gives each cell a mesh of its own, of one to seven bars. One needs indices of over 16 bits, and megabytes.
func meshes(s *stage) script {
	const side, count = 8, width * height / 64
	bars := func(i int) int { return 1 + i%7 }
	bar := func(i, j int) rect { return rect{float32(j), 0, 1, float32(1 + (i/7+j)%7)} }
	material := s.unlit(white)
	for i := range count {
		var g scene.Geometry
		if i == count/2 {
			for len(g.Positions) <= math.MaxUint16 {
				unit.appendTo(&g, white)
			}
			g.Indices = nil
		}
		for j := range bars(i) {
			bar(i, j).appendTo(&g, noise(i, j))
		}
		s.add(scene.Spec{Mesh: s.mesh(g), Material: material, Pose: scene.At(cell(i, side).x, cell(i, side).y, 0)})
	}
	return func(_ int, want *expectation) {
		for i := range count {
			for j := range bars(i) {
				want.fill(bar(i, j).moved(cell(i, side).x, cell(i, side).y), noise(i, j))
			}
		}
	}
}

// instances gives each pixel an object with its own tint. That is three pages, and enough draws to share among workers.
func instances(s *stage) script {
	material := s.unlit(white)
	for i := range width * height {
		s.add(scene.Spec{Mesh: s.square, Material: material, Pose: cell(i, 1).pose(0), Tint: noise(i%width, i/width).Vec4(1)})
	}
	return func(_ int, want *expectation) {
		want.texels(whole, 1, func(x, y int) rgb { return noise(x, y) })
	}
}
