package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// effects are what is seen but has no part in the rules. Scorches and flashes are pools, whose oldest is used again.
type effects struct {
	fire, smoke, shrapnel, sparks, dust *scene.Effect

	scorches   [40]scene.Object
	flashes    [4]flash
	explosions int
}

type flash struct {
	object    scene.Object
	intensity float32
}

func newEffects(s *scene.Scene, m *maker) *effects {
	e := &effects{
		smoke: m.effect(scene.Particles{
			Life: 1.5, Radius: 0.5, Speed: 2.5, Spread: math.Pi, Drag: 3, Force: up.Mul(2.5), Variation: 0.5, Softness: 0.6,
			Colors: []mgl32.Vec4{{0.3, 0.12, 0.05, 0}, {0.06, 0.05, 0.06, 0.6}, {0.03, 0.03, 0.05, 0.3}, {0.03, 0.03, 0.05, 0}}, Sizes: []float32{1.2, 2.6},
		}),
		fire: m.effect(scene.Particles{
			Life: 0.75, Radius: 0.3, Speed: 9, Spread: math.Pi, Drag: 6, Force: up.Mul(3), Variation: 0.6, Additive: true,
			Colors: []mgl32.Vec4{{4, 2, 0.5, 1}, {2.6, 0.6, 0.06, 0.7}, {1.2, 0.12, 0.02, 0.5}, {0.2, 0, 0, 0}}, Sizes: []float32{1.1, 2.1, 1.6},
		}),
		shrapnel: m.effect(scene.Particles{
			Life: 0.9, Speed: 15, Spread: 1.7, Drag: 2.5, Force: up.Mul(-9), Variation: 0.7, Additive: true,
			Colors: []mgl32.Vec4{{14, 8, 3, 1}, {8, 2, 0.3, 1}, {2, 0.2, 0, 0}}, Sizes: []float32{0.2, 0.1},
		}),
		sparks: m.effect(scene.Particles{
			Life: 0.3, Speed: 10, Spread: 0.8, Drag: 5, Variation: 0.7, Additive: true,
			Colors: []mgl32.Vec4{{5, 9, 12, 1}, {0.3, 2, 4, 0}}, Sizes: []float32{0.22, 0.08},
		}),
		dust: m.effect(scene.Particles{
			Life: 0.6, Radius: 0.2, Speed: 1.4, Spread: 1.4, Drag: 3, Variation: 0.5,
			Colors: []mgl32.Vec4{{0.4, 0.36, 0.34, 0.4}, {0.3, 0.3, 0.34, 0}}, Sizes: []float32{0.3, 0.9},
		}),
	}
	splash, err := stencil(64, func(x, y float32) float32 {
		offset := mgl32.Vec3{2*x - 1, 0, 2*y - 1}
		angle := headingOf(offset)
		return 1.5 * (1 - offset.Len()/(0.78+0.12*sin(7*angle)+0.1*sin(12*angle+1)))
	})
	m.err = errors.Join(m.err, err)
	soot := scene.NewMaterial(scene.Surface{Decal: true, Unlit: true, BaseColor: faded(night, 0.8), BaseColorMap: scene.Map{Texture: splash}})
	cube := m.mesh(box(1, 1, 1))
	for i := range e.scorches {
		e.scorches[i] = s.Add(scene.Spec{Mesh: cube, Material: soot, Hidden: true})
	}
	for i := range e.flashes {
		e.flashes[i].object = s.Add(scene.Spec{})
	}
	return e
}

// pointing returns a pose from which particles leave in a direction.
func pointing(position, direction mgl32.Vec3) scene.Pose {
	return scene.Pose{Position: position, Rotation: mgl32.QuatBetweenVectors(up, direction)}
}

// explode takes the radius of what has burst.
func (e *effects) explode(t *scene.Tick, position mgl32.Vec3, radius float32) {
	pose := scene.Pose{Position: position}
	t.Burst(e.smoke, pose, int(14*radius))
	t.Burst(e.fire, pose, int(40*radius))
	t.Burst(e.shrapnel, pose, int(60*radius))

	e.explosions++
	scorch := e.scorches[e.explosions%len(e.scorches)]
	t.Teleport(scorch, scene.Pose{Position: atHeight(position, 0), Rotation: facing(float32(e.explosions)), Scale: mgl32.Vec3{6 * radius, 0.3, 6 * radius}})
	t.SetVisible(scorch, true)

	f := &e.flashes[e.explosions%len(e.flashes)]
	f.intensity = 220 * radius
	t.Teleport(f.object, scene.Pose{Position: position.Add(up)})
}

func (e *effects) update(t *scene.Tick) {
	for i := range e.flashes {
		f := &e.flashes[i]
		f.intensity = max(f.intensity*(1-easing(7, t.Delta))-10*float32(t.Delta), 0)
		t.SetLight(f.object, scene.Light{Color: beaconColor, Intensity: f.intensity, Range: 7})
	}
	for _, event := range t.AnimationEvents() {
		if event.Name == "step" {
			t.Burst(e.dust, scene.Pose{Position: atHeight(t.Pose(event.Root).Position, 0.2)}, 5)
		}
	}
}
