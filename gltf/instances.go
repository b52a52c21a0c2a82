package gltf

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// instances is the task that reads a node's EXT_mesh_gpu_instancing. Any of the accessors may be nil.
type instances struct {
	node                         *scene.Node
	index, count                 int
	translation, rotation, scale *gltffile.Accessor
}

func (c *converter) planInstances(node *scene.Node, index int) error {
	var extension struct{ Attributes map[string]int }
	if err := gltffile.Extension(c.file.Nodes[index].Extensions, gltffile.Instancing, &extension); err != nil {
		return err
	}
	set := attributes{file: c.file, indices: extension.Attributes, count: -1}
	in := &instances{
		node: node, index: index,
		translation: set.open("TRANSLATION", schema.AccessorVec3),
		rotation:    set.fractions("ROTATION", schema.AccessorVec4),
		scale:       set.open("SCALE", schema.AccessorVec3),
	}
	switch in.count = set.count; {
	case set.err != nil:
		return fmt.Errorf("instances: %w", set.err)
	case in.count < 0: // It has only attributes of an application's own.
		return nil
	case in.count == 0:
		node.Parts = nil
		return nil
	}
	c.geometry = append(c.geometry, in)
	return c.file.Spend(in.count, poseBytes+len(node.Parts)*partBytes)
}

func (in *instances) cost() int64 { return int64(in.count) * poseBytes }

func (in *instances) decode(context.Context) error {
	translations, rotations := gltffile.Read[mgl32.Vec3](in.translation, nil), gltffile.Read[mgl32.Vec4](in.rotation, nil)
	scales := gltffile.Read[mgl32.Vec3](in.scale, nil)
	poses := make([]scene.Pose, in.count)
	for i := range poses {
		var finite bool
		poses[i], finite = poseOf(orElse(translations, i, mgl32.Vec3{}), orElse(rotations, i, mgl32.Vec4{}), orElse(scales, i, mgl32.Vec3{1, 1, 1}))
		if !finite {
			return fmt.Errorf("node %d: the transform of instance %d is not finite", in.index, i)
		}
	}
	in.node.Instances = poses
	return nil
}

func orElse[T any](list []T, i int, otherwise T) T {
	if list == nil {
		return otherwise
	}
	return list[i]
}
