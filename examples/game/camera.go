package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// camera eases towards where it should be, and trembles after explosions.
type camera struct {
	steady scene.Camera
	tremor float32 // Metres.
}

func newCamera(s *scene.Scene, hero mgl32.Vec3) camera {
	s.SetCamera(overlooking(hero))
	return camera{steady: s.Camera()}
}

// overlooking leans towards the beacon, so that the picture holds more floor than cliff.
func overlooking(hero mgl32.Vec3) scene.Camera {
	target := atHeight(hero.Mul(0.7), 0)
	return scene.Camera{Eye: target.Add(mgl32.Vec3{0, 15, 13.5}), Target: target}
}

func (c *camera) shake(metres float32) { c.tremor = min(c.tremor+metres, 0.3) }

func (c *camera) follow(t *scene.Tick, hero mgl32.Vec3) { c.approach(t, overlooking(hero), 6) }

// admire comes down to look at the beacon.
func (c *camera) admire(t *scene.Tick) {
	c.approach(t, scene.Camera{Eye: mgl32.Vec3{-1, 6, 15}, Target: mgl32.Vec3{-4, 2.5, 0}}, 2)
}

func (c *camera) approach(t *scene.Tick, goal scene.Camera, rate float32) {
	share := easing(rate, t.Delta)
	c.steady.Eye, c.steady.Target = mix(c.steady.Eye, goal.Eye, share), mix(c.steady.Target, goal.Target, share)
	c.tremor *= 1 - easing(8, t.Delta)

	seconds := float32(t.Time)
	offset := mgl32.Vec3{sin(61 * seconds), 0, sin(47 * seconds)}.Mul(c.tremor)
	t.SetCamera(scene.Camera{Eye: c.steady.Eye.Add(offset), Target: c.steady.Target.Add(offset)})
}
