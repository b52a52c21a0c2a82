package main

import (
	"errors"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// paint is a texel of the palette. Every sculpture has the one material, so a drone of many colours is one mesh.
type paint int

const (
	armor paint = iota
	suit
	cloth
	visor
	shell
	brass
	eye
	venom
)

var paints = [...]struct {
	color                     uint32
	roughness, metallic, glow float32
}{
	armor: {color: 0xe8ecf2, roughness: 0.4},
	suit:  {color: 0x2a3550, roughness: 0.7},
	cloth: {color: 0x1080c8, roughness: 0.9, glow: 0.15},
	visor: {color: 0x5ce1ff, roughness: 0.3, glow: 5},
	shell: {color: 0x9a8fa8, roughness: 0.45, metallic: 0.1},
	brass: {color: 0xf0a040, roughness: 0.4, metallic: 0.3},
	eye:   {color: 0xff1838, roughness: 0.5, glow: 3.5},
	venom: {color: 0xa030ff, roughness: 0.5, glow: 3.5},
}

func newPalette() (*scene.Material, error) {
	var err error
	row := func(texel func(p paint) mgl32.Vec4) scene.Map {
		picture := scene.NewFloatImage(image.Rect(0, 0, len(paints), 1))
		for p := range paints {
			picture.SetFloat(p, 0, texel(paint(p)))
		}
		texture, textureErr := scene.NewTextureWith(picture, scene.TextureOptions{NoMipmaps: true})
		err = errors.Join(err, textureErr)
		return scene.Map{Texture: texture, Sampler: scene.Sampler{Magnify: scene.Nearest, Minify: scene.Nearest}}
	}
	surface := scene.Surface{
		Metallic: 1, Roughness: 1, Emissive: mgl32.Vec3{1, 1, 1},
		BaseColorMap:         row(func(p paint) mgl32.Vec4 { return scene.SRGB(paints[p].color) }),
		EmissiveMap:          row(func(p paint) mgl32.Vec4 { return scene.SRGB(paints[p].color).Mul(paints[p].glow) }),
		MetallicRoughnessMap: row(func(p paint) mgl32.Vec4 { return mgl32.Vec4{0, paints[p].roughness, paints[p].metallic, 1} }),
	}
	return scene.NewMaterial(surface), err
}

// sculpture is shapes joined into one mesh. It has no normals, and so is shaded in facets.
type sculpture struct {
	scene.Geometry
	// skin, if set, binds each vertex that is added.
	skin func(position mgl32.Vec3) (joints [4]uint16, weights mgl32.Vec4)
}

// add places a shape by some matrices, of which the last applies first.
func (s *sculpture) add(shape scene.Geometry, p paint, places ...mgl32.Mat4) {
	matrix := mgl32.Ident4()
	for _, place := range places {
		matrix = matrix.Mul4(place)
	}
	first := uint32(len(s.Positions))
	for corners := range slices.Chunk(shape.Indices, 3) {
		a, b, c := shape.Positions[corners[0]], shape.Positions[corners[1]], shape.Positions[corners[2]]
		if b.Sub(a).Cross(c.Sub(a)).Len() > 1e-6 { // A third of a coarse round shape's triangles have no area, at its poles.
			s.Indices = append(s.Indices, first+corners[0], first+corners[1], first+corners[2])
		}
	}
	for _, position := range shape.Positions {
		position = mgl32.TransformCoordinate(position, matrix)
		s.Positions = append(s.Positions, position)
		s.UV = append(s.UV, mgl32.Vec2{(float32(p) + 0.5) / float32(len(paints)), 0.5})
		if s.skin != nil {
			joints, weights := s.skin(position)
			s.Joints, s.Weights = append(s.Joints, joints), append(s.Weights, weights)
		}
	}
}

// Short names, since a sculpture is a long list of them.
var (
	at      = mgl32.Translate3D
	stretch = mgl32.Scale3D
	pitch   = mgl32.HomogRotate3DX
	yaw     = mgl32.HomogRotate3DY
)

func box(x, y, z float32) scene.Geometry { return scene.Cuboid(mgl32.Vec3{x, y, z}) }

func faceted(shape scene.Geometry) scene.Geometry {
	shape.Normals = nil
	return shape
}
