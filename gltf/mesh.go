package gltf

import (
	"cmp"
	"context"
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
		// Exporters repeat a primitive to give it another material. As one mesh, the copies share memory and draws.
		key := fmt.Sprintf("%#v %#v %d %d %d", part.Attributes, part.Targets, part.Mode, valueOr(part.Indices, -1), material.sets)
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

// attributes opens accessors that must be equally long, and keeps the first error.
type attributes struct {
	file    *gltffile.File
	indices map[string]int
	count   int // -1 until the first sets it
	err     error
}

// open returns nil if there is no such attribute.
func (s *attributes) open(name string, kinds ...schema.AccessorType) *gltffile.Accessor {
	index, found := s.indices[name]
	if !found || s.err != nil {
		return nil
	}
	accessor, err := s.file.Accessor(index, kinds...)
	switch {
	case err != nil:
		s.err = fmt.Errorf("%s: %w", name, err)
	case s.count >= 0 && accessor.Count != s.count:
		s.err = fmt.Errorf("%s: accessor %d has %d elements, but the other attributes have %d", name, index, accessor.Count, s.count)
	default:
		s.count = accessor.Count
		return accessor
	}
	return nil
}

// fractions is open, for an attribute whose integers can only be normalised.
func (s *attributes) fractions(name string, kinds ...schema.AccessorType) *gltffile.Accessor {
	if accessor := s.open(name, kinds...); accessor != nil {
		return accessor.Normalized()
	}
	return nil
}

func (c *converter) primitive(name string, source *schema.Primitive, sets [2]int) (*primitive, error) {
	if position, err := gltffile.At(c.file.Accessors, source.Attributes[schema.POSITION], "accessor"); err == nil &&
		position.BufferView == nil && gltffile.Has(source.Extensions, gltffile.Draco) {
		return nil, gltffile.Unsupported(gltffile.Draco) // It is required, though the file doesn't say so.
	}
	set := attributes{file: c.file, indices: source.Attributes, count: -1}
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
		set.indices = target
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
	if source.Indices != nil {
		var err error
		if p.indices, err = c.file.Accessor(*source.Indices, schema.AccessorScalar); err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		if p.indices.IsFloat() {
			return nil, errors.New("its indices are floats, and must be integers")
		}
	}
	c.geometry = append(c.geometry, p)
	return p, c.spendOn(p)
}

// spendOn counts the mesh that p will become, and its further joints as they are decoded.
func (c *converter) spendOn(p *primitive) error {
	vertices, indices := p.positions.Count, p.positions.Count
	if p.indices != nil {
		vertices, indices = min(vertices, p.indices.Count), p.indices.Count
	}
	layout := asset.Layout{Wide: p.uv2 != nil || len(p.influences)+len(p.targets) > 0, MoreMorphs: slices.ContainsFunc(p.targets, morphTarget.hasMore)}
	vertexBytes := layout.Stride() + layout.Rows(len(p.targets))*asset.DeltaSize + max(0, len(p.influences)-1)*8*floatBytes
	before := c.file.Spent()
	if err := cmp.Or(c.file.Spend(vertices, vertexBytes), c.file.Spend(listLength(p.mode, indices), 4)); err != nil {
		return err
	}
	if p.bytes = c.file.Spent() - before; p.bytes > scene.MaxMeshBytes {
		return fmt.Errorf("it takes %d MiB, and the limit is %d: split it", p.bytes>>20, scene.MaxMeshBytes>>20)
	}
	return nil
}
