// Package simplify makes levels of detail by collapsing edges in order of their quadric error (Garland and Heckbert).
//
// A vertex only ever moves onto a neighbour, so a level is new indices for the mesh's own vertices, and keeps their
// normals, skin weights and morph targets. Borders stay where they are, so that meshes which meet don't part, and
// a seam in the attributes can shorten only along itself. Any goroutine may call it.
package simplify

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/asset"
)

const (
	fewestTriangles = 16  // In a level.
	greatestError   = 0.2 // As a share of the mesh's radius.
	// A level aims for half the triangles of the one before. It is kept if it gets below this share.
	worthKeeping = 0.8
	// A quadric gives a mean distance. On curved surfaces the greatest was measured at up to 1.4 times that.
	worstOverMean = 1.5
)

// Wanted reports whether a mesh has no levels, and could do with some. Those of one that is updated would not last.
func Wanted(m *asset.Mesh) bool {
	return m.Revision == nil && m.Topology == asset.Triangles && len(m.Levels) == 0 && m.Indices/3 >= 4*fewestTriangles && m.Bounds.Radius > 0
}

// Mesh returns a copy of a mesh with levels, or the mesh itself if none would help.
func Mesh(m *asset.Mesh) *asset.Mesh {
	s := newSimplifier(m)
	var levels []asset.LevelIndices
	for before := m.Indices / 3; len(levels) < asset.MaxLevels && before >= 2*fewestTriangles; before = s.triangles() {
		s.reduceTo(before / 2)
		if s.triangles() == 0 || float64(s.triangles()) > worthKeeping*float64(before) {
			break
		}
		levels = append(levels, asset.LevelIndices{Indices: slices.Clone(s.corners), Error: worstOverMean * float32(math.Sqrt(float64(s.worst))) * m.Bounds.Radius})
	}
	if len(levels) == 0 {
		return m
	}
	leveled := m.WithLevels(levels)
	leveled.Simplified, leveled.SimplifiedFrom = true, m
	return leveled
}

// simplifier is a mesh part way through. A point is a place in space, which several vertices share along a seam.
// Lengths are in radii of the mesh, and costs are squared lengths.
type simplifier struct {
	*surface
	corners  []uint32 // Vertices, three to a triangle.
	movedTo  []uint32 // By vertex, in this round.
	worst    float32  // The greatest cost so far.
	quadrics []quadric

	// By point.
	fanStarts []uint32 // In fans.
	estimates []float32
	stale     []bool // Its neighbours have changed since it was estimated.
	busy      []bool // It has moved in this round, or another has moved onto it.

	fans  []uint32 // The places in corners that each point has.
	order []uint32 // Points, the cheapest first.
	fan   []wedge
}

func newSimplifier(m *asset.Mesh) *simplifier {
	s := &simplifier{corners: slices.Clone(m.IndexList())}
	s.surface, s.movedTo = weld(m)
	points := len(s.places)
	s.quadrics, s.fanStarts = make([]quadric, points), make([]uint32, points+2)
	s.estimates, s.busy = make([]float32, points), make([]bool, points)
	s.stale = slices.Repeat([]bool{true}, points)
	s.rebuild()
	s.measure()
	return s
}

func (s *simplifier) triangles() int { return len(s.corners) / 3 }

// reduceTo works in rounds. Each moves the cheapest points that don't get in each other's way.
func (s *simplifier) reduceTo(triangles int) {
	for idle := 0; s.triangles() > triangles+triangles/16 && idle < 3; {
		before := s.triangles()
		s.sortPoints()
		if len(s.order) == 0 {
			return
		}
		left := (before - triangles + 1) / 2 // A move removes two triangles.
		limit := min(1.5*s.estimates[s.order[min(left, len(s.order)-1)]], greatestError*greatestError)
		for _, point := range s.order {
			if left == 0 || s.estimates[point] > 1.125*limit { // The order is that coarse.
				break
			}
			if !s.busy[point] && s.collapse(point, limit) {
				left--
			}
		}
		s.rebuild()
		if s.triangles() > before-before/100-1 {
			idle++
		}
	}
}

// rebuild applies a round's moves, drops the triangles that have no area left, and finds each point's fan.
func (s *simplifier) rebuild() {
	kept, starts := s.corners[:0], s.fanStarts
	clear(starts)
	clear(s.busy)
	for i := 0; i < len(s.corners); i += 3 {
		a, b, c := s.movedTo[s.corners[i]], s.movedTo[s.corners[i+1]], s.movedTo[s.corners[i+2]]
		if p, q, r := s.pointOf[a], s.pointOf[b], s.pointOf[c]; p != q && q != r && r != p {
			kept = append(kept, a, b, c)
			starts[p+2]++
			starts[q+2]++
			starts[r+2]++
		}
	}
	for point := 2; point < len(starts); point++ {
		starts[point] += starts[point-1]
	}
	s.corners, s.fans = kept, slices.Grow(s.fans[:0], len(kept))[:len(kept)]
	for at, vertex := range kept {
		next := &starts[s.pointOf[vertex]+1]
		s.fans[*next] = uint32(at)
		*next++
	}
}

// sortPoints is a counting sort of those that can move, by the leading bits of their estimates.
func (s *simplifier) sortPoints() {
	const dropped = 20
	var starts [1<<(31-dropped) + 1]uint32
	movable := func(point int) bool {
		return s.fanStarts[point] < s.fanStarts[point+1] && s.estimates[point] <= greatestError*greatestError
	}
	for point := range s.estimates {
		if s.stale[point] {
			s.estimates[point], s.stale[point] = s.estimate(uint32(point)), false
		}
		if movable(point) {
			starts[math.Float32bits(s.estimates[point])>>dropped+1]++
		}
	}
	for key := 1; key < len(starts); key++ {
		starts[key] += starts[key-1]
	}
	count := int(starts[len(starts)-1])
	s.order = slices.Grow(s.order[:0], count)[:count]
	for point, estimate := range s.estimates {
		if movable(point) {
			next := &starts[math.Float32bits(estimate)>>dropped]
			s.order[*next] = uint32(point)
			*next++
		}
	}
}
