package gallery

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

func (g *gallery) shine(light scene.Light, from, at vec3) {
	g.SetLight(g.Add(scene.Spec{Pose: scene.Pose{Position: from, Rotation: mgl32.QuatBetweenVectors(vec3{0, 0, -1}, at.Sub(from))}}), light)
}

func (g *gallery) addLights() {
	// The moon keeps the shaded sides from going flat.
	g.shine(scene.Light{Kind: scene.DirectionalLight, Color: vec3{0.35, 0.55, 1}, Intensity: 0.35}, vec3{8, 6, 3}, vec3{})

	// This one throws the sculpture's shadow into the niche.
	spot := scene.Light{Kind: scene.SpotLight, Color: vec3{0.9, 0.95, 1}, Intensity: 3600, Range: 60, InnerCone: 0.09, OuterCone: 0.14, Shadows: true}
	g.shine(spot, vec3{1.3, 2.2, 18}, vec3{0, nicheMiddle + 0.1, arcadeZ})

	for i := range bays + 1 {
		x := (float32(i) - bays/2.0) * bayWidth
		if abs(x) < portalSide+1 {
			continue
		}
		wash := scene.Light{Kind: scene.SpotLight, Color: lamplight, Intensity: 32, Range: 7, InnerCone: 0.1, OuterCone: 0.6}
		g.shine(wash, vec3{x, 0.1, arcadeZ + 1.1}, vec3{x, 4, arcadeZ + 0.3})
	}
	for _, x := range []float32{-4.7, 4.7} {
		wash := scene.Light{Kind: scene.SpotLight, Color: lamplight, Intensity: 75, Range: 10, InnerCone: 0.05, OuterCone: 0.4}
		g.shine(wash, vec3{x, 0.1, arcadeZ + 1.5}, vec3{x, 5, arcadeZ + 0.7})
	}
	g.addLanterns()
}

// addLanterns hangs one in each arch, and sets more adrift on the pool.
func (g *gallery) addLanterns() {
	globe, cord, iron := g.mesh(scene.Sphere(0.2, 16)), g.mesh(scene.Cylinder(0.012, 0.012, 1, 4)), paint(0x202020, 0.6)
	paper := glow(lamplight.Mul(2.2))
	for i := range bays {
		at := vec3{float32(i-bays/2) * bayWidth, springing + archRadius - 1.1, arcadeZ}
		if abs(at[0]) < portalSide {
			continue
		}
		g.put(cord, iron, at.Add(vec3{0, 0.6, 0}))
		lantern := g.Add(scene.Spec{Mesh: globe, Material: paper, Pose: scene.Pose{Position: at}, NoShadows: true})
		g.SetLight(lantern, scene.Light{Color: lamplight, Intensity: 9, Range: 5})
	}

	shade := scene.Cylinder(0.06, 0.07, 0.12, 12)
	for _, p := range shade.Positions {
		shade.Colors = append(shade.Colors, vec3{1, 0.62 - 4.5*p[1], 0.27 - 4*p[1]}.Vec4(1))
	}
	float, flame := g.mesh(shade), scene.NewMaterial(scene.Surface{BaseColor: mgl32.Vec4{1, 0.85, 0.7, 1}, Unlit: true})
	for _, at := range []vec3{{-1.9, 0, 7}, {-2.1, 0, 9.3}, {1.9, 0, 7.4}, {2.3, 0, 9.4}, {-2.9, 0, 9}} {
		lantern, phase := g.Add(scene.Spec{Mesh: float, Material: flame, NoShadows: true}), g.between(0, 6)
		g.SetLight(lantern, scene.Light{Color: lamplight, Intensity: 0.8, Range: 2.5})
		g.moves = append(g.moves, func(seconds float64) {
			now := looped(seconds, 2*math.Pi/0.01) // Both speeds are multiples of 0.01.
			g.SetPosition(lantern, at.Add(vec3{0.25 * sin(0.21*now+phase), waterLevel + 0.05, 0.25 * cos(0.17*now+phase)}))
		})
	}
}
