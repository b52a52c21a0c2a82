package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxMoreJoints is the most sets of four joints that a vertex has beyond its first.
const MaxMoreJoints = 3

// MoreDelta is the rest of one morph target's effect on one vertex. It is two rows.
type MoreDelta struct {
	Tangent uint32   // As Delta.Normal.
	Color   [4]int16 // From -1 to 1.
	_       uint32
	UV, UV2 mgl32.Vec2
}

// Influences is four further joints of a vertex. Their weights are shares of the whole, and the first four have the rest.
type Influences struct{ Joints, Weights [4]uint16 }

// Rows returns how many times DeltaSize each vertex has before the vertices.
func (l Layout) Rows(targets int) int {
	if l.MoreMorphs {
		targets *= 3
	}
	return targets + int(l.MoreJoints)
}

func (m *Mesh) rowsOf(vertex int) []byte {
	size := m.Rows(m.Targets) * DeltaSize
	return m.Bytes[vertex*size:][:size]
}

// MoreDeltas is for meshes with MoreMorphs.
func (m *Mesh) MoreDeltas(vertex int) []MoreDelta {
	return Cast[MoreDelta](m.rowsOf(vertex)[m.Targets*DeltaSize:])[:m.Targets]
}

// MoreInfluences returns a vertex's further joints.
func (m *Mesh) MoreInfluences(vertex int) []Influences {
	rows := m.rowsOf(vertex)
	return Cast[Influences](rows[len(rows)-int(m.MoreJoints)*DeltaSize:])
}

// Influences yields the joints that move a vertex, with weights that sum to 1.
func (m *Mesh) Influences(vertex int) func(yield func(uint16, float32) bool) {
	return func(yield func(uint16, float32) bool) {
		left := float32(1)
		for _, more := range m.MoreInfluences(vertex) {
			for i, weight := range more.Weights {
				left -= float32(weight) / math.MaxUint16
				if weight != 0 && !yield(more.Joints[i], float32(weight)/math.MaxUint16) {
					return
				}
			}
		}
		v := &m.WideVertices()[vertex]
		for i, weight := range v.Weights {
			if weight != 0 && !yield(v.Joints[i], left*float32(weight)/math.MaxUint16) {
				return
			}
		}
	}
}

// PackColorDelta fills MoreDelta.Color.
func PackColorDelta(d mgl32.Vec4) (packed [4]int16) {
	for i, x := range d {
		packed[i] = int16(quantize(x, -1, math.MaxInt16))
	}
	return packed
}

// PackShare stores a weight of Influences.
func PackShare(share float32) uint16 { return uint16(quantize(share, 0, math.MaxUint16)) }
