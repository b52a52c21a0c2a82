package gltf

import (
	"encoding/json"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// readExtras needs the lists to be complete. What the loader has added to their ends has none.
func (c *converter) readExtras(data *scene.ModelData) {
	data.Extras = c.file.Extras(gltffile.WholeFile, 0)
	byMesh := map[int]json.RawMessage{}
	for i, source := range c.file.Nodes {
		node := &data.Nodes[i]
		node.Extras = c.file.Extras("nodes", i)
		if source.Mesh != nil {
			node.MeshExtras, _ = once(byMesh, *source.Mesh, func() (json.RawMessage, error) { return c.file.Extras("meshes", *source.Mesh), nil })
		}
	}
	for i := range data.Scenes {
		data.Scenes[i].Extras = c.file.Extras("scenes", i)
	}
	for i := range data.Materials {
		data.Materials[i].Extras = c.file.Extras("materials", i)
	}
	for i := range data.Animations {
		data.Animations[i].Extras = c.file.Extras("animations", i)
	}
}
