package gallery

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

var (
	sculpturePlace = vec3{0, 2.35, 0.8}
	lamplight      = vec3{1, 0.58, 0.24}
)

func (g *gallery) addExhibits() {
	g.addSculpture(paint(0xd0c8c0, 0.6))
	g.addSpheres(paint(0x3c4250, 0.45))
	g.addGlass()
	g.addFinishes(paint(0x3c4250, 0.45))
}

// addFinishes stands car paint, solid glass and velvet at the front of the pool.
func (g *gallery) addFinishes(slate *scene.Material) {
	flakes := g.texture(relief(dimples), scene.EncodingLinear)
	flakes.Scale = mgl32.Vec2{16, 8}
	ball, plinth := g.mesh(scene.Sphere(0.36, 48)), g.mesh(scene.Cylinder(0.3, 0.3, 1, 32))
	for i, exhibit := range []struct {
		mesh *scene.Mesh
		scene.Surface
	}{
		{ball, scene.Surface{
			BaseColor: scene.SRGB(0x1848d8), Metallic: 0.8, Roughness: 0.4, NormalMap: flakes, NormalScale: 0.4,
			Clearcoat: scene.Clearcoat{Strength: 1, Roughness: 0.03},
		}},
		{ball, scene.Surface{Transmission: scene.Transmission{
			Strength: 1, Thickness: 0.3, AttenuationColor: vec3{0.8, 0.95, 0.9}, AttenuationDistance: 1, Dispersion: 1,
		}}},
		{g.mesh(cushion()), scene.Surface{BaseColor: scene.SRGB(0x580c30), Roughness: 1, Sheen: scene.Sheen{Color: vec3{1, 0.45, 0.6}, Roughness: 0.45}}},
	} {
		at := vec3{1.5 * float32(i-1), -0.4, 6.6}
		g.put(plinth, slate, at)
		g.put(exhibit.mesh, scene.NewMaterial(exhibit.Surface), at.Add(vec3{0, 0.85, 0}))
	}
}

// cushion is a ball gathered into folds.
func cushion() scene.Geometry {
	const folds, depth = 12, 0.07
	g := scene.Sphere(0.36, 96)
	for i, point := range g.Positions {
		angle := float32(math.Atan2(float64(point[2]), float64(point[0])))
		outward := vec3{point[0], 0, point[2]}
		g.Positions[i] = point.Add(outward.Mul(depth * cos(folds*angle)))
		slope := depth * folds * sin(folds*angle) / 0.36
		g.Normals[i] = g.Normals[i].Add(outward.Cross(up).Mul(slope)).Normalize()
	}
	return g
}

// addSculpture stands it in the pool. Its base goes on under the water, where the mirror's clip plane must cut it off.
func (g *gallery) addSculpture(marble *scene.Material) {
	x, z := sculpturePlace[0], sculpturePlace[2]
	g.put(g.mesh(scene.Cylinder(2, 2, 1, 64)), marble, vec3{x, -0.45, z})
	g.put(g.mesh(scene.Cylinder(1.5, 1.5, 0.2, 64)), marble, vec3{x, 0.15, z})
	g.Add(scene.Spec{
		Mesh: g.mesh(scene.Torus(2.05, 0.035, 96)), Material: glow(vec3{1.2, 0.9, 0.55}), NoShadows: true,
		Pose: scene.Pose{Position: sculpturePlace.Sub(vec3{0, 0.06, 0}), Rotation: mgl32.QuatRotate(math.Pi/2, vec3{1, 0, 0})},
	})
	g.SetLight(g.Add(scene.Spec{Pose: scene.At(x, 0.75, z+0.5)}), scene.Light{Color: lamplight, Intensity: 3, Range: 4})
	gold := g.put(g.mesh(knot(1.35, 0.25)), metal(0xffd488, 0.27), sculpturePlace)
	g.moves = append(g.moves, func(seconds float64) {
		const speed = 0.3 // Radians a second.
		g.SetRotation(gold, turn(speed*looped(seconds, 2*math.Pi/speed)-0.2))
	})
}

// addSpheres lines up metals on the left, and other materials on the right.
func (g *gallery) addSpheres(slate *scene.Material) {
	hammered, pierced := g.texture(relief(dimples), scene.EncodingLinear), g.texture(picture(lattice), scene.EncodingSRGB)
	hammered.Scale, pierced.Scale = mgl32.Vec2{2, 1}, mgl32.Vec2{3, 1.5}
	glass := scene.NewMaterial(scene.Surface{BaseColor: mgl32.Vec4{0.3, 0.85, 1, 0.55}, Metallic: 0.6, Roughness: 0.08, Alpha: scene.Blend})
	cage := scene.NewMaterial(scene.Surface{
		BaseColor: scene.SRGB(0xd8b070), Metallic: 0.7, Roughness: 0.45, BaseColorMap: pierced, Alpha: scene.Mask, DoubleSided: true,
	})
	copper := scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(0xf8b898), Metallic: 1, Roughness: 0.28, NormalMap: hammered})
	ball, core, plinth := g.mesh(scene.Sphere(0.46, 48)), g.mesh(scene.Sphere(0.17, 16)), g.mesh(scene.Cylinder(0.4, 0.4, 1, 32))
	for row, materials := range [2][4]*scene.Material{
		{metal(0xf4f4f8, 0.04), metal(0xd8dce4, 0.35), metal(0xffd98a, 0.6), copper},
		{paint(0xc41e24, 0.12), paint(0x2f9f8c, 0.8), glass, cage},
	} {
		for i, material := range materials {
			along := float32(i)
			at := vec3{float32(2*row-1) * (2.85 + 0.92*along - 0.06*along*along), -0.46, 1.6 + 1.15*along}
			g.put(plinth, slate, at)
			at[1] += 0.95
			g.put(ball, material, at)
			if material == cage || material == glass {
				g.SetLight(g.put(core, glow(lamplight.Mul(5)), at), scene.Light{Color: lamplight, Intensity: 1.2, Range: 3})
			}
		}
	}
}

// addGlass stands up coloured discs that overlap.
func (g *gallery) addGlass() {
	const radius = 0.85
	pane, rim, brass := g.mesh(scene.Cylinder(radius, radius, 0.02, 48)), g.mesh(scene.Torus(radius, 0.025, 48)), metal(0x806848, 0.4)
	glass := scene.NewMaterial(scene.Surface{BaseColor: mgl32.Vec4{1, 1, 1, 0.65}, Roughness: 0.1, Alpha: scene.Blend})
	for i, color := range []uint32{0xff3878, 0xffc020, 0x20b8ff} {
		height := []float32{2.5, 3.2, 2.3}[i]
		at := vec3{-8.2 + 1.05*float32(i), height, -2.6 - 0.25*float32(i)}
		pose := scene.Pose{Position: at, Rotation: mgl32.QuatRotate(math.Pi/2, vec3{1, 0, 0})}
		g.Add(scene.Spec{Mesh: pane, Material: glass, Pose: pose, Tint: scene.SRGB(color)})
		g.Add(scene.Spec{Mesh: rim, Material: brass, Pose: pose})
		g.put(g.mesh(scene.Cylinder(0.03, 0.02, height-radius, 8)), brass, vec3{at[0], (height - radius) / 2, at[2]})
	}
}

// addScreen shows what the second view sees.
func (g *gallery) addScreen(broadcast *scene.Texture) {
	const width, height, middle = 2.8, 1.75, 2.9
	frame := metal(0x303038, 0.5)
	stand := g.Add(scene.Spec{Pose: scene.Pose{Position: vec3{7.3, 0, -2.6}, Rotation: turn(-0.4)}})
	g.Add(scene.Spec{Parent: stand, Mesh: g.mesh(scene.Cuboid(vec3{width + 0.14, height + 0.14, 0.1})), Material: frame, Pose: scene.At(0, middle, 0)})
	leg := g.mesh(scene.Cylinder(0.04, 0.04, middle-height/2, 8))
	for _, x := range []float32{-1.2, 1.2} {
		g.Add(scene.Spec{Parent: stand, Mesh: leg, Material: frame, Pose: scene.At(x, (middle-height/2)/2, 0)})
	}
	g.Add(scene.Spec{
		Parent: stand, Mesh: g.mesh(scene.Plane(width, height, 1)),
		Material: scene.NewMaterial(scene.Surface{Unlit: true, BaseColorMap: scene.Map{Texture: broadcast}}),
		Pose:     scene.Pose{Position: vec3{0, middle, 0.06}, Rotation: mgl32.QuatRotate(math.Pi/2, vec3{1, 0, 0})},
	})
}
