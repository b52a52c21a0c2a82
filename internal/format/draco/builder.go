package draco

import "slices"

// builder grows a surface. Each method that adds a face takes its first corner, and reports whether it fits.
type builder struct {
	table
	// gates has a corner for each patch. It looks at the border edge to which the patch's next face is joined.
	gates []int32
	faces int32

	// By vertex.
	leftmost []int32 // A corner, or none once it is merged.
	valence  []int32
	// A merged vertex leads to another. Its corners are renamed at the end, since doing so at each merge could take quadratic time.
	mergedInto []int32

	merged []int32 // in order
}

func newBuilder(s *Stream) *builder {
	b := &builder{
		table:    table{vertex: make([]int32, 3*s.Faces), opposite: slices.Repeat([]int32{none}, 3*s.Faces), open: make([]bool, 0, s.vertices)},
		leftmost: make([]int32, 0, s.vertices), mergedInto: make([]int32, 0, s.vertices),
	}
	if s.byValence {
		b.valence = make([]int32, s.vertices)
	}
	return b
}

func (b *builder) vertexAt(corner int32) int32 {
	vertex := b.vertex[corner]
	for into := b.mergedInto; into[vertex] != vertex; vertex = into[vertex] {
		into[vertex] = into[into[vertex]]
	}
	return vertex
}

func (b *builder) addVertex(corner int32) bool {
	vertex := len(b.leftmost)
	if vertex == cap(b.leftmost) {
		return false
	}
	b.vertex[corner] = int32(vertex)
	b.leftmost = append(b.leftmost, corner)
	b.mergedInto = append(b.mergedInto, int32(vertex))
	b.open = append(b.open, true)
	return true
}

// glue joins a new face to an edge, if that is still a border.
func (b *builder) glue(border, corner int32) bool {
	free := b.opposite[border] == none
	b.opposite[border], b.opposite[corner] = corner, border
	return free
}

func (b *builder) start(corner int32) bool {
	b.gates = append(b.gates, corner)
	return b.addVertex(corner) && b.addVertex(corner+1) && b.addVertex(corner+2)
}

// extend takes the corner of the new vertex, and those that will be at the gate's two ends.
func (b *builder) extend(tip, left, right int32) bool {
	gate := b.gates[len(b.gates)-1]
	after, before := neighbours(gate)
	b.vertex[left] = b.vertexAt(after)
	b.vertex[right] = b.vertexAt(before)
	b.leftmost[b.vertex[right]] = right
	return b.glue(gate, tip) && b.addVertex(tip)
}

func (b *builder) close(corner int32) bool {
	gate := b.gates[len(b.gates)-1]
	after, before := neighbours(gate)
	hub := b.vertexAt(after)
	other := next(b.leftmost[hub])
	left, right := b.vertexAt(next(other)), b.vertexAt(before)
	b.setVertices(corner, hub, left, right)
	b.leftmost[right] = corner + 2
	b.open[hub] = false
	return hub != left && hub != right && b.glue(gate, corner+1) && b.glue(other, corner+2)
}

// join bridges the latest gate and another, which is a handle's, or else the one before it. Their near ends become one vertex.
func (b *builder) join(corner, other int32) bool {
	last := len(b.gates) - 1
	gate := b.gates[last]
	if other == none {
		if last == 0 {
			return false
		}
		other = b.gates[last-1]
		b.gates = b.gates[:last]
	}
	kept, lost := b.vertexAt(previous(other)), b.vertexAt(next(gate))
	left, right := b.vertexAt(next(other)), b.vertexAt(previous(gate))
	if kept == lost || left == lost || right == lost {
		return false
	}
	b.setVertices(corner, kept, left, right)
	b.leftmost[right] = corner + 2
	b.leftmost[kept], b.leftmost[lost] = b.leftmost[lost], none
	b.mergedInto[lost] = kept
	b.merged = append(b.merged, lost)
	if b.valence != nil {
		b.valence[kept] += b.valence[lost]
	}
	return b.glue(other, corner+2) && b.glue(gate, corner+1)
}

func (b *builder) setVertices(corner, first, second, third int32) {
	face := b.vertex[corner : corner+3]
	face[0], face[1], face[2] = first, second, third
}

// closePatches adds the face at which the encoder began, to each patch where that had neighbours all round.
func (b *builder) closePatches(closed *flags) bool {
	for i := len(b.gates) - 1; i >= 0; i-- {
		if !closed.next() {
			continue
		}
		corner := 3 * b.faces
		if int(corner) == len(b.vertex) {
			return false
		}
		b.faces++
		border := b.gates[i]
		for k := range int32(3) {
			if !b.glue(border, corner+k) {
				return false
			}
			vertex := b.vertexAt(next(border))
			b.vertex[corner+(k+2)%3] = vertex
			b.open[vertex] = false
			border = next(b.leftmost[vertex])
		}
	}
	return 3*int(b.faces) == len(b.vertex)
}

// finish renames the corners of merged vertices. If dense, the last vertices then fill the gaps, in the order
// that the makers' decoder uses, since morph targets outside the stream depend on it.
func (b *builder) finish(dense bool) {
	if len(b.merged) == 0 {
		return
	}
	// The later a vertex is merged, the nearer it is to the one that remains.
	names := b.mergedInto
	for i := len(b.merged) - 1; i >= 0; i-- {
		names[b.merged[i]] = names[names[b.merged[i]]]
	}
	if dense {
		b.fillGaps(names)
	}
	for corner, vertex := range b.vertex {
		b.vertex[corner] = names[vertex]
	}
}

func (b *builder) fillGaps(names []int32) {
	places := make([]int32, len(names)) // By vertex: where it has moved to, plus one.
	count := int32(len(names))
	for _, gap := range b.merged {
		for b.leftmost[count-1] == none {
			count--
		}
		if gap < count {
			count--
			places[count] = gap + 1
			b.leftmost[gap], b.open[gap] = b.leftmost[count], b.open[count]
		}
	}
	for vertex, name := range names {
		for places[name] != 0 { // What has filled a gap may later be last.
			name = places[name] - 1
		}
		names[vertex] = name
	}
	b.leftmost, b.open = b.leftmost[:count], b.open[:count]
}
