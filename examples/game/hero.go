package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const (
	runSpeed   = 7 // Metres a second.
	heroRadius = 0.5
	// fightHeight is where drones hover and bolts fly, so that the fight is in one plane.
	fightHeight = 1.3
)

// hero runs one way and aims another: the legs play a clip, a layer raises the gun, and an override turns the chest.
type hero struct {
	root, muzzle, recoil scene.Object

	position, velocity mgl32.Vec3 // Of its middle, at fightHeight.
	legs, aim          float32    // Headings.
	running            bool
	health             float32 // From 0 to 1.
	hurt               float32 // 1 at a blow, and then fading.
}

func newHero(s *scene.Scene, k *kit) *hero {
	h := &hero{root: s.Spawn(k.hero), position: mgl32.Vec3{0, fightHeight, 4.5}, health: 1}
	h.muzzle = s.Node(h.root, "Muzzle")
	s.SetPosition(h.root, atHeight(h.position, 0))
	s.Play(h.root, "Idle", scene.Playback{})
	gunArm := s.AddAnimationLayer(h.root, scene.AnimationLayer{Mask: map[string]float32{"RightArm": 1}})
	s.Play(gunArm, "Aim", scene.Playback{})
	h.recoil = s.AddAnimationLayer(h.root, scene.AnimationLayer{Additive: true})

	lamp := s.Add(scene.Spec{Parent: h.root, Pose: scene.At(0, 3.8, 0)})
	s.SetLight(lamp, scene.Light{Color: moonlight, Intensity: 9, Range: 6})
	return h
}

func (h *hero) update(t *scene.Tick, c *controls) {
	h.velocity = mix(h.velocity, c.run.Mul(runSpeed), easing(14, t.Delta))
	h.slide(t, h.velocity.Mul(float32(t.Delta)))
	h.takeAim(t, c)
	h.animate(t)
	h.hurt = max(h.hurt-2*float32(t.Delta), 0)
	t.SetHighlight(h.root, scene.Highlight{Glow: rose.Vec3().Mul(2 * h.hurt)})
}

// slide takes a step, and sends along a wall whatever part of it is stopped.
func (h *hero) slide(t *scene.Tick, step mgl32.Vec3) {
	const gap = 0.01
	for range 2 {
		ray := scene.Ray{Origin: h.position, Direction: step}
		hit, blocked := t.Cast(scene.Cast{Ray: ray, Radius: heroRadius, MaxDistance: 1, Layers: wallLayer})
		if !blocked {
			h.position = h.position.Add(step)
			return
		}
		outward := unit(atHeight(hit.Normal, 0))
		h.position = ray.At(hit.Distance).Add(outward.Mul(gap))
		step = step.Sub(outward.Mul(step.Dot(outward))).Mul(1 - hit.Distance)
	}
}

func (h *hero) takeAim(t *scene.Tick, c *controls) {
	direction := c.aim
	if !c.usingPad {
		ray := t.Camera().Ray(c.cursor, t.Input.Size)
		direction = ray.At((fightHeight - ray.Origin.Y()) / min(ray.Direction.Y(), -0.01)).Sub(h.position)
	}
	if direction.Len() > 0 {
		h.aim = headingOf(direction)
	}
}

func (h *hero) animate(t *scene.Tick) {
	pace := h.velocity.Len() / runSpeed
	if running := pace > 0.1; running != h.running {
		h.running = running
		clip := "Idle"
		if running {
			clip = "Run"
		}
		t.Play(h.root, clip, scene.Playback{Fade: 0.15})
	}
	legs := h.aim
	if h.running {
		legs = headingOf(h.velocity)
		if mgl32.Abs(between(legs, h.aim)) > 0.28*turn { // No waist twists that far, so run backwards.
			legs, pace = legs+turn/2, -pace
		}
		t.SetPlaybackSpeed(h.root, float64(pace))
	}
	h.legs += between(h.legs, legs) * easing(14, t.Delta)

	t.SetPose(h.root, scene.Pose{Position: atHeight(h.position, 0), Rotation: facing(h.legs)})
	t.SetBone(h.root, "Chest", scene.BoneOverride{Pose: scene.Pose{Rotation: facing(between(h.legs, h.aim))}, ModelSpace: true, Replace: true})
}

// harm spares a hero who is still flashing from the last blow.
func (h *hero) harm(damage float32) {
	if h.hurt == 0 {
		h.health, h.hurt = max(h.health-damage, 0), 1
	}
}
