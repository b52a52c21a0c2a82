package asset

import (
	"math"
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
	// These follow each vertex's Deltas, in the other order.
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

// Vertex returns the part of a vertex that every mesh has.
func (m *Mesh) Vertex(i int) *Vertex { return &Cast[Vertex](m.Bytes[m.VertexAt+i*m.Stride():])[0] }

// WideVertices is for meshes that are Wide.
func (m *Mesh) WideVertices() []WideVertex { return Cast[WideVertex](m.Bytes[m.VertexAt:m.IndexAt]) }

// Deltas returns a vertex's morph deltas, one for each target.
func (m *Mesh) Deltas(vertex int) []Delta {
	return Cast[Delta](m.Bytes)[vertex*m.Rows(m.Targets):][:m.Targets]
}

// IndexList returns the indices at full detail.
func (m *Mesh) IndexList() []uint32 { return Cast[uint32](m.Bytes[m.IndexAt:])[:m.Indices] }

// Cast views bytes as pointer-free values.
func Cast[T any](b []byte) (values []T) {
	size := unsafe.Sizeof(values[0]) // A variable of a large T would go on the heap.
	if uintptr(len(b)) < size {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), uintptr(len(b))/size)
}

// Bytes views pointer-free values as bytes.
func Bytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(values[0]))
}

// quantize rounds x × scale, after clamping x to [low, 1]. NaN becomes low.
func quantize(x, low, scale float32) int32 {
	return int32(math.Floor(float64(geom.Min(1, geom.Max(low, x))*scale) + 0.5))
}

// PackColor stores linear RGBA in four bytes. The colour is stored as its square root,
// which spends the bits about as sRGB does and costs a shader one multiplication.
func PackColor(c mgl32.Vec4) uint32 {
	channel := func(x float32) uint32 { return uint32(quantize(x, 0, 255)) }
	return channel(geom.Sqrt(c[0])) | channel(geom.Sqrt(c[1]))<<8 | channel(geom.Sqrt(c[2]))<<16 | channel(c[3])<<24
}

// UnpackColor is the reverse of PackColor.
func UnpackColor(packed uint32) (c mgl32.Vec4) {
	for i := range c {
		c[i] = float32(packed>>(8*i)&255) / 255
	}
	return mgl32.Vec4{c[0] * c[0], c[1] * c[1], c[2] * c[2], c[3]}
}

// White is PackColor of opaque white.
const White = math.MaxUint32

// PackNormal folds a direction onto an octahedron. A zero vector becomes +Z.
func PackNormal(n mgl32.Vec3) [2]int16 {
	sum := geom.Abs(n[0]) + geom.Abs(n[1]) + geom.Abs(n[2])
	if !(sum > 0) {
		return [2]int16{}
	}
	x, y := n[0]/sum, n[1]/sum
	if n[2] < 0 {
		x, y = copySign(1-geom.Abs(y), x), copySign(1-geom.Abs(x), y)
	}
	return [2]int16{int16(quantize(x, -1, math.MaxInt16)), int16(quantize(y, -1, math.MaxInt16))}
}

// UnpackNormal is the reverse of PackNormal.
func UnpackNormal(packed [2]int16) mgl32.Vec3 {
	x, y := float32(packed[0])/math.MaxInt16, float32(packed[1])/math.MaxInt16
	z := 1 - geom.Abs(x) - geom.Abs(y)
	if z < 0 {
		x, y = copySign(1-geom.Abs(y), x), copySign(1-geom.Abs(x), y)
	}
	return mgl32.Vec3{x, y, z}.Normalize()
}

// PackTangent stores a direction and its handedness. A zero direction means that there is none.
func PackTangent(t mgl32.Vec4) (packed [4]int8) {
	length := t.Vec3().Len()
	if !(length > 0) {
		return packed
	}
	for i, x := range t.Vec3().Mul(1 / length).Vec4(copySign(1, t[3])) {
		packed[i] = int8(quantize(x, -1, math.MaxInt8))
	}
	return packed
}

// PackNormalDelta fills Delta.Normal.
func PackNormalDelta(d mgl32.Vec3) (packed uint32) {
	for i, x := range d {
		packed |= uint32(quantize(x/2, -1, 511)) & 1023 << (10 * i)
	}
	return packed
}

// PackWeights scales joint weights to sum to exactly one. With no weight at all, the first joint has it.
func PackWeights(w mgl32.Vec4) (packed [4]uint16) {
	var sum float32
	heaviest := 0
	for i := range w {
		w[i] = geom.Max(0, w[i])
		sum += w[i]
		if w[i] > w[heaviest] {
			heaviest = i
		}
	}
	left := int32(math.MaxUint16)
	for i := range w {
		if i != heaviest {
			packed[i] = uint16(quantize(w[i]/sum, 0, math.MaxUint16))
			left -= int32(packed[i])
		}
	}
	packed[heaviest] = uint16(left)
	return packed
}

func copySign(x, sign float32) float32 { return float32(math.Copysign(float64(x), float64(sign))) }
