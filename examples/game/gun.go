package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const (
	reloadTime = 0.09 // Seconds.
	boltSpeed  = 30   // Metres a second.
	boltRadius = 0.2
	// mostBolts is more than are fired while one crosses the arena.
	mostBolts = 16
)

// gun fires bolts, each of which is a sphere cast along its way in every tick, and so passes through nothing.
type gun struct {
	bolts  [mostBolts]bolt
	fired  int
	reload float32 // Seconds until the next shot.
}

type bolt struct {
	object scene.Object
	scene.Ray
	flying bool
}

func newGun(s *scene.Scene, m *maker) *gun {
	mesh := m.mesh(scene.Sphere(1, 6))
	light := scene.NewMaterial(scene.Surface{BaseColor: night, Emissive: cyan.Vec3().Mul(14), Alpha: scene.Add})
	g := new(gun)
	for i := range g.bolts {
		g.bolts[i].object = s.Add(scene.Spec{Mesh: mesh, Material: light, Hidden: true})
	}
	return g
}

// shot is what a bolt would touch within some metres.
func shot(ray scene.Ray, metres float32) scene.Cast {
	return scene.Cast{Ray: ray, Radius: boltRadius, MaxDistance: scene.Exactly(metres), Layers: wallLayer | droneLayer}
}

func (g *gun) update(t *scene.Tick, a *arena, trigger bool) {
	g.reload = max(g.reload-float32(t.Delta), 0)
	for i := range g.bolts {
		if b := &g.bolts[i]; b.flying {
			b.fly(t, a)
		}
	}
	if trigger && g.reload == 0 {
		g.fire(t, a)
	}
	t.SetLight(a.hero.muzzle, scene.Light{Color: cyan.Vec3(), Intensity: 14 * g.reload / reloadTime, Range: 5})
}

func (g *gun) fire(t *scene.Tick, a *arena) {
	h, b := a.hero, &g.bolts[g.fired%mostBolts]
	g.fired++
	g.reload = reloadTime

	// The gun is to one side of the line of sight, so its bolts close in on what that line meets.
	muzzle := t.World(h.muzzle).Col(3).Vec3()
	b.Origin, b.flying = atHeight(muzzle, fightHeight), true
	b.Direction = unit(h.position.Add(toward(h.aim).Mul(max(a.sightLength, 3))).Sub(b.Origin))
	t.SetPose(b.object, scene.Pose{Position: b.Origin, Rotation: facing(headingOf(b.Direction)), Scale: mgl32.Vec3{0.11, 0.11, 0.7}})
	t.SetVisible(b.object, true)
	t.Play(h.recoil, "Recoil", scene.Playback{Once: true})
	t.Burst(a.effects.sparks, pointing(muzzle, b.Direction), 3)
}

func (b *bolt) fly(t *scene.Tick, a *arena) {
	metres := boltSpeed * float32(t.Delta)
	hit, struck := t.Cast(shot(b.Ray, metres))
	if struck {
		t.Burst(a.effects.sparks, pointing(hit.Point, hit.Normal), 10)
		if d := a.swarm.find(hit.Root); d != nil {
			d.harm(1, b.Direction.Mul(2))
		}
	}
	b.Origin = b.At(metres)
	b.flying = !struck && b.Origin.Len() < 2*arenaRadius
	t.SetPosition(b.object, b.Origin)
	t.SetVisible(b.object, b.flying)
}
