package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const (
	keysPerClip = 32
	walkSeconds = 1.0  // For two steps.
	stance      = 0.55 // The part of that for which a foot is on the ground.
)

// posture is one moment of a clip.
type posture struct {
	shift mgl32.Vec3 // Of the hips, from rest.
	turns [Joints]mgl32.Quat
}

// bake samples a posture for each phase, from 0 to 1, into a clip that loops.
func bake(name string, seconds float32, at func(p *posture, phase float32)) scene.Animation {
	times := make([]float32, keysPerClip+1)
	channels := make([]scene.Channel, Joints+1)
	for j := range Joints {
		channels[j] = scene.Channel{Node: j, Property: scene.NodeRotation, Times: times}
	}
	channels[Joints] = scene.Channel{Node: hips, Property: scene.NodePosition, Times: times}
	for key := range times {
		times[key] = seconds * float32(key) / keysPerClip
		var p posture
		at(&p, float32(key%keysPerClip)/keysPerClip)
		for j, q := range p.turns {
			channels[j].Values = append(channels[j].Values, q.V[0], q.V[1], q.V[2], q.W)
		}
		position := bones[hips].at.Add(p.shift)
		channels[Joints].Values = append(channels[Joints].Values, position[:]...)
	}
	return scene.Animation{Name: name, Channels: channels}
}

// turn rotates a joint by radians about X, Y and Z, mirrored on the right. X swings a hanging limb back, and Z lifts it sideways.
func (p *posture) turn(s side, joint int, x, y, z float32) {
	p.turns[s.joint(joint)] = mgl32.AnglesToQuat(z*float32(s), x, y*float32(s), mgl32.ZXY)
}

// plant bends a leg so that its ankle is at a height above rest and a distance ahead, with the foot pitched toes down.
func (p *posture) plant(s side, up, ahead, pitch float32) {
	length := bones[thigh].at[1] - bones[ankle].at[1]
	down := length + p.shift[1] - up
	bend := float32(math.Acos(float64(min(mgl32.Vec2{ahead, down}.Len()/length, 1))))
	lean := float32(math.Atan2(float64(ahead), float64(down)))
	sway := -float32(s) * p.shift[0] / length
	p.turn(s, thigh, -lean-bend, 0, sway)
	p.turns[s.joint(thigh)] = p.turns[hips].Inverse().Mul(p.turns[s.joint(thigh)])
	p.turn(s, knee, 2*bend, 0, 0)
	p.turn(s, ankle, lean-bend+pitch, 0, -sway)
	p.turn(s, toes, -max(pitch, 0), 0, 0)
}

func sine(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }

// bump rises from 0 to 1 and falls again within half a width of its middle, in a phase that wraps.
func bump(phase, middle, width float32) float32 {
	off := float32(math.Remainder(float64(phase-middle), 1)) / width
	return 0.5 + 0.5*sine(0.25+mgl32.Clamp(off, -0.5, 0.5))
}

func idle(p *posture, phase float32) {
	sway, breath := sine(phase), sine(2*phase)
	p.shift = mgl32.Vec3{0.02 * sway, -0.006 + 0.002*breath, 0}
	p.turn(left, hips, 0, 0.04*sway, 0.02*sway)
	p.turn(left, waist, 0.01*breath, 0, -0.015*sway)
	p.turn(left, ribs, -0.015*breath, -0.03*sway, -0.01*sway)
	p.turn(left, chest, -0.015*breath, 0.03*sine(phase+0.2), 0)
	p.turn(left, neck, 0.02*breath, 0.12*sine(phase+0.15), 0)
	p.turn(left, head, 0.03*sine(2*phase+0.3), 0.22*sine(phase+0.18), 0.02*sway)
	for _, s := range sides {
		p.turn(s, collar, 0, 0, 0.02*breath)
		p.turn(s, shoulder, 0.05+0.03*sway*float32(s), 0, 0.03)
		p.turn(s, elbow, -0.25-0.04*breath, 0, 0)
		p.turn(s, wrist, -0.08-0.03*breath, 0, -0.05)
		p.turn(s, fingers, 0, 0, -0.35-0.1*sway)
		p.plant(s, 0, 0.03*float32(s), 0)
	}
}

func wave(p *posture, phase float32) {
	idle(p, phase)
	beat := sine(3 * phase)
	p.turn(left, chest, -0.03, -0.08, -0.06+0.01*beat)
	p.turn(left, neck, 0, 0.04, 0.03+0.01*beat)
	p.turn(left, head, -0.06, 0.05*sine(phase), 0.08)
	p.turn(right, collar, 0, 0, 0.22+0.02*beat)
	p.turn(right, shoulder, -0.25, 0, 1.55+0.1*beat)
	p.turn(right, elbow, -0.15, 0, 0.95+0.4*sine(3*phase-0.06))
	p.turn(right, wrist, 0, 1.3, 0.25*sine(3*phase-0.15))
	p.turn(right, fingers, 0, 0, 0.1*beat)
}

// walk starts as the left heel lands.
func walk(p *posture, phase float32) {
	const reach = WalkSpeed * walkSeconds * stance / 2
	twist, bounce := sine(phase+0.25), sine(2*phase+0.7)
	p.shift = mgl32.Vec3{0.018 * sine(phase), -0.026 + 0.021*bounce, 0}
	p.turn(left, hips, 0.02, -0.09*twist, 0.025*sine(phase))
	p.turn(left, waist, 0.02, 0.06*twist, -0.02*sine(phase))
	p.turn(left, ribs, 0.01-0.01*bounce, 0.07*twist, -0.01*sine(phase))
	p.turn(left, chest, 0, 0.07*twist, 0)
	p.turn(left, neck, 0.015*bounce, -0.06*twist, 0)
	p.turn(left, head, -0.04, -0.04*twist, 0)
	for _, s := range sides {
		back := sine(phase + 0.22)
		p.turn(s, collar, 0, 0.05*back, -0.01*bounce)
		p.turn(s, shoulder, 0.05+0.42*back, 0, 0.04)
		p.turn(s, elbow, -0.42+0.24*sine(phase+0.15), 0, 0)
		p.turn(s, wrist, -0.05+0.12*sine(phase+0.08), 0, -0.05)
		p.turn(s, fingers, 0, 0, -0.45+0.08*back)

		ahead := reach * (1 - 2*phase/stance)
		if swing := (phase - stance) / (1 - stance); swing > 0 {
			ahead = -reach * sine(swing/2+0.25)
		}
		push := bump(phase, stance+0.06, 0.5)
		p.plant(s, 0.1*push+0.05*bump(phase, 0.8, 0.4)+0.015*bump(phase, 0, 0.25), ahead, 0.75*push-0.25*bump(phase, 0, 0.25))
		phase = float32(math.Mod(float64(phase)+0.5, 1))
	}
}
