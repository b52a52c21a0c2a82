package rig

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
)

// Change is what a game does to a bone after the clips. One of no weight does nothing.
type Change struct {
	geom.Pose // Its rotation has unit length.
	Weight    float32
	Mode      Mode
}

// Mode says how a Change applies. By default each part of its pose adds to the bone's own.
type Mode uint8

// The bits of a Mode.
const (
	SetsPosition Mode = 1 << iota
	SetsRotation
	SetsScale
	InModelSpace // For the position and the rotation. A rotation that is set there counts from the bone's at rest.
)

type override struct {
	bone           int32
	next           Link
	change, before Change
	ramp           ramp
}

// SetOverride changes one of an instance's bones until it is next called for that bone.
func (p *Pools) SetOverride(base *Player, s *Skeleton, bone int32, change Change, tick Tick) {
	if change.Mode&(SetsRotation|InModelSpace) == SetsRotation|InModelSpace {
		rest := matrixOf(s.Parents, s.Rest, bone)
		change.Rotation = change.Rotation.Mul(orientation(&rest))
	}
	p.dropSpentOverrides(base, tick)
	o := p.editOverride(base, bone, tick)
	if o.ramp.begin(tick) {
		o.before = o.change
	}
	switch {
	case change.Weight == 0: // It lets go of the pose that it had.
		change = o.before
		change.Weight = 0
	case o.before.Weight == 0:
		o.before = change
		o.before.Weight = 0
	case o.before.Mode != change.Mode: // There is no way between the two.
		o.before = change
	}
	o.change = change
	p.regrow(base, s)
}

func (p *Pools) dropSpentOverrides(base *Player, tick Tick) {
	for at := &p.editStack(base).overrides; *at != 0; {
		spent := *at
		o := p.overrides.edit(*at)
		if o.change.Weight == 0 && o.ramp.end < tick.Time {
			*at = o.next
			p.overrides.remove(spent)
		} else {
			at = &o.next
		}
	}
}

// editOverride returns a bone's, which it adds if need be.
func (p *Pools) editOverride(base *Player, bone int32, tick Tick) *override {
	var previous Link
	at := p.stackOf(base).overrides
	for at != 0 && p.overrides.peek(at).bone < bone {
		previous, at = at, p.overrides.peek(at).next
	}
	if at != 0 && p.overrides.peek(at).bone == bone {
		return p.overrides.edit(at)
	}
	at = p.overrides.add(override{bone: bone, next: at, ramp: ramp{tick.Time, tick.Delta}})
	if previous == 0 {
		p.editStack(base).overrides = at
	} else {
		p.overrides.edit(previous).next = at
	}
	return p.overrides.edit(at)
}

func (o *override) at(now float64) Change {
	share := o.ramp.share(now)
	if share == 1 {
		return o.change
	}
	c := o.before
	approach(&c.Pose, &o.change.Pose, share)
	c.Weight = between(c.Weight, o.change.Weight, share)
	return c
}

// changeOwn applies the part of a change that is relative to the bone's parent.
func (c *Change) changeOwn(pose *geom.Pose) {
	to := *pose
	if c.Mode&InModelSpace == 0 {
		to.Position, to.Rotation = c.Position, c.Rotation
		if c.Mode&SetsPosition == 0 {
			to.Position = pose.Position.Add(c.Position)
		}
		if c.Mode&SetsRotation == 0 {
			to.Rotation = pose.Rotation.Mul(c.Rotation)
		}
	}
	for axis, factor := range c.Scale {
		if c.Mode&SetsScale == 0 {
			factor *= pose.Scale[axis]
		}
		to.Scale[axis] = factor
	}
	approach(pose, &to, c.Weight)
}

// changeInModel applies the rest. The bone turns about its own origin.
func (c *Change) changeInModel(bone *geom.Affine) {
	origin, turn := bone.Column(3), c.Rotation
	place := origin.Add(c.Position)
	if c.Mode&SetsPosition != 0 {
		place = c.Position
	}
	if c.Mode&SetsRotation != 0 {
		turn = turn.Mul(orientation(bone).Conjugate())
	}
	var move geom.Affine
	move.Compose(&geom.Pose{
		Position: geom.Lerp(origin, place, c.Weight), Rotation: geom.Slerp(mgl32.QuatIdent(), turn, c.Weight), Scale: mgl32.Vec3{1, 1, 1},
	})
	bone[0][3], bone[1][3], bone[2][3] = 0, 0, 0
	kernel.Mul(bone, &move, bone)
}

// orientation returns how a matrix turns its x and y axes, whatever its scale. One that flattens them has none.
func orientation(a *geom.Affine) mgl32.Quat {
	x := a.Column(0).Normalize()
	z := x.Cross(a.Column(1)).Normalize()
	if !geom.Finite(z.Len()) {
		return mgl32.QuatIdent()
	}
	return mgl32.Mat4ToQuat(mgl32.Mat3FromCols(x, z.Cross(x), z).Mat4()).Normalize()
}

// matrixOf returns one bone's in the model's space, or for -1 the identity.
func matrixOf(parents []int32, poses []geom.Pose, bone int32) geom.Affine {
	matrix := geom.Identity
	for ; bone >= 0; bone = parents[bone] {
		var own geom.Affine
		own.Compose(&poses[bone])
		kernel.Mul(&matrix, &own, &matrix)
	}
	return matrix
}

// compose works out the matrices of all the bones, with an instance's overrides.
func (s *Skeleton) compose(bones []geom.Affine, poses []geom.Pose, pools *Pools, overrides Link, now float64) {
	done := 0
	for at := overrides; at != 0; at = pools.overrides.peek(at).next {
		o := pools.overrides.peek(at)
		change := o.at(now)
		if change.Weight == 0 {
			continue
		}
		change.changeOwn(&poses[o.bone])
		s.composeRange(bones, poses, done, int(o.bone)+1)
		done = int(o.bone) + 1
		if change.Mode&InModelSpace != 0 {
			change.changeInModel(&bones[o.bone])
		}
	}
	s.composeRange(bones, poses, done, len(bones))
}

func (s *Skeleton) composeRange(bones []geom.Affine, poses []geom.Pose, first, end int) {
	for i := first; i < end; i++ {
		bone := &bones[i]
		bone.Compose(&poses[i])
		if parent := s.Parents[i]; parent >= 0 {
			kernel.Mul(bone, &bones[parent], bone)
		}
	}
}
