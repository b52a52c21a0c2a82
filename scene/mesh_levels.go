package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// packWithLevels puts the levels' own vertices after the mesh's.
func (g *Geometry) packWithLevels() (*asset.Mesh, error) {
	if len(g.Levels) > asset.MaxLevels {
		return nil, fmt.Errorf("mesh has %d levels, and the limit is %d", len(g.Levels), asset.MaxLevels)
	}
	if err := g.check(); err != nil {
		return nil, err
	}
	all := Geometry{Topology: g.Topology, Margin: g.Margin, Targets: make([]MorphTarget, len(g.Targets)), MoreJoints: make([]Influences, len(g.MoreJoints))}
	all.Indices = all.appendVertices(g)
	owned := slices.Clip(all.Indices) // With those of the levels that have their own vertices.
	levels, finer := make([]asset.LevelIndices, len(g.Levels)), float32(0)
	for i := range g.Levels {
		level := &g.Levels[i]
		if err := g.checkLevel(level, finer); err != nil {
			return nil, fmt.Errorf("level %d: %w", i, err)
		}
		levels[i], finer = asset.LevelIndices{Indices: level.Geometry.Indices, Error: level.Error}, level.Error
		if len(level.Geometry.Positions) > 0 {
			levels[i].Indices = all.appendVertices(&level.Geometry)
			owned = append(owned, levels[i].Indices...)
		}
	}
	m, err := all.pack()
	if err != nil {
		return nil, err
	}
	all.mendNormals(m, owned)
	m = m.WithLevels(levels)
	if len(m.Bytes) > MaxMeshBytes {
		return nil, fmt.Errorf("mesh takes %d MiB with its levels, and the limit is %d: split it", len(m.Bytes)>>20, MaxMeshBytes>>20)
	}
	return m, nil
}

func (g *Geometry) checkLevel(level *Level, finer float32) error {
	own := level.Geometry
	switch {
	case !(level.Error >= finer) || !geom.Finite(level.Error):
		return fmt.Errorf("its error is %g, and must be at least %g", level.Error, finer)
	case len(g.Positions) == 0 || len(own.Positions)+len(own.Indices) == 0:
		return errors.New("it or its mesh is empty")
	case len(own.Positions) == 0:
		return (&Geometry{Topology: g.Topology, Positions: g.Positions, Indices: own.Indices}).check()
	case len(own.Levels) > 0 || len(own.MoreJoints) != len(g.MoreJoints) || own.Topology != g.Topology || !slices.Equal(own.attributes(), g.attributes()):
		return errors.New("it must have its mesh's topology, attributes and morph targets, and no levels")
	}
	return own.check()
}

// attributes says which lists are filled.
func (g *Geometry) attributes() []bool {
	has := []bool{len(g.Normals) > 0, len(g.Tangents) > 0, len(g.UV) > 0, len(g.UV2) > 0, len(g.Colors) > 0, len(g.Joints) > 0}
	for _, target := range g.Targets {
		has = append(has, len(target.Positions) > 0, len(target.Normals) > 0, len(target.Tangents) > 0)
		has = append(has, len(target.UV) > 0, len(target.UV2) > 0, len(target.Colors) > 0)
	}
	return has
}

// appendVertices returns what the other's indices become.
func (g *Geometry) appendVertices(other *Geometry) []uint32 {
	indices := make([]uint32, other.indexCount())
	for i := range indices {
		indices[i] = uint32(len(g.Positions) + i)
		if len(other.Indices) > 0 {
			indices[i] = uint32(len(g.Positions)) + other.Indices[i]
		}
	}
	g.Positions, g.Normals = append(g.Positions, other.Positions...), append(g.Normals, other.Normals...)
	g.Tangents, g.Colors = append(g.Tangents, other.Tangents...), append(g.Colors, other.Colors...)
	g.UV, g.UV2 = append(g.UV, other.UV...), append(g.UV2, other.UV2...)
	g.Joints, g.Weights = append(g.Joints, other.Joints...), append(g.Weights, other.Weights...)
	for i, target := range other.Targets {
		own := &g.Targets[i]
		own.Positions, own.Normals = append(own.Positions, target.Positions...), append(own.Normals, target.Normals...)
		own.Tangents, own.Colors = append(own.Tangents, target.Tangents...), append(own.Colors, target.Colors...)
		own.UV, own.UV2 = append(own.UV, target.UV...), append(own.UV2, target.UV2...)
	}
	for i, more := range other.MoreJoints {
		own := &g.MoreJoints[i]
		own.Joints, own.Weights = append(own.Joints, more.Joints...), append(own.Weights, more.Weights...)
	}
	return indices
}
