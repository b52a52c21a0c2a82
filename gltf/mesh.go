package gltf

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// mesh is what the nodes that show one glTF mesh share.
type mesh struct {
	parts      []scene.Part // without their meshes until finish
	primitives []*primitive // by part
	weights    []float32
	targets    int
}

func (m *mesh) finish() {
	for i, primitive := range m.primitives {
		m.parts[i].Mesh = primitive.mesh
	}
}

func (c *converter) mesh(index int) (*mesh, error) {
	source, err := gltffile.At(c.file.Meshes, index, "mesh")
	if err != nil {
		return nil, err
	}
	m := &mesh{weights: weightsOf(source.Weights)}
	for i, part := range source.Primitives {
		if c.ctx.Err() != nil {
			return nil, context.Cause(c.ctx)
		}
		name := fmt.Sprintf("mesh %d, primitive %d", index, i)
		if _, found := part.Attributes[schema.POSITION]; !found {
			c.warnings.add("%s has no positions, and is left out", name)
			continue
		}
		material, err := c.materialOf(part)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		var draco json.RawMessage
		if err := gltffile.Extension(part.Extensions, gltffile.Draco, &draco); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		// Exporters repeat a primitive to give it another material. As one mesh, the copies share memory and draws.
		key := fmt.Sprintf("%#v %#v %d %d %d %s", part.Attributes, part.Targets, part.Mode, valueOr(part.Indices, -1), material.sets, draco)
		primitive, err := c.primitives.get(key, func() (*primitive, error) { return c.primitive(name, part, material.sets) })
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		m.parts = append(m.parts, scene.Part{Material: material.material})
		m.primitives = append(m.primitives, primitive)
		m.targets = max(m.targets, len(primitive.targets))
	}
	return m, nil
}

func (c *converter) primitive(name string, source *schema.Primitive, sets [2]int) (*primitive, error) {
	draco, err := c.file.Draco(source)
	if err != nil {
		return nil, err
	}
	set := attributes{file: c.file, indices: source.Attributes, draco: draco, count: -1}
	p := &primitive{
		name: name, mode: source.Mode,
		positions: set.open(schema.POSITION, schema.AccessorVec3),
		normals:   set.open(schema.NORMAL, schema.AccessorVec3),
		tangents:  set.open(schema.TANGENT, schema.AccessorVec4, schema.AccessorVec3),
		uv:        set.open("TEXCOORD_"+strconv.Itoa(sets[0]), schema.AccessorVec2, schema.AccessorVec3),
		uv2:       set.open("TEXCOORD_"+strconv.Itoa(sets[1]), schema.AccessorVec2, schema.AccessorVec3),
		colors:    set.fractions(schema.COLOR_0, schema.AccessorVec3, schema.AccessorVec4),
	}
	for i := 0; ; i++ {
		joints := set.open("JOINTS_"+strconv.Itoa(i), schema.AccessorVec4)
		weights := set.fractions("WEIGHTS_"+strconv.Itoa(i), schema.AccessorVec4)
		if joints == nil || weights == nil {
			if joints != weights {
				set.err = cmp.Or(set.err, fmt.Errorf("it has only one of JOINTS_%d and WEIGHTS_%d", i, i))
			}
			break
		}
		p.influences = append(p.influences, influences{joints, weights})
	}
	if len(p.influences) > mostSets {
		c.warnings.add("a vertex may have more than %d joints, and only that many of its strongest are kept", 4*mostSets)
	}
	if set.err != nil {
		return nil, set.err
	}
	for i, target := range source.Targets {
		set.indices, set.draco = target, nil
		p.targets = append(p.targets, morphTarget{
			positions: set.open(schema.POSITION, schema.AccessorVec3),
			normals:   set.open(schema.NORMAL, schema.AccessorVec3),
			uv:        set.open("TEXCOORD_"+strconv.Itoa(sets[0]), schema.AccessorVec2),
			uv2:       set.open("TEXCOORD_"+strconv.Itoa(sets[1]), schema.AccessorVec2),
			colors:    set.fractions(schema.COLOR_0, schema.AccessorVec3, schema.AccessorVec4),
		})
		if p.tangents != nil { // Exporters write these for meshes that have none too.
			p.targets[i].tangents = set.open(schema.TANGENT, schema.AccessorVec3, schema.AccessorVec4)
		}
		if set.err != nil {
			return nil, fmt.Errorf("morph target %d: %w", i, set.err)
		}
	}
	c.geometry = append(c.geometry, p)
	if draco != nil {
		return p, c.planDraco(p, source, draco, set.plain)
	}
	if source.Indices != nil {
		if p.indices, err = c.file.Accessor(*source.Indices, schema.AccessorScalar); err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		if p.indices.IsFloat() {
			return nil, errors.New("its indices are floats, and must be integers")
		}
	}
	return p, c.spendOn(p)
}

// spendOn counts the mesh that p will become.
func (c *converter) spendOn(p *primitive) (err error) {
	vertices, indices := p.positions.Count, p.positions.Count
	if p.indices != nil {
		vertices, indices = min(vertices, p.indices.Count), p.indices.Count
	}
	p.bytes, err = c.spendOnMesh(p, vertices, listLength(p.mode, indices))
	return err
}

func (c *converter) spendOnMesh(p *primitive, vertices, indices int) (int64, error) {
	if err := cmp.Or(c.file.Spend(vertices, p.vertexBytes()), c.file.Spend(indices, 4)); err != nil {
		return 0, err
	}
	bytes := int64(vertices)*int64(p.vertexBytes()) + 4*int64(indices)
	if bytes > scene.MaxMeshBytes {
		return 0, fmt.Errorf("it takes %d MiB, and the limit is %d: split it", bytes>>20, scene.MaxMeshBytes>>20)
	}
	return bytes, nil
}

// vertexBytes includes the further joints as they are decoded.
func (p *primitive) vertexBytes() int {
	layout := asset.Layout{Wide: p.uv2 != nil || len(p.influences)+len(p.targets) > 0, MoreMorphs: slices.ContainsFunc(p.targets, morphTarget.hasMore)}
	return layout.Stride() + layout.Rows(len(p.targets))*asset.DeltaSize + max(0, len(p.influences)-1)*8*floatBytes
}
