package gltf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/gltffile"
	"github.com/weft/weft/scene"
)

// What things cost against Loader.MaxBytes.
const (
	partBytes   = 16
	poseBytes   = 40
	matrixBytes = 64
	floatBytes  = 4
)

func (c *converter) nodes() ([]scene.Node, error) {
	if err := c.readLights(); err != nil {
		return nil, err
	}
	nodes := make([]scene.Node, len(c.file.Nodes))
	for i, source := range c.file.Nodes {
		if c.ctx.Err() != nil {
			return nil, context.Cause(c.ctx)
		}
		if err := c.node(&nodes[i], source); err != nil {
			return nil, fmt.Errorf("node %d: %w", i, err)
		}
	}
	return nodes, nil
}

func (c *converter) node(node *scene.Node, source *schema.Node) (err error) {
	node.Name, node.Children = source.Name, source.Children
	if node.Pose, err = c.pose(source); err != nil {
		return err
	}
	if node.Light, err = c.light(source); err != nil {
		return err
	}
	if source.Camera != nil {
		if node.Camera, err = c.camera(*source.Camera); err != nil {
			return err
		}
	}
	if source.Mesh == nil {
		return nil
	}
	mesh, err := once(c.meshes, *source.Mesh, func() (*mesh, error) { return c.mesh(*source.Mesh) })
	if err != nil {
		return err
	}
	if err := cmp.Or(c.file.Spend(len(mesh.parts), partBytes), c.file.Spend(mesh.targets, floatBytes)); err != nil {
		return err
	}
	node.Parts, node.Weights = mesh.parts, mesh.weights
	if len(source.Weights) > 0 {
		node.Weights = weightsOf(source.Weights)
	}
	if source.Skin != nil {
		if node.Skin, err = once(c.skins, *source.Skin, func() (*scene.Skin, error) { return c.skin(*source.Skin) }); err != nil {
			return err
		}
	}
	if gltffile.Has(source.Extensions, gltffile.Instancing) {
		return c.instances(node, source)
	}
	return nil
}

func weightsOf(source []float64) (weights []float32) {
	for _, weight := range source {
		weights = append(weights, clamp(weight, -largest, largest))
	}
	return weights
}

func (c *converter) skin(index int) (*scene.Skin, error) {
	source, err := gltffile.At(c.file.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	skin := &scene.Skin{Joints: source.Joints}
	if source.InverseBindMatrices == nil {
		return skin, nil
	}
	matrices, err := c.file.Accessor(*source.InverseBindMatrices, schema.AccessorMat4)
	if err != nil {
		return nil, fmt.Errorf("skin %d: %w", index, err)
	}
	if err := c.file.Spend(matrices.Count, matrixBytes); err != nil {
		return nil, err
	}
	skin.InverseBind = gltffile.Read[mgl32.Mat4](matrices, nil)
	if !allFinite(asset.Cast[float32](asset.Bytes(skin.InverseBind))) {
		return nil, fmt.Errorf("skin %d has an inverse bind matrix that is not finite", index)
	}
	return skin, nil
}

func allFinite(values []float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return !geom.Finite(x) })
}

func (c *converter) instances(node *scene.Node, source *schema.Node) error {
	var extension struct{ Attributes map[string]int }
	if err := gltffile.Extension(source.Extensions, gltffile.Instancing, &extension); err != nil {
		return err
	}
	set := attributes{file: c.file, indices: extension.Attributes, count: -1}
	translation := set.open("TRANSLATION", schema.AccessorVec3)
	rotation := set.fractions("ROTATION", schema.AccessorVec4)
	scale := set.open("SCALE", schema.AccessorVec3)
	switch {
	case set.err != nil:
		return fmt.Errorf("instances: %w", set.err)
	case set.count < 0: // It has only attributes of an application's own.
		return nil
	case set.count == 0:
		node.Parts = nil
		return nil
	}
	if err := c.file.Spend(set.count, poseBytes+len(node.Parts)*partBytes); err != nil {
		return err
	}
	translations, rotations := gltffile.Read[mgl32.Vec3](translation, nil), gltffile.Read[mgl32.Vec4](rotation, nil)
	scales := gltffile.Read[mgl32.Vec3](scale, nil)
	node.Instances = make([]scene.Pose, set.count)
	for i := range node.Instances {
		var finite bool
		node.Instances[i], finite = poseOf(orElse(translations, i, mgl32.Vec3{}), orElse(rotations, i, mgl32.Vec4{}), orElse(scales, i, mgl32.Vec3{1, 1, 1}))
		if !finite {
			return errors.New("an instance's transform is not finite")
		}
	}
	return nil
}

func orElse[T any](list []T, i int, otherwise T) T {
	if list == nil {
		return otherwise
	}
	return list[i]
}
