package rig

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Motion moves a model in its own space, and then turns it about +Y.
type Motion struct {
	Offset mgl32.Vec3
	Yaw    float32
}

var up = mgl32.Vec3{0, 1, 0}

func yawed(v mgl32.Vec3, yaw float32) mgl32.Vec3 {
	if yaw == 0 {
		return v
	}
	return mgl32.QuatRotate(yaw, up).Rotate(v)
}

func (m Motion) then(next Motion) Motion {
	return Motion{m.Offset.Add(yawed(next.Offset, m.Yaw)), m.Yaw + next.Yaw}
}

func (m Motion) inverse() Motion { return Motion{yawed(m.Offset, -m.Yaw).Mul(-1), -m.Yaw} }

func (m Motion) repeated(times int64) (all Motion) {
	if times < 0 {
		m, times = m.inverse(), -times
	}
	for ; times > 0; times /= 2 {
		if times%2 == 1 {
			all = all.then(m)
		}
		m = m.then(m)
	}
	return all
}

func (m *Motion) add(other Motion, weight float32) {
	m.Offset, m.Yaw = m.Offset.Add(other.Offset.Mul(weight)), m.Yaw+other.Yaw*weight
}

// travel is the way that has been taken out of a clip, in the model's space. Either track may have no keys.
type travel struct {
	offset, yaw Track
	pivot       mgl32.Vec3 // Where the bone stays.
}

// at returns the motion since the clip's start.
func (t *travel) at(time float64) (m Motion) {
	if len(t.offset.Times) > 0 {
		t.offset.sample(m.Offset[:], float32(time))
	}
	if len(t.yaw.Times) > 0 {
		var yaw [1]float32
		t.yaw.sample(yaw[:], float32(time))
		m = Motion{m.Offset.Add(t.pivot).Sub(yawed(t.pivot, yaw[0])), yaw[0]}
	}
	return m
}

// motion returns the way between two times that are not wrapped.
func (c *Clip) motion(from, to float64, loops bool) Motion {
	if c.travel == nil || c.Duration == 0 || from == to {
		return Motion{}
	}
	var rounds Motion
	if loops {
		first, last := math.Floor(from/c.Duration), math.Floor(to/c.Duration)
		from, to = from-first*c.Duration, to-last*c.Duration
		if first != last {
			rounds = c.travel.at(c.Duration).repeated(int64(last - first))
		}
	}
	return c.travel.at(from).inverse().then(rounds).then(c.travel.at(to))
}

// Motion returns how far a player's clips have travelled between two ticks, mixed as their poses are.
func (p *Pools) Motion(player *Player, before, now float64) (mixed Motion) {
	before, now = player.clock(before), player.clock(now)
	showing := player.showing(before)
	for i := range showing {
		share := float32(1)
		if i > 0 {
			share = showing[i].weight((before + now) / 2)
		}
		under := mixed
		mixed = Motion{}
		mixed.add(under, 1-share)
		mixed.add(p.layerMotion(&showing[i], before, now), share)
	}
	return mixed
}

func (p *Pools) layerMotion(layer *Layer, before, now float64) (m Motion) {
	from, to := layer.position(before), layer.position(now)
	if layer.Blend != 0 {
		b := p.blends.peek(layer.Blend)
		for i, clip := range b.clips[:b.count] {
			if b.weights[i] > 0 {
				m.add(clip.motion(from*clip.Duration, to*clip.Duration, layer.Loop), b.weights[i])
			}
		}
		return m
	}
	for clip := range p.clipsOf(layer) {
		if clip.travel != nil {
			m = clip.motion(from, to, layer.Loop)
		}
	}
	return m
}

// TakeTravel makes a clip keep a bone where it starts, and keeps the way that the bone went for Pools.Motion: along the
// ground, and if asked upwards and round +Y. The bones above it count as they are at the start. It precedes Measure.
func (s *Skeleton) TakeTravel(clip *Clip, bone int32, vertical, turn bool) {
	start := s.Reference(clip).pose.poses
	parent := matrixOf(s.Parents, start, s.Parents[bone])
	toModel := parent.Mat4().Mat3()
	toParent := toModel.Inv()
	if toParent == (mgl32.Mat3{}) {
		return // It is scaled to nothing.
	}
	way := &travel{pivot: parent.Point(start[bone].Position)}
	for i := range clip.Tracks {
		switch t := &clip.Tracks[i]; {
		case t.Property == Position && t.Target == int(bone):
			way.offset, clip.travel = t.takeOffset(start[bone].Position, toModel, toParent, vertical), way
		case t.Property == Rotation && t.Target == int(bone) && turn:
			way.yaw, clip.travel = t.takeYaw(start[bone].Rotation, toParent.Mul3x1(up).Normalize(), parent.Mirrors()), way
		}
	}
}

// takeOffset is linear in the keys, and so is exact for any interpolation.
func (t *Track) takeOffset(start mgl32.Vec3, toModel, toParent mgl32.Mat3, vertical bool) Track {
	taken := *t
	t.Values, taken.Values = slices.Clone(t.Values), make([]float32, len(t.Values))
	for i := 0; i < len(t.Values); i += 3 {
		value := mgl32.Vec3(t.Values[i:])
		moved := value
		if isTangent := t.Interpolation == Cubic && i/3%3 != 1; !isTangent {
			moved = value.Sub(start)
		}
		moved = toModel.Mul3x1(moved)
		if !vertical {
			moved[1] = 0
		}
		value = value.Sub(toParent.Mul3x1(moved))
		copy(t.Values[i:], value[:])
		copy(taken.Values[i:], moved[:])
	}
	return taken
}

// takeYaw takes out the twist about an axis of the bone's parent. A spline becomes straight pieces.
func (t *Track) takeYaw(start mgl32.Quat, axis mgl32.Vec3, mirrored bool) Track {
	source := *t
	if t.Interpolation == Cubic {
		t.Interpolation, t.Times = Linear, subdivided(t.Times)
	}
	taken := Track{Interpolation: t.Interpolation, Width: 1, Times: t.Times}
	t.Values = nil
	var yaw float64
	for key, time := range t.Times {
		var rotation mgl32.Quat
		if source.Interpolation == Cubic {
			rotation = source.rotation(time)
		} else {
			rotation = mgl32.Vec4(source.Values[4*key:]).Quat()
		}
		change := rotation.Mul(start.Conjugate())
		twist := 2 * math.Atan2(float64(change.V.Dot(axis)), float64(change.W))
		yaw += math.Remainder(twist-yaw, 2*math.Pi)
		rotation = mgl32.QuatRotate(float32(-yaw), axis).Mul(rotation)
		t.Values = append(t.Values, rotation.X(), rotation.Y(), rotation.Z(), rotation.W)
		taken.Values = append(taken.Values, float32(yaw))
		if mirrored {
			taken.Values[key] = -float32(yaw)
		}
	}
	return taken
}

func subdivided(times []float32) (finer []float32) {
	const pieces = 8
	for i, time := range times[:len(times)-1] {
		for piece := range pieces {
			finer = append(finer, geom.Min(time+(times[i+1]-time)*float32(piece)/pieces, times[i+1]))
		}
	}
	return append(finer, times[len(times)-1])
}
