package asset

import "slices"

// MaxLevels is the most levels of detail that a mesh has, besides its full one.
const MaxLevels = 15

// Level is a coarser way to draw a mesh's vertices.
type Level struct {
	First, Indices uint32  // Counted from the mesh's first index.
	Error          float32 // How far its surface may be from the mesh's, in the mesh's units.
}

// LevelIndices is a Level that is not yet part of a mesh.
type LevelIndices struct {
	Indices []uint32
	Error   float32
}

// WithLevels returns a copy of a mesh that has no levels, with some.
func (m *Mesh) WithLevels(levels []LevelIndices) *Mesh {
	out, indices := *m, m.Indices
	for _, level := range levels {
		out.Levels = append(out.Levels, Level{First: uint32(indices), Indices: uint32(len(level.Indices)), Error: level.Error})
		indices += len(level.Indices)
	}
	out.Levels, out.Bytes = slices.Clip(out.Levels), allocate(m.IndexAt+4*indices)
	copy(out.Bytes, m.Bytes)
	for i, level := range levels {
		copy(Cast[uint32](out.Bytes[m.IndexAt:])[out.Levels[i].First:], level.Indices)
	}
	return &out
}

// Triangles returns how many a level has, where 0 is full detail.
func (m *Mesh) Triangles(level uint8) int {
	if level == 0 {
		return m.Indices / 3
	}
	return int(m.Levels[level-1].Indices / 3)
}
