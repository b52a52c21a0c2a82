package world

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/physics"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/scene"
)

const (
	haloRadius   = 3 * physics.Radius
	fadeSteps    = physics.Rate // A body shrinks away over the last of its life.
	flashCount   = 32
	flashSeconds = 0.45
)

// Each fountain has a pair of colours, and its bodies lie between them.
var glowColors = [...][2]mgl32.Vec4{
	{{1, 0.06, 0.3, 1}, {0.5, 0.12, 1, 1}},
	{{0.02, 0.3, 1, 1}, {0.05, 0.9, 0.8, 1}},
	{{1, 0.16, 0.02, 1}, {1, 0.55, 0.06, 1}},
}

func glowColor(fountain int32, between float32) mgl32.Vec4 {
	pair := &glowColors[uint32(fountain)%uint32(len(glowColors))]
	return pair[0].Add(pair[1].Sub(pair[0]).Mul(between))
}

// glows shows the physics: its bodies, and a flash of light for the hardest of their collisions.
type glows struct {
	bodies []scene.Object
	ages   []int32 // As last shown.
	place  func(scene.Batch)
	state  *physics.State // While it is pinned.
	lead   float32        // Seconds from the state to the tick.

	flashes [flashCount]flash
	next    int // The oldest.
}

type flash struct {
	object    scene.Object
	color     mgl32.Vec3
	intensity float32 // At its start.
	life      float32 // From 1 down to 0.
}

func newGlows(s *scene.Scene, bodies int) (*glows, error) {
	shader, shaderErr := loadShader("glow.vert", "glow.frag")
	mesh, meshErr := scene.NewMesh(scene.Plane(2, 2, 1))
	if err := errors.Join(shaderErr, meshErr); err != nil {
		return nil, err
	}
	material := func(core, halo float32) *scene.Material {
		return scene.NewMaterial(scene.Surface{
			Alpha: scene.Blend, DoubleSided: true, Shader: shader, Parameters: [4]mgl32.Vec4{{core, halo, terrain.SeaLevel}},
		})
	}
	g := &glows{bodies: make([]scene.Object, bodies), ages: make([]int32, bodies)}
	ball, spark := material(physics.Radius/haloRadius, 0.9), material(0, 4)
	for i := range g.bodies {
		g.bodies[i], g.ages[i] = s.Add(scene.Spec{Mesh: mesh, Material: ball}), physics.Lifetime
	}
	for i := range g.flashes {
		g.flashes[i].object = s.Add(scene.Spec{Mesh: mesh, Material: spark, Hidden: true})
	}
	g.place = func(b scene.Batch) {
		positions, scales := b.Positions(), b.Scales()
		for i := range positions {
			positions[i], scales[i] = g.pose(b.Begin + i)
		}
	}
	return g, nil
}

func (g *glows) pose(i int) (position, scale mgl32.Vec3) {
	b := &g.state.Bodies[i]
	size := haloRadius * min(float32(physics.Lifetime-b.Age)/fadeSteps, 1)
	if b.Age < 0 {
		size = scene.Off
	}
	return b.Position.Add(b.Velocity.Mul(g.lead)), mgl32.Vec3{size, size, size}
}

func (g *glows) showBodies(t *scene.Tick, simulation *physics.Simulation) {
	g.state = simulation.States.Pin()
	defer simulation.States.Release()
	// The two clocks tick apart, so a state may be a step older or newer than the last. Carrying it on hides that.
	g.lead = mgl32.Clamp(float32(t.Time-float64(g.state.Steps)/physics.Rate), -2.0/physics.Rate, 2.0/physics.Rate)
	t.Update(g.bodies, g.place)
	for i := range g.bodies {
		b := &g.state.Bodies[i]
		if b.Age < 0 {
			continue
		}
		if b.Age < g.ages[i] { // It has been launched again.
			position, scale := g.pose(i)
			t.Teleport(g.bodies[i], scene.Pose{Position: position, Scale: scale})
			t.SetTint(g.bodies[i], glowColor(b.Fountain, terrain.Random(i, 0, 0)))
		}
		g.ages[i] = b.Age
	}
}

// showHits lights one flash a tick, for the collision that would look brightest, and dims the others.
func (g *glows) showHits(t *scene.Tick, simulation *physics.Simulation, eye mgl32.Vec3) {
	var best physics.Hit
	var brightest float32
	for hit, ok := simulation.Hits.Pop(); ok; hit, ok = simulation.Hits.Pop() {
		if seen := hit.Speed / (20 + hit.Position.Sub(eye).Len()); seen > brightest {
			best, brightest = hit, seen
		}
	}
	if brightest > 0 {
		f := &g.flashes[g.next]
		g.next = (g.next + 1) % flashCount
		f.color, f.intensity, f.life = glowColor(best.Fountain, 0.5).Vec3().Add(mgl32.Vec3{0.1, 0.1, 0.1}), best.Speed, 1
		t.Teleport(f.object, scene.Pose{Position: best.Position.Add(mgl32.Vec3{0, 0.6, 0}), Scale: mgl32.Vec3{1.5, 1.5, 1.5}})
		t.SetVisible(f.object, true)
	}
	for i := range g.flashes {
		f := &g.flashes[i]
		if f.life <= 0 {
			continue
		}
		t.SetLight(f.object, scene.Light{Color: f.color, Intensity: f.intensity * f.life * f.life, Range: 6})
		t.SetTint(f.object, mgl32.Vec4{min(f.color[0], 1), min(f.color[1], 1), min(f.color[2], 1), f.life * f.life})
		if f.life -= float32(t.Delta) / flashSeconds; f.life <= 0 {
			t.SetVisible(f.object, false)
		}
	}
}
