package scene

import (
	"cmp"
	"fmt"

	"github.com/weft/weft/internal/rig"
)

// BoneOverride changes a bone after all clips and layers. The zero value changes nothing. It is a plain value.
type BoneOverride struct {
	// Pose adds its position to the bone's, turns the bone about its own axes, and multiplies its scale.
	Pose Pose
	// Replace puts the parts of Pose that are not zero in the place of the clips'. For a position of zero, see Exactly.
	Replace bool
	// ModelSpace takes the position and the rotation in the root's axes, whichever way the bone and its parent lie.
	// With Replace, the rotation then counts from how the bone stands at rest, and holds however its parent sways.
	ModelSpace bool
	Weight     float32 // From 0 to 1. Default: 1; see Exactly.
}

// SetBone overrides one of a spawned model's bones, and so moves its skin and all that is below it. See Node for what
// is a bone. The override stays until the next call for that bone, and frames between two ticks show it on its way.
func (s *Scene) SetBone(root Object, bone string, override BoneOverride) {
	in, node := s.findNode("SetBone", root, bone)
	if in == nil {
		return
	}
	pose := override.Pose
	switch sum := pose.Position.Len() + pose.Rotation.Len() + pose.Scale.Len() + override.Weight; {
	case in.model.boneOf(node) < 0:
		s.check("SetBone", fmt.Errorf("node %q is no bone, since no animation or skin uses it: move its Node with SetPose", bone))
	case !finite(float64(sum)):
		s.check("SetBone", fmt.Errorf("override %+v is not finite", override))
	default:
		s.world.Pools.SetOverride(s.world.EditPlayer(in.rig), in.model.skeleton, in.model.boneOf(node), override.resolve(), s.world.RigTick())
	}
}

func (o *BoneOverride) resolve() rig.Change {
	if o.Pose == (Pose{}) {
		return rig.Change{}
	}
	change := rig.Change{Pose: o.Pose.resolve(), Weight: min(max(cmp.Or(o.Weight, 1), 0), 1), Mode: when(o.ModelSpace, rig.InModelSpace)}
	change.Rotation = change.Rotation.Normalize()
	if o.Replace {
		var none Pose
		change.Mode |= when(o.Pose.Position != none.Position, rig.SetsPosition) | when(o.Pose.Rotation != none.Rotation, rig.SetsRotation) |
			when(o.Pose.Scale != none.Scale, rig.SetsScale)
	}
	return change
}
