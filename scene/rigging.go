package scene

import (
	"fmt"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
)

// rigging is the animated part of a Model. The nodes outside it spawn as plain objects,
// so a large scene with one turning fan pays only for the fan.
type rigging struct {
	skeleton  *rig.Skeleton // nil if nothing moves or deforms.
	bindings  []rig.Binding // By node.
	compiled  []rig.Clip    // By animation.
	together  *rig.Clip     // All of them.
	hasEvents bool
	targets
}

func (m *Model) buildRig() error {
	isBone, err := m.findBones()
	if err != nil {
		return err
	}
	skeleton := new(rig.Skeleton)
	m.bindings = make([]rig.Binding, len(m.data.Nodes))
	for _, i := range m.order {
		m.bindings[i].Bone = -1
		if isBone[i] {
			m.bindings[i].Bone = int32(len(skeleton.Rest))
			rest := m.data.Nodes[i].Pose.resolve()
			rest.Rotation = rest.Rotation.Normalize() // A fade is even only between unit rotations.
			skeleton.Rest = append(skeleton.Rest, rest)
			skeleton.Parents = append(skeleton.Parents, m.boneOf(m.parents[i]))
		}
	}
	if err := m.bindMeshes(skeleton); err != nil {
		return err
	}
	m.compiled = make([]rig.Clip, len(m.data.Animations))
	for i, animation := range m.data.Animations {
		m.compiled[i].Name, m.compiled[i].Duration = animation.Name, animation.Duration()
		if err := m.compileEvents(i); err != nil {
			return err
		}
		for k, channel := range animation.Channels {
			track, err := m.compileChannel(channel, skeleton)
			if err != nil {
				return fmt.Errorf("animation %d, channel %d %w", i, k, err)
			}
			if track.Width > 0 && channel.Property > NodeWeights {
				m.compiled[i].Fields = append(m.compiled[i].Fields, track)
			} else if track.Width > 0 {
				m.compiled[i].Tracks = append(m.compiled[i].Tracks, track)
			}
		}
	}
	if err := m.takeTravel(skeleton); err != nil {
		return err
	}
	m.together = &rig.Clip{Together: m.compiled}
	for _, clip := range m.compiled {
		m.together.Duration = max(m.together.Duration, clip.Duration)
	}
	if len(skeleton.Rest)+len(skeleton.Weights)+len(m.compiled) > 0 {
		skeleton.Measure(m.compiled)
		m.skeleton = skeleton
	}
	return nil
}

func (m *Model) boneOf(node int) int32 {
	if node < 0 {
		return -1
	}
	return m.bindings[node].Bone
}

func (m *Model) findBones() ([]bool, error) {
	isBone := make([]bool, len(m.data.Nodes))
	mark := func(node int) {
		for ; node >= 0 && !isBone[node]; node = m.parents[node] {
			isBone[node] = true
		}
	}
	seen := map[*Skin]bool{nil: true}
	for i := range m.data.Nodes {
		skin := m.data.Nodes[i].Skin
		if seen[skin] {
			continue
		}
		seen[skin] = true
		if len(skin.InverseBind) != 0 && len(skin.InverseBind) < len(skin.Joints) {
			return nil, fmt.Errorf("node %d has a skin with %d joints but %d inverse bind matrices", i, len(skin.Joints), len(skin.InverseBind))
		}
		for _, joint := range skin.Joints {
			if !m.hasNode(joint) {
				return nil, fmt.Errorf("node %d has a skin with node %d as a joint, but there are only %d nodes", i, joint, len(isBone))
			}
			mark(joint)
		}
	}
	for i, animation := range m.data.Animations {
		for _, channel := range animation.Channels {
			if channel.Property != MaterialField && !m.hasNode(channel.Node) {
				return nil, fmt.Errorf("animation %d moves node %d, but there are only %d nodes", i, channel.Node, len(isBone))
			}
			if channel.Property < NodeWeights {
				mark(channel.Node)
			}
		}
	}
	return isBone, nil
}

// bindMeshes gives each node its share of the skeleton's joints and morph weights.
func (m *Model) bindMeshes(skeleton *rig.Skeleton) error {
	skins := map[*Skin]rig.Range{nil: {}}
	for i := range m.data.Nodes {
		node, binding := &m.data.Nodes[i], &m.bindings[i]
		if _, seen := skins[node.Skin]; !seen {
			skins[node.Skin] = rig.Range{First: int32(len(skeleton.Joints)), Count: int32(len(node.Skin.Joints))}
			for k, joint := range node.Skin.Joints {
				inverseBind := geom.Identity
				if len(node.Skin.InverseBind) > 0 {
					inverseBind = geom.AffineOf(node.Skin.InverseBind[k])
				}
				skeleton.Joints = append(skeleton.Joints, rig.Joint{Bone: m.boneOf(joint), InverseBind: inverseBind})
			}
		}
		binding.Joints = skins[node.Skin]
		targets := 0
		for _, part := range node.Parts {
			mesh := part.Mesh.cell.Load()
			if mesh == nil {
				return fmt.Errorf("node %d: mesh %w", i, ErrReleased)
			}
			if node.Skin != nil && len(mesh.JointBounds) > len(node.Skin.Joints) {
				return fmt.Errorf("node %d has a mesh with joint index %d, but its skin has only %d joints", i, len(mesh.JointBounds)-1, len(node.Skin.Joints))
			}
			targets = max(targets, mesh.Targets)
		}
		binding.Weights = rig.Range{First: int32(len(skeleton.Weights)), Count: int32(targets)}
		skeleton.Weights = append(skeleton.Weights, make([]float32, targets)...)
		copy(skeleton.Weights[binding.Weights.First:], node.Weights)
		binding.Parts.First = int32(len(skeleton.Parts))
		for _, part := range node.Parts {
			if mesh := part.Mesh.cell.Load(); node.Skin != nil && mesh != nil && len(mesh.JointBounds) > 0 {
				skeleton.Parts = append(skeleton.Parts, rig.Part{Binding: *binding, Mesh: mesh.Original()})
				binding.Parts.Count++
			}
		}
	}
	return nil
}
