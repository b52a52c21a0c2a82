package city

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// kit is the few meshes and materials that the whole city is made of. Tints tell the objects apart.
type kit struct {
	box, pane, post, globe, crown, car *scene.Mesh
	matte, glass, lit, lamp, paint     *scene.Material
}

func (c *city) mesh(g scene.Geometry) *scene.Mesh {
	mesh, err := scene.NewMesh(g)
	c.failures = append(c.failures, err)
	return mesh
}

func (c *city) makeKit() {
	glowing := func(light vec3) *scene.Material {
		return scene.NewMaterial(scene.Surface{BaseColor: mgl32.Vec4{0.1, 0.1, 0.1, 1}, Roughness: 1, Emissive: light})
	}
	c.kit = kit{
		box:   c.mesh(scene.Cuboid(vec3{1, 1, 1})),
		pane:  c.mesh(pane()),
		post:  c.mesh(scene.Cylinder(0.5, 0.35, 1, 10)),
		globe: c.mesh(scene.Sphere(0.28, 20)),
		crown: c.mesh(crown()),
		car:   c.mesh(car()),
		matte: scene.NewMaterial(scene.Surface{Roughness: 0.9}),
		glass: scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(0x56687c), Metallic: 1, Roughness: 0.25}),
		paint: scene.NewMaterial(scene.Surface{Roughness: 0.3}),
		lit:   glowing(vec3{1.3, 0.8, 0.3}),
		lamp:  glowing(vec3{6, 4.2, 2}),
	}
}

// pane is a window that faces +Z.
func pane() scene.Geometry {
	const x, y = 0.65, 0.85
	return scene.Geometry{
		Positions: []vec3{{-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0}},
		Normals:   []vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

// crown is a lumpy ball, far finer than a distant tree needs.
func crown() scene.Geometry {
	g := scene.Sphere(1, 64)
	g.UV, g.Tangents = nil, nil
	for i, p := range g.Positions {
		wave := func(a, b float32) float32 { return float32(math.Sin(float64(7*a + 3*b))) }
		bumps := vec3{wave(p[1], p[2]), wave(p[2], p[0]), wave(p[0], p[1])}
		g.Positions[i], g.Normals[i] = p.Add(bumps.Mul(0.09)), p.Add(bumps.Mul(0.35)).Normalize()
	}
	return g
}

// car drives along +Z.
func car() (g scene.Geometry) {
	add := func(part scene.Geometry, at vec3, rotation mgl32.Quat, shade float32) {
		for _, index := range part.Indices {
			g.Indices = append(g.Indices, uint32(len(g.Positions))+index)
		}
		for i, p := range part.Positions {
			g.Positions, g.Normals = append(g.Positions, rotation.Rotate(p).Add(at)), append(g.Normals, rotation.Rotate(part.Normals[i]))
			g.Colors = append(g.Colors, mgl32.Vec4{shade, shade, shade, 1})
		}
	}
	level, onEdge := mgl32.QuatIdent(), mgl32.QuatRotate(math.Pi/2, vec3{0, 0, 1})
	add(scene.Cuboid(vec3{1.7, 0.6, 4.1}), vec3{0, 0.6, 0}, level, 1)
	add(scene.Cuboid(vec3{1.5, 0.45, 2.1}), vec3{0, 1.12, -0.25}, level, 0.03)
	add(scene.Cuboid(vec3{1.56, 0.07, 2.16}), vec3{0, 1.38, -0.25}, level, 1)
	for wheel := range 4 {
		add(scene.Cylinder(0.33, 0.33, 0.24, 16), vec3{1.56 * (float32(wheel&1) - 0.5), 0.33, 2.6 * (float32(wheel>>1) - 0.5)}, onEdge, 0.01)
	}
	return g
}
