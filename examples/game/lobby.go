package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// lobby is the scene behind the first menus: the hero, waiting by the beacon.
type lobby struct {
	*scene.Scene
	stage *stage
	lens  lens
}

func newLobby(k *kit) *lobby {
	s := scene.New()
	hero := s.Spawn(k.hero)
	s.SetPose(hero, scene.Pose{Position: mgl32.Vec3{1.2, 0, 5}, Rotation: facing(-0.7)})
	s.Play(hero, "Idle", scene.Playback{})
	lamp := s.Add(scene.Spec{Pose: scene.At(1.5, 2.8, 8)})
	s.SetLight(lamp, scene.Light{Color: moonlight, Intensity: 10, Range: 7})
	return &lobby{Scene: s, stage: newStage(s, k), lens: newLens(s, k.lens)}
}

func (l *lobby) update(t *scene.Tick, blurred bool) {
	seconds := float32(t.Time)
	l.stage.update(l.Scene, seconds, 1)
	l.SetCamera(scene.Camera{Eye: mgl32.Vec3{0.3 * sin(0.3*seconds), 1.4, 10.5}, Target: mgl32.Vec3{-1.6, 2.3, 0}})
	var goal lensState
	if blurred {
		goal.blur = 1
	}
	l.lens.update(t, goal)
}
