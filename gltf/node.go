package gltf

import (
	"cmp"
	"context"
	"fmt"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// What things cost against Loader.MaxBytes.
const (
	partBytes    = 16
	poseBytes    = 40
	matrixBytes  = 64
	floatBytes   = 4
	channelBytes = 320
)

func (c *converter) nodes() ([]scene.Node, error) {
	if err := c.readLights(); err != nil {
		return nil, err
	}
	// Tasks point into the list, so it has room for the root that rebase may add to each scene.
	nodes := make([]scene.Node, len(c.file.Nodes), len(c.file.Nodes)+len(c.file.Scenes))
	for i := range nodes {
		if c.ctx.Err() != nil {
			return nil, context.Cause(c.ctx)
		}
		if err := c.node(&nodes[i], i); err != nil {
			return nil, fmt.Errorf("node %d: %w", i, err)
		}
	}
	return nodes, nil
}

func (c *converter) node(node *scene.Node, index int) (err error) {
	source := c.file.Nodes[index]
	node.Name, node.Children = source.Name, source.Children
	if node.Pose, err = c.pose(source); err != nil {
		return err
	}
	visibility := struct{ Visible bool }{true}
	if err := gltffile.Extension(source.Extensions, gltffile.Visibility, &visibility); err != nil {
		return err
	}
	node.Hidden = !visibility.Visible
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
		return c.planInstances(node, index)
	}
	return nil
}

func weightsOf(source []float64) (weights []float32) {
	for _, weight := range source {
		weights = append(weights, clamp(weight, -largest, largest))
	}
	return weights
}
