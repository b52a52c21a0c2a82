package draco

import "fmt"

// Edgebreaker has a symbol for each face, which says what the encoder found on entering it.
// The decoder takes them in reverse, and so grows patches whose borders it closes and joins.
// These are the numbers of the valence coding.
const (
	closing   = iota // C: the face closes the fan around a vertex.
	splitting        // S: it joins two borders.
	leftward         // L: it adds a vertex, and the border goes on along one of the new edges,
	rightward        // R: or along the other.
	ending           // E: it starts a patch.
)

const leastValence, mostValence = 2, 7

// addedEdges is how many edges a symbol gives each corner's vertex.
var addedEdges = [...][3]int32{closing: {0, 1, 1}, splitting: {0, 1, 1}, leftward: {1, 2, 1}, rightward: {1, 1, 2}, ending: {2, 2, 2}}

func (s *Stream) readEdgebreakerCounts() {
	const standard, valence = 0, 2
	r := &s.body
	coding := r.byte()
	if s.byValence = coding == valence; !s.byValence && coding != standard {
		r.fail(fmt.Errorf("the stream has the edgebreaker coding %d, which is not part of version 2.2", coding))
	}
	s.vertices = r.count(MaxPoints, "vertices")
	s.Faces = r.count(MaxFaces, "faces")
	s.layers = int(r.byte())
	s.symbols = r.count(s.Faces, "edgebreaker symbols")
	splits := r.count(s.symbols, "splits")
	switch {
	// A face without a symbol is the last of a closed patch, which has three others at least.
	case s.vertices > 3*s.Faces || s.Faces > s.symbols+s.symbols/3:
		r.fail(corrupt("its %d faces, %d vertices and %d symbols cannot be one mesh", s.Faces, s.vertices, s.symbols))
	case !s.byValence && s.symbols/8 > len(r.data):
		r.fail(errTruncated)
	}
	s.vertices += splits
}

// handle is where a border meets itself, as around a hole or a torus: an edge of one face waits for a later splitting one.
type handle struct {
	face, split int32
	onRight     bool
}

func (d *decoder) readHandles() []handle {
	symbols := d.stream.symbols
	handles := make([]handle, d.count(min(d.stream.Faces, len(d.data)/2), "handles"))
	source := 0
	for i := range handles {
		source += d.count(max(symbols-1-source, 0), "faces between handles")
		split := source - d.count(source, "faces within a handle")
		handles[i] = handle{face: int32(symbols - 1 - source), split: int32(symbols - 1 - split)}
	}
	sides := d.take(uint64(len(handles)+7) / 8)
	for i := range handles {
		handles[i].onRight = bitsAt(sides, uint64(i))&1 != 0
	}
	return handles
}

// symbolSource gives the symbols in either coding.
type symbolSource struct {
	bits  []byte
	place uint64
	// With the valence coding, the number of edges at a vertex of the last face chooses a list, which is used from its end.
	lists [mostValence - leastValence + 1][]int32
}

func (s *symbolSource) nextStandard() int32 {
	code := bitsAt(s.bits, s.place)
	if code&1 == 0 {
		s.place++
		return closing
	}
	s.place += 3
	return splitting + int32(code>>1&3)
}

// nextByValence returns no known symbol if the list is used up.
func (s *symbolSource) nextByValence(valence int32) int32 {
	list := &s.lists[min(max(valence, leastValence), mostValence)-leastValence]
	last := len(*list) - 1
	if last < 0 {
		return none
	}
	symbol := (*list)[last]
	*list = (*list)[:last]
	return symbol
}

func (d *decoder) readEdgebreaker() error {
	s := d.stream
	handles := d.readHandles()
	var source symbolSource
	if !s.byValence {
		source.bits = d.take(d.varint())
	}
	closedPatches := d.readFlags()
	seams := make([]flags, s.layers)
	for i := range seams {
		seams[i] = d.readFlags()
	}
	for i, left := 0, s.Faces; s.byValence && i < len(source.lists); i++ {
		source.lists[i] = make([]int32, d.count(left, "edgebreaker symbols"))
		left -= len(source.lists[i])
		d.readSymbols(source.lists[i], len(source.lists[i]), 1)
	}
	if d.err != nil {
		return d.err
	}
	b := newBuilder(s)
	if !b.addFaces(s, &source, handles) || source.place > 8*uint64(len(source.bits)) || !b.closePatches(&closedPatches) {
		return errFaces
	}
	// With layers, points are numbered afresh, and gaps among the vertices do no harm.
	b.finish(s.layers == 0)
	d.surface = &b.table
	d.cutLayers(seams, b.leftmost)
	return nil
}

// addFaces reports whether the symbols make sense.
func (b *builder) addFaces(s *Stream, source *symbolSource, handles []handle) bool {
	var waiting []int32 // By face: the corner that a handle has left for it, plus one.
	if len(handles) > 0 {
		waiting = make([]int32, s.symbols)
	}
	symbol := int32(ending)
	for face := range int32(s.symbols) {
		corner := 3 * face
		if !s.byValence {
			symbol = source.nextStandard()
		} else if face > 0 {
			symbol = source.nextByValence(b.valence[b.vertex[corner-2]])
		}
		var fits bool
		switch {
		case symbol == ending:
			fits = b.start(corner)
		case len(b.gates) == 0:
		case symbol == closing:
			fits = b.close(corner)
		case symbol == leftward:
			fits = b.extend(corner+1, corner, corner+2)
		case symbol == rightward:
			fits = b.extend(corner+2, corner+1, corner)
		case symbol == splitting && waiting != nil:
			fits = b.join(corner, waiting[face]-1)
		case symbol == splitting:
			fits = b.join(corner, none)
		}
		if !fits {
			return false
		}
		b.gates[len(b.gates)-1] = corner
		if s.byValence {
			vertices, added := b.vertex[corner:corner+3], &addedEdges[symbol]
			b.valence[vertices[0]] += added[0]
			b.valence[vertices[1]] += added[1]
			b.valence[vertices[2]] += added[2]
		}
		for last := len(handles) - 1; last >= 0 && handles[last].face == face; last-- {
			edge := corner + 2
			if handles[last].onRight {
				edge = corner + 1
			}
			waiting[handles[last].split] = edge + 1
			handles = handles[:last]
		}
	}
	b.faces = int32(s.symbols)
	return len(handles) == 0
}
