package gltf

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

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
	c.geometry = append(c.geometry, &inverseBind{skin, index, matrices})
	return skin, c.file.Spend(matrices.Count, matrixBytes)
}

// inverseBind is the task that reads a skin's matrices.
type inverseBind struct {
	skin     *scene.Skin
	index    int
	matrices *gltffile.Accessor
}

func (b *inverseBind) cost() int64 { return int64(b.matrices.Count) * matrixBytes }

func (b *inverseBind) decode(context.Context) error {
	b.skin.InverseBind = gltffile.Read[mgl32.Mat4](b.matrices, nil)
	if !allFinite(asset.Cast[float32](asset.Bytes(b.skin.InverseBind))) {
		return fmt.Errorf("skin %d has an inverse bind matrix that is not finite", b.index)
	}
	return nil
}
