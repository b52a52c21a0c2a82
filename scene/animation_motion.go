package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/rig"
)

// RootMotion makes a model travel as its clips do. They then keep one bone where it starts, and as each tick begins the
// instance's root moves by as much as that bone would have, so a loop walks on. Layers don't move the root. It is a plain
// value.
type RootMotion struct {
	Node     string // The bone, such as the hips. Default: there is no root motion.
	Vertical bool   // It moves along Y too, and not only along the ground.
	Turn     bool   // It turns about Y too.
}

// WithRootMotion returns the same model with other root motion.
func (m *Model) WithRootMotion(motion RootMotion) (*Model, error) {
	data := m.data
	data.RootMotion = motion
	return NewModel(data)
}

func (m *Model) takeTravel(skeleton *rig.Skeleton) error {
	motion := m.data.RootMotion
	if motion.Node == "" {
		return nil
	}
	node, found := m.nodes[motion.Node]
	if !found {
		return fmt.Errorf("root motion: %w", errNoNode(motion.Node))
	}
	if m.boneOf(node) < 0 {
		return fmt.Errorf("root motion: no animation moves node %q", motion.Node)
	}
	for i := range m.compiled {
		skeleton.TakeTravel(&m.compiled[i], m.boneOf(node), motion.Vertical, motion.Turn)
	}
	return nil
}

func (s *Scene) travel(in *instance) {
	w, id := s.world, in.root.id()
	motion := w.Pools.Motion(s.playerOf(deck{instance: in}), s.animator.reached.Time, w.Clock.Time)
	if motion == (rig.Motion{}) {
		return
	}
	pose := w.Pose(id)
	rotation := pose.Rotation.Normalize()
	for axis, factor := range pose.Scale {
		motion.Offset[axis] *= factor
	}
	w.SetPosition(id, pose.Position.Add(rotation.Rotate(motion.Offset)))
	if pose.Scale[0]*pose.Scale[2] < 0 { // A mirror image turns the other way.
		motion.Yaw = -motion.Yaw
	}
	if motion.Yaw != 0 {
		w.SetRotation(id, rotation.Mul(mgl32.QuatRotate(motion.Yaw, mgl32.Vec3{0, 1, 0})))
	}
}
