package gallery

import (
	"math"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/figure"
	"github.com/weft/weft/scene"
)

// hostPlace is where the figure stands that the screen shows.
var hostPlace = vec3{5, 0, -2.3}

func (g *gallery) addCrowd() {
	model, err := figure.New()
	g.failures = append(g.failures, err)
	if err != nil {
		return
	}
	// A tint colours the skin too, so these stay pale.
	tints, count := []uint32{0xffffff, 0xffc8a8, 0xb8d8f0, 0xffe8a0, 0xe8a8a8, 0xb8e0c8, 0xc8a890}, 0
	spawn := func(clip string, playback scene.Playback, pose scene.Pose) scene.Object {
		person := g.Spawn(model)
		g.SetPose(person, pose)
		g.SetTint(person, scene.SRGB(tints[count%len(tints)]))
		g.Play(person, clip, playback)
		count++
		return person
	}
	spawn(figure.Wave, scene.Playback{}, scene.Pose{Position: hostPlace})
	for i, x := range []float32{-10, -4.4, -3.7, 9.4, 10.1} {
		clip := []string{figure.Idle, figure.Wave, figure.Idle}[i%3]
		spawn(clip, scene.Playback{Time: 4 * g.random.Float64()}, scene.Pose{Position: vec3{x, 0, g.between(-2.6, -2.1)}, Rotation: turn(-x / 12)})
	}

	// Walkers go round two tracks, in opposite directions. Those on a track share its speed, so that none catches up with another.
	const walkers, straight = 9, 30
	for _, track := range []struct{ radius, way, speed float32 }{{1.3, 1, 1}, {0.5, -1, 0.85}} {
		length := 2*straight + 2*math.Pi*track.radius
		for i := range walkers {
			start, size := length*(float32(i)+g.between(0, 0.8))/walkers, g.between(0.88, 1.04)
			person := spawn(figure.Walk, scene.Playback{Time: g.random.Float64(), Speed: float64(track.speed / size)}, scene.Pose{Scale: vec3{size, size, size}})
			g.moves = append(g.moves, func(seconds float64) {
				speed := figure.WalkSpeed * track.speed
				now := looped(seconds, float64(length)/float64(speed))
				half, along := cell((start+speed*now)/length, 2)
				along = (along + 0.5) * length / 2
				bend := max(along-straight, 0) / track.radius
				side := float32(1 - 2*half)
				x, z := min(along, straight)-straight/2+track.radius*sin(bend), track.radius*cos(bend)
				g.SetPosition(person, vec3{side * x * track.way, 0, side*z - 6.6})
				g.SetRotation(person, turn(track.way*(math.Pi/2+bend+math.Pi*float32(half))))
			})
		}
	}
}
