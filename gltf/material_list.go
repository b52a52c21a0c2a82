package gltf

import (
	"unsafe"

	"github.com/weft/weft/scene"
)

// listMaterials describes the file's, once the nodes and the variants have planned those that they use.
// Their surfaces have no textures until finishMaterialList.
func (c *converter) listMaterials(data *scene.ModelData) error {
	if err := c.file.Spend(len(c.materials), int(unsafe.Sizeof(scene.Surface{}))); err != nil {
		return err
	}
	for i, source := range c.file.Materials {
		listed := scene.ModelMaterial{Name: source.Name}
		if m := c.materials[i]; m != nil {
			listed.Material, listed.Surface = m.material, new(m.surface)
		}
		data.Materials = append(data.Materials, listed)
	}
	return nil
}

func (c *converter) finishMaterialList() {
	for i, listed := range c.model.Data().Materials {
		if listed.Surface != nil {
			emissive := listed.Surface.Emissive // It may have been parted from its strength.
			*listed.Surface = c.materials[i].surface
			listed.Surface.Emissive = emissive
		}
	}
}
