package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// stride is the seconds of one round of the run: two steps.
const stride = 0.6

func heroClips() []scene.Animation {
	const breath, kick = 3, 0.12 // Seconds.
	knee := func(phase float32) float32 { return 0.2 + 1.3*max(-cos(phase+0.5), 0) }
	return []scene.Animation{
		{Name: "Idle", Channels: []scene.Channel{
			swing(chest, breath, wave(0, 0.025)),
			swing(cape, breath, wave(0.14, 0.07)),
			swing(leftForearm, breath, wave(-0.3, 0.04)),
			swing(rightForearm, breath, wave(-0.9, 0.04)),
		}},
		{Name: "Run", Channels: []scene.Channel{
			bounce(hips, stride, 0.07),
			swing(cape, stride, func(phase float32) float32 { return 0.9 + 0.15*sin(2*phase) }),
			swing(leftThigh, stride, wave(-0.2, 0.85)),
			swing(rightThigh, stride, wave(-0.2, -0.85)),
			swing(leftShin, stride, knee),
			swing(rightShin, stride, func(phase float32) float32 { return knee(phase + turn/2) }),
			swing(leftArm, stride, wave(0, -0.8)),
			swing(rightArm, stride, wave(0, 0.8)),
			swing(leftForearm, stride, wave(-1.1, 0)),
			swing(rightForearm, stride, wave(-1.1, 0)),
		}, Events: []scene.ClipEvent{{Name: "step", Time: 0.25 * stride}, {Name: "step", Time: 0.75 * stride}}},
		{Name: "Aim", Channels: []scene.Channel{
			swing(rightArm, 1, wave(-0.9, 0)),
			swing(rightForearm, 1, wave(0.9-turn/4, 0)),
		}},
		{Name: "Recoil", Channels: []scene.Channel{
			swing(rightArm, kick, func(phase float32) float32 { return 0.5 * sin(phase/2) }),
			swing(rightForearm, kick, func(phase float32) float32 { return -0.65 * sin(phase/2) }),
		}},
	}
}

func wave(middle, height float32) func(phase float32) float32 {
	return func(phase float32) float32 { return middle + height*sin(phase) }
}

// swing turns a bone about X. A positive angle takes a hanging limb backwards.
func swing(bone int, seconds float32, angle func(phase float32) float32) scene.Channel {
	return sampled(bone, scene.NodeRotation, seconds, func(phase float32) []float32 {
		rotation := mgl32.QuatRotate(angle(phase), mgl32.Vec3{1, 0, 0})
		return append(rotation.V[:], rotation.W)
	})
}

// bounce moves a bone that has no parent up and down, twice in a round.
func bounce(bone int, seconds, height float32) scene.Channel {
	return sampled(bone, scene.NodePosition, seconds, func(phase float32) []float32 {
		position := skeleton[bone].place.Add(up.Mul(height * (cos(2*phase) - 1)))
		return position[:]
	})
}

// sampled makes keys of a function whose phase goes through one turn.
func sampled(bone int, property scene.Property, seconds float32, value func(phase float32) []float32) scene.Channel {
	const keys = 16
	channel := scene.Channel{Node: bone, Property: property}
	for key := range keys + 1 {
		share := float32(key) / keys
		channel.Times = append(channel.Times, share*seconds)
		channel.Values = append(channel.Values, value(share*turn)...)
	}
	return channel
}
