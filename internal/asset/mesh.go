package asset

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Topology has the values of scene.Topology.
type Topology uint8

// The kinds of primitive.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Vertex is what every mesh stores for a vertex.
type Vertex struct {
	Position mgl32.Vec3
	Normal   [2]int16 // Octahedral.
	Tangent  [4]int8  // All zero where the mesh has none.
	UV       mgl32.Vec2
	Color    uint32 // See PackColor.
}

// WideVertex adds what only skins, morph targets and a second UV set need.
type WideVertex struct {
	Vertex
	UV2     mgl32.Vec2
	Joints  [4]uint16
	Weights [4]uint16
	// How many Deltas before this vertex its own begin, and how many it has.
	// A distance holds wherever the mesh is placed in a buffer.
	DeltasBack, Deltas uint32
}

// Delta is one morph target's effect on one vertex.
type Delta struct {
	Position mgl32.Vec3
	Normal   uint32 // Three times ten bits, from -2 to 2.
}

// Both strides divide MeshAlignment, so meshes of both kinds share a buffer that is bound once.
const (
	VertexSize    = int(unsafe.Sizeof(Vertex{}))
	WideSize      = int(unsafe.Sizeof(WideVertex{}))
	DeltaSize     = int(unsafe.Sizeof(Delta{}))
	MeshAlignment = WideSize
)

// Layout is what a pipeline must know of a mesh.
type Layout struct {
	Topology Topology
	Wide     bool
	Flat     bool // It has no normals.
	// Each vertex's Deltas are followed by its MoreDeltas, and then by its Influences.
	MoreJoints uint8 // How many Influences, up to MaxMoreJoints.
	MoreMorphs bool  // A MoreDelta for each target.
}

// Mesh is one block of bytes: morph deltas, then vertices, then 32-bit indices.
type Mesh struct {
	Layout
	Bytes             []byte
	VertexAt, IndexAt int
	Vertices, Indices int
	Targets           int
	Bounds            geom.Sphere
	Box               geom.Box
	Levels            []Level       // Of detail, from fine to coarse. Their indices follow the mesh's own.
	Simplified        bool          // The renderer has made them.
	JointBounds       []geom.Sphere // Around the vertices that each joint moves; nil without a skin.
	TargetReach       []float32     // How far each morph target moves any vertex.

	Margin         float32 // Bounds and JointBounds include it.
	HasUV2         bool    // Otherwise a wide vertex repeats its UV.
	SimplifiedFrom *Mesh
	Revision       *Revision // Nil unless it has been updated.
}

// AllocateMesh lays out a mesh for the caller to fill.
func AllocateMesh(layout Layout, vertices, indices, targets int) *Mesh {
	m := &Mesh{Layout: layout, Vertices: vertices, Indices: indices, Targets: targets}
	m.VertexAt = (vertices*m.Rows(targets)*DeltaSize + MeshAlignment - 1) / MeshAlignment * MeshAlignment
	m.IndexAt = m.VertexAt + vertices*m.Stride()
	m.Bytes = allocate(m.IndexAt + 4*indices)
	return m
}

func allocate(size int) []byte {
	return Bytes(make([]uint32, (size+MeshAlignment-1)/MeshAlignment*MeshAlignment/4))[:size]
}

// Padded is Bytes up to a multiple of MeshAlignment, so that the uploads of neighbouring meshes merge into one copy.
func (m *Mesh) Padded() []byte { return m.Bytes[:cap(m.Bytes)] }

// IsBulky reports whether the mesh is triangles that don't all lie in a plane along its axes.
func (m *Mesh) IsBulky() bool {
	size := &m.Box
	thinnest := geom.Min(size.Max[0]-size.Min[0], geom.Min(size.Max[1]-size.Min[1], size.Max[2]-size.Min[2]))
	return m.Topology == Triangles && (thinnest > m.Bounds.Radius/256 || len(m.JointBounds)+m.Targets > 0)
}

// Index tells layouts apart.
func (l Layout) Index() uint8 {
	index := uint8(l.Topology)<<2 | l.MoreJoints<<4
	if l.MoreMorphs {
		index |= 1 << 6
	}
	if l.Wide {
		index |= 2
	}
	if l.Flat {
		index |= 1
	}
	return index
}

// Stride is the size of a vertex.
func (l Layout) Stride() int {
	if l.Wide {
		return WideSize
	}
	return VertexSize
}

// Vertex returns the part of a vertex that every mesh has, as it was before any update.
func (m *Mesh) Vertex(i int) *Vertex { return &Cast[Vertex](m.Bytes[m.VertexAt+i*m.Stride():])[0] }

// WideVertices is for meshes that are Wide.
func (m *Mesh) WideVertices() []WideVertex { return Cast[WideVertex](m.Bytes[m.VertexAt:m.IndexAt]) }

// Deltas returns a vertex's morph deltas, one for each target.
func (m *Mesh) Deltas(vertex int) []Delta {
	return Cast[Delta](m.Bytes)[vertex*m.Rows(m.Targets):][:m.Targets]
}

// IndexList returns the indices at full detail.
func (m *Mesh) IndexList() []uint32 { return Cast[uint32](m.Bytes[m.IndexAt:])[:m.Indices] }
