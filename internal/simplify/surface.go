package simplify

import (
	"math"

	"github.com/weft/weft/internal/asset"
)

const (
	// Positions within about a millionth of the radius are one point: the two sides of a seam often differ by rounding.
	weldGrid = 1 << 20
	// Normals this close, 20 degrees, make no seam. A finely faceted mesh could otherwise not be simplified at all.
	smoothCosine = 0.94
	// What a change of normal costs beside one of colour. A curve's own quadrics pay for most of it.
	normalWeight = 0.004
)

// surface is what never changes of a mesh that is being simplified.
type surface struct {
	mesh    *asset.Mesh
	wide    []asset.WideVertex
	places  []vector // By point.
	pointOf []uint32 // By vertex,
	traits  []traits // and likewise.
	mapped  bool     // It has texture coordinates.
}

type traits struct {
	normal vector
	color  uint32
	u, v   float32
}

func (f *surface) placeOf(vertex uint32) vector { return f.places[f.pointOf[vertex]] }

// weld finds the points, and for each vertex the first that can stand in for it.
func weld(m *asset.Mesh) (*surface, []uint32) {
	f := &surface{mesh: m, pointOf: make([]uint32, m.Vertices), traits: make([]traits, m.Vertices)}
	if m.Wide {
		f.wide = m.WideVertices()
	}
	const none = math.MaxUint32
	first, earlier := make([]uint32, m.Vertices), make([]uint32, m.Vertices) // earlier links a point's distinct vertices,
	var latest []uint32                                                      // from this one on.
	points := make(map[[3]int32]uint32, m.Vertices)
	for i := range uint32(m.Vertices) {
		v := m.Vertex(int(i))
		offset, normal := v.Position.Sub(m.Bounds.Center).Mul(1/m.Bounds.Radius), asset.UnpackNormal(v.Normal)
		f.traits[i] = traits{vector{normal[0], normal[1], normal[2]}, v.Color, v.UV[0], v.UV[1]}
		f.mapped = f.mapped || v.UV != m.Vertex(0).UV
		var cell [3]int32
		for axis, x := range offset {
			cell[axis] = int32(math.Floor(float64(x)*weldGrid + 0.5))
		}
		point, known := points[cell]
		if !known {
			point = uint32(len(f.places))
			points[cell] = point
			f.places, latest = append(f.places, vector{offset[0], offset[1], offset[2]}), append(latest, none)
		}
		f.pointOf[i], first[i] = point, i
		for other, tries := latest[point], 0; other != none && tries < largestFan && first[i] == i; other, tries = earlier[other], tries+1 {
			if f.alike(i, other) {
				first[i] = other
			}
		}
		if first[i] == i {
			earlier[i], latest[point] = latest[point], i
		}
	}
	return f, first
}

func (f *surface) alike(a, b uint32) bool {
	s, t := &f.traits[a], &f.traits[b]
	if s.color != t.color || s.u != t.u || s.v != t.v || s.normal.dot(t.normal) < smoothCosine {
		return false
	}
	if f.mesh.Vertex(int(a)).Tangent[3] != f.mesh.Vertex(int(b)).Tangent[3] {
		return false
	}
	return f.wide == nil || f.wide[a].UV2 == f.wide[b].UV2 && f.skinChange(a, b) == 0 && f.morphChange(a, b) == 0
}

// contrast is how much the attributes differ between a point and its neighbours. Wherever the point moves, it
// drags those differences along.
type contrast struct {
	shading float32 // A difference of 1 costs the length of the move: it cannot show once that is under a pixel.
	shape   float32 // Between morph targets.
}

func (f *surface) widen(c *contrast, own, neighbour uint32) {
	s, t := &f.traits[own], &f.traits[neighbour]
	difference := normalWeight * s.normal.minus(t.normal).squaredLength()
	for shift := 0; s.color != t.color && shift < 32; shift += 8 {
		step := (float32(s.color>>shift&255) - float32(t.color>>shift&255)) / 255
		difference += step * step
	}
	if f.wide != nil {
		difference += f.skinChange(own, neighbour)
		c.shape = max(c.shape, f.morphChange(own, neighbour))
	}
	if difference > c.shading {
		c.shading = difference
	}
}

// skinChange is the square of the weight that two vertices don't have in common.
func (f *surface) skinChange(a, b uint32) float32 {
	s, t := &f.wide[a], &f.wide[b]
	apart := 0
	for i, weight := range s.Weights {
		apart += int(weight)
		for k, joint := range t.Joints {
			if joint == s.Joints[i] && t.Weights[k] != 0 { // Packing makes the unused ones joint 0.
				apart -= int(min(weight, t.Weights[k]))
				break
			}
		}
	}
	share := float32(apart) / math.MaxUint16
	return share * share
}

func (f *surface) morphChange(a, b uint32) (worst float32) {
	others := f.mesh.Deltas(int(b))
	for i, delta := range f.mesh.Deltas(int(a)) {
		apart := delta.Position.Sub(others[i].Position).Mul(1 / f.mesh.Bounds.Radius)
		worst = max(worst, apart.Dot(apart))
	}
	return worst
}
