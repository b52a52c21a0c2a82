package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const slowPace = 0.25

// arena is one fight: its scene and its rules.
type arena struct {
	*scene.Scene
	stage   *stage
	hero    *hero
	gun     *gun
	swarm   *swarm
	effects *effects
	camera  camera
	lens    lens

	target      scene.Object // What the hero is aiming at, if anything,
	sightLength float32      // and how far off that is.

	pace    float32 // The time scale, which a pause overrides.
	focus   float32 // What is left of the player's slow motion, from 0 to 1.
	chain   float32 // Counts recent explosions, and drains.
	seconds float64 // That the fight has lasted, in game time.
	overFor float32 // Unscaled seconds since it ended.
}

// newArena runs on a background goroutine.
func newArena(k *kit) (*arena, error) {
	var m maker
	s := scene.New()
	a := &arena{Scene: s, stage: newStage(s, k), hero: newHero(s, k), lens: newLens(s, k.lens), pace: 1, focus: 1}
	a.gun, a.effects = newGun(s, &m), newEffects(s, &m)
	a.swarm = newSwarm(s, k, &m, a.stage.pillars)
	a.camera = newCamera(s, a.hero.position)
	return a, m.err
}

func (a *arena) won() bool  { return len(a.swarm.drones) == 0 && a.hero.health > 0 }
func (a *arena) over() bool { return len(a.swarm.drones) == 0 || a.hero.health == 0 }

// update is one tick of play.
func (a *arena) update(t *scene.Tick, c *controls) {
	alive := a.hero.health > 0
	if alive {
		a.hero.update(t, c)
	}
	a.swarm.move(t, a.hero.position)
	a.look(t)
	a.gun.update(t, a, c.fire && alive)
	a.detonate(t)
	a.keepTime(t, c.slow)

	a.swarm.highlight(t, a.target)
	a.effects.update(t)
	a.stage.update(a.Scene, float32(t.Time), 1)
	a.camera.follow(t, a.hero.position)
	a.lens.update(t, lensState{slow: (1 - a.pace) / (1 - slowPace), hurt: a.hero.hurt})
}

// look finds what the hero is aiming at.
func (a *arena) look(t *scene.Tick) {
	a.target, a.sightLength = scene.Object{}, 2*arenaRadius
	if hit, ok := t.Cast(shot(scene.Ray{Origin: a.hero.position, Direction: toward(a.hero.aim)}, a.sightLength)); ok {
		a.target, a.sightLength = hit.Root, hit.Distance
	}
}

// detonate blows up the drones that have reached the hero, and those whose fuses have burnt down.
func (a *arena) detonate(t *scene.Tick) {
	for i := len(a.swarm.drones) - 1; i >= 0; i-- {
		d := &a.swarm.drones[i]
		if d.health == 0 {
			d.fuse -= float32(t.Delta)
		}
		stings := a.hero.health > 0 && d.position.Sub(a.hero.position).Len() < d.radius+heroRadius
		if stings {
			a.sting(t, d.sting)
		}
		if stings || d.fuse <= 0 {
			a.effects.explode(t, d.position, d.radius)
			a.camera.shake(d.radius / 3)
			a.chain++
			a.swarm.blast(d)
			a.swarm.remove(t, i)
		}
	}
}

func (a *arena) sting(t *scene.Tick, damage float32) {
	a.hero.harm(damage)
	if a.hero.health == 0 {
		a.effects.explode(t, a.hero.position, 1.2)
		t.SetVisible(a.hero.root, false)
	}
}

// keepTime slows the game when the player asks, for a long chain of explosions, and at the end.
func (a *arena) keepTime(t *scene.Tick, asked bool) {
	const focusLasts, focusReturns = 3, 10 // Seconds.
	const longChain, chainDrain = 7, 6     // Explosions, and how many are forgotten in a second.
	elapsed := float32(t.UnscaledDelta)
	if asked {
		a.focus = max(a.focus-elapsed/focusLasts, 0)
	} else {
		a.focus = min(a.focus+elapsed/focusReturns, 1)
	}
	a.chain = max(a.chain-chainDrain*elapsed, 0)
	if a.over() {
		a.overFor += elapsed
	} else {
		a.seconds = t.Time
	}
	goal := float32(1)
	if asked && a.focus > 0 || a.chain >= longChain || a.over() {
		goal = slowPace
	}
	a.pace += (goal - a.pace) * easing(10, t.UnscaledDelta)
	t.SetTimeScale(float64(a.pace))
}

// recede is one tick behind a menu, with the game paused.
func (a *arena) recede(t *scene.Tick) {
	a.swarm.highlight(t, scene.Object{}) // An outline is drawn after the lens, and would stay sharp.
	a.lens.update(t, lensState{blur: 1})
}

// epilogue is one tick behind the ending: fireworks, or the drones closing in on a dead beacon.
func (a *arena) epilogue(t *scene.Tick) {
	const fireworkGap = 20 // Ticks.
	t.SetTimeScale(1)
	strength := float32(0)
	if a.won() {
		strength = 1.5
		a.hero.update(t, &controls{usingPad: true})
		if t.Number%fireworkGap == 0 {
			t.Burst(a.effects.shrapnel, scene.Pose{Position: atHeight(toward(float32(t.Number)).Mul(4), 6)}, 120)
		}
	}
	a.swarm.move(t, mgl32.Vec3{0, fightHeight, 0})
	a.swarm.highlight(t, scene.Object{})
	a.gun.update(t, a, false)
	a.effects.update(t)
	a.stage.update(a.Scene, float32(t.Time), strength)
	a.camera.admire(t)
	a.lens.update(t, lensState{})
}
