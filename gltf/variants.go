package gltf

import (
	"fmt"
	"slices"
	"unsafe"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// mapping is the material that a part of a mesh has in a variant.
type mapping struct {
	variant, part int
	material      *scene.Material
}

// planVariants reads KHR_materials_variants.
func (c *converter) planVariants(data *scene.ModelData) error {
	var extension struct{ Variants []struct{ Name string } }
	if err := gltffile.Extension(c.file.Extensions, gltffile.Variants, &extension); err != nil {
		return err
	}
	for _, variant := range extension.Variants {
		data.Variants = append(data.Variants, scene.Variant{Name: variant.Name})
	}
	byMesh := map[int][]mapping{}
	for i, node := range c.file.Nodes {
		if len(data.Variants) == 0 || len(data.Nodes[i].Parts) == 0 {
			continue
		}
		mappings, err := once(byMesh, *node.Mesh, func() ([]mapping, error) { return c.mappings(*node.Mesh, data.Variants) })
		if err != nil {
			return fmt.Errorf("mesh %d: %w", *node.Mesh, err)
		}
		if err := c.file.Spend(len(mappings), int(unsafe.Sizeof(scene.VariantPart{}))); err != nil {
			return err
		}
		for _, m := range mappings {
			variant := &data.Variants[m.variant]
			variant.Parts = append(variant.Parts, scene.VariantPart{Node: i, Part: m.part, Material: m.material})
		}
	}
	return nil
}

func (c *converter) mappings(mesh int, variants []scene.Variant) (mappings []mapping, err error) {
	drawn := slices.DeleteFunc(slices.Clone(c.file.Meshes[mesh].Primitives), func(p *schema.Primitive) bool {
		_, found := p.Attributes[schema.POSITION]
		return !found
	})
	for part, primitive := range drawn {
		var extension struct {
			Mappings []struct {
				Material int
				Variants []int
			}
		}
		if err := gltffile.Extension(primitive.Extensions, gltffile.Variants, &extension); err != nil {
			return nil, err
		}
		for _, source := range extension.Mappings {
			material, err := c.variantMaterial(primitive, source.Material)
			if err != nil {
				return nil, err
			}
			for _, variant := range source.Variants {
				if _, err := gltffile.At(variants, variant, "variant"); err != nil {
					return nil, err
				}
				mappings = append(mappings, mapping{variant, part, material})
			}
		}
	}
	return mappings, nil
}

func (c *converter) variantMaterial(primitive *schema.Primitive, index int) (*scene.Material, error) {
	usual, err := c.materialOf(primitive)
	if err != nil {
		return nil, err
	}
	m, err := c.materialOf(&schema.Primitive{Material: &index})
	if err != nil {
		return nil, err
	}
	lacks := func(planned plannedMap) bool { return usual.sets[planned.target.Coordinates] != planned.set }
	if m.sets != usual.sets && slices.ContainsFunc(m.maps, lacks) {
		c.warnings.add("material %d, of a variant, uses a third set of texture coordinates, and another stands in for it", index)
	}
	return m.material, nil
}
