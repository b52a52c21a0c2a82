package asset

import (
	"errors"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
)

// The ways in which UpdateMesh fails. It has then changed nothing.
var (
	ErrReplaced  = errors.New("the mesh was replaced meanwhile")
	ErrNotFinite = errors.New("a position is not finite")
)

// VertexLists has the fields of scene.Vertices.
type VertexLists struct {
	Positions, Normals []mgl32.Vec3
	Tangents           []mgl32.Vec4
	UV, UV2            []mgl32.Vec2
	Colors             []mgl32.Vec4
}

// Lengths returns that of each attribute's list.
func (v *VertexLists) Lengths() [attributeCount]int {
	return [...]int{len(v.Positions), len(v.Normals), len(v.Tangents), len(v.UV), len(v.UV2), len(v.Colors)}
}

// pack stores count values of a list, from one on.
func (v *VertexLists) pack(words []uint32, a Attribute, from, count int) {
	switch to := Bytes(words); a {
	case Positions:
		copy(to, Bytes(v.Positions[from:][:count]))
	case Normals:
		packEach(Cast[[2]int16](to), v.Normals[from:][:count], PackNormal)
	case Tangents:
		packEach(Cast[[4]int8](to), v.Tangents[from:][:count], PackTangent)
	case UVs:
		copy(to, Bytes(v.UV[from:][:count]))
	case SecondUVs:
		copy(to, Bytes(v.UV2[from:][:count]))
	default:
		kernel.PackColors(words, v.Colors[from:][:count])
	}
}

func packEach[Value, Packed any](to []Packed, from []Value, pack func(Value) Packed) {
	for i := range from {
		to[i] = pack(from[i])
	}
}

// editor makes the revisions of one cell's mesh.
type editor struct {
	original *Mesh

	writing     sync.Mutex // It guards all but unheld.
	newest      *Mesh
	drafts      []draft
	jointBoxes  []geom.Box // They only grow.
	spareMeshes []*Mesh
	spareChunks [attributeCount][]*chunk

	unheld struct {
		sync.Mutex
		meshes []*Mesh
	}
}

// draft is a chunk that is written, and not yet part of a revision.
type draft struct {
	attribute Attribute
	index     int
	chunk     *chunk
}

// UpdateMesh writes vertices from one on. The lists must fit the expected mesh, which the cell has held.
func UpdateMesh(cell *Cell[Mesh], expected *Mesh, first int, lists *VertexLists) error {
	e := editorOf(expected)
	e.writing.Lock()
	defer e.writing.Unlock()
	if expected.Revision != nil {
		expected = e.newest
	}
	e.reclaim()
	finite := e.draft(first, lists)
	kernel.Fence()
	if !finite {
		e.discard()
		return ErrNotFinite
	}
	next := e.newest
	if next.Revision.holders.Load() > 1 {
		next = e.succeed()
	}
	e.commit(next, first, lists)
	if !cell.replaceIf(expected, next) {
		return ErrReplaced // So the editor is no cell's, and nothing more is read from it.
	}
	return nil
}

func editorOf(m *Mesh) *editor {
	if m.Revision != nil {
		return m.Revision.editor
	}
	e := &editor{original: m}
	e.newest = e.newMesh()
	e.newest.Hold()
	e.jointBoxes = slices.Repeat([]geom.Box{geom.EmptyBox}, len(m.JointBounds))
	for vertex := 0; len(m.JointBounds) > 0 && vertex < m.Vertices; vertex++ {
		e.growJoints(vertex, m.Vertex(vertex).Position)
	}
	return e
}

func (e *editor) newMesh() *Mesh {
	m := *e.original
	m.Revision, m.JointBounds = &Revision{editor: e}, slices.Clone(m.JointBounds)
	return &m
}

// reclaim takes back the revisions that nobody holds, and the chunks that only those had.
func (e *editor) reclaim() {
	known := len(e.spareMeshes)
	e.unheld.Lock()
	e.spareMeshes = append(e.spareMeshes, e.unheld.meshes...)
	e.unheld.meshes = e.unheld.meshes[:0]
	e.unheld.Unlock()
	for _, m := range e.spareMeshes[known:] {
		for a, chunks := range &m.Revision.chunks {
			for _, c := range chunks {
				e.drop(Attribute(a), c)
			}
			m.Revision.chunks[a] = chunks[:0]
		}
	}
}

func (e *editor) drop(a Attribute, c *chunk) {
	c.revisions--
	if c.revisions == 0 {
		e.spareChunks[a] = append(e.spareChunks[a], c)
	}
}

// newChunk returns one for one revision. Its words are undefined.
func (e *editor) newChunk(a Attribute) *chunk {
	c := pop(&e.spareChunks[a])
	if c == nil {
		c = &chunk{words: make([]uint32, min(ChunkVertices, e.original.Vertices)*a.words())}
	}
	c.revisions = 1
	return c
}

func pop[T any](list *[]*T) (last *T) {
	if length := len(*list); length > 0 {
		last, *list = (*list)[length-1], (*list)[:length-1]
	}
	return last
}

// draft writes new chunks, so that a bad position leaves the mesh as it was. It reports whether all are finite.
func (e *editor) draft(first int, lists *VertexLists) bool {
	e.drafts = e.drafts[:0]
	for i, count := range lists.Lengths() {
		if count == 0 {
			continue
		}
		a := Attribute(i)
		begin, end := first/ChunkVertices, chunksOf(first+count)
		if len(e.newest.Revision.chunks[a]) == 0 { // From now on, chunks have all of the attribute.
			begin, end = 0, chunksOf(e.original.Vertices)
		}
		for index := begin; index < end; index++ {
			d := draft{a, index, e.newChunk(a)}
			e.drafts = append(e.drafts, d)
			if !e.fill(d, first, count, lists) {
				return false
			}
		}
	}
	return true
}

func chunksOf(vertices int) int { return (vertices + ChunkVertices - 1) / ChunkVertices }

// So many positions would not stay in a core's cache, so reading their chunks before writing them is wasted.
const streamedVertices = 1 << 16

// fill gives a draft its share of the lists, and for its other vertices what they had.
func (e *editor) fill(d draft, first, count int, lists *VertexLists) (finite bool) {
	patch, start := e.original.patchOf(d.attribute, d.index, d.chunk), d.index*ChunkVertices
	vertices := len(patch.Words) / patch.Width
	begin, end := max(first, start), min(first+count, start+vertices)
	whole := end-begin == vertices
	if !whole {
		e.inherit(d, patch)
	}
	d.chunk.written = 0
	if begin < end {
		d.chunk.written = e.newest.Revision.Number + 1
	}
	points := Cast[mgl32.Vec3](Bytes(patch.Words))
	if whole && d.attribute == Positions { // They are then read only once.
		d.chunk.box, finite = kernel.CopyPoints(points, lists.Positions[begin-first:end-first], count >= streamedVertices)
		return finite
	}
	if begin < end {
		lists.pack(patch.Words[(begin-start)*patch.Width:], d.attribute, begin-first, end-begin)
	}
	if d.attribute != Positions {
		return true
	}
	d.chunk.box, finite = kernel.CopyPoints(points, points, false)
	return finite
}

func (e *editor) inherit(d draft, patch MeshPatch) {
	if chunks := e.newest.Revision.chunks[d.attribute]; len(chunks) > 0 {
		copy(patch.Words, chunks[d.index].words)
		return
	}
	packed := Cast[uint32](e.original.Bytes)
	for vertex := range len(patch.Words) / patch.Width {
		copy(patch.Words[vertex*patch.Width:][:patch.Width], packed[patch.At+vertex*patch.Stride:])
	}
}

func (e *editor) discard() {
	for _, d := range e.drafts {
		e.drop(d.attribute, d.chunk)
	}
}

// succeed leaves the newest revision to its holders, and returns a new one that is the same.
func (e *editor) succeed() *Mesh {
	old, m := e.newest, pop(&e.spareMeshes)
	if m == nil {
		m = e.newMesh()
	}
	m.Box, m.Bounds = old.Box, old.Bounds
	copy(m.JointBounds, old.JointBounds)
	m.Revision.Number, m.Revision.Moved = old.Revision.Number, old.Revision.Moved
	for a, chunks := range &old.Revision.chunks {
		m.Revision.chunks[a] = append(m.Revision.chunks[a], chunks...)
		for _, c := range chunks {
			c.revisions++
		}
	}
	m.Hold()
	old.LetGo()
	e.newest = m
	return m
}

// commit puts the drafts in a revision that only the editor holds.
func (e *editor) commit(m *Mesh, first int, lists *VertexLists) {
	r := m.Revision
	r.Number++
	for _, d := range e.drafts {
		if chunks := r.chunks[d.attribute]; d.index < len(chunks) {
			e.drop(d.attribute, chunks[d.index])
			chunks[d.index] = d.chunk
		} else {
			r.chunks[d.attribute] = append(chunks, d.chunk)
		}
	}
	if len(lists.Positions) > 0 {
		r.Moved = r.Number
		e.bound(m, first, lists.Positions)
	}
}

// bound follows some vertices that have moved.
func (e *editor) bound(m *Mesh, first int, positions []mgl32.Vec3) {
	m.Box = geom.EmptyBox
	for _, c := range m.Revision.chunks[Positions] {
		m.Box.Merge(&c.box)
	}
	m.Bounds = m.Box.Sphere()
	m.Bounds.Radius += m.Margin
	if len(m.JointBounds) == 0 {
		return
	}
	for i, position := range positions {
		e.growJoints(first+i, position)
	}
	for joint := range m.JointBounds {
		m.JointBounds[joint] = e.jointBoxes[joint].Sphere()
	}
}

func (e *editor) growJoints(vertex int, position mgl32.Vec3) {
	for joint := range e.original.Influences(vertex) {
		e.jointBoxes[joint].Hold(&geom.Sphere{Center: position, Radius: e.original.Margin})
	}
}
