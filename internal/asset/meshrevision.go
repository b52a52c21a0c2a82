package asset

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// ChunkVertices is how many vertices a mesh's updates are tracked and uploaded by.
const ChunkVertices = 1024

// Attribute is a part of a vertex that can be updated.
type Attribute uint8

// The attributes, and their number.
const (
	Positions Attribute = iota
	Normals
	Tangents
	UVs
	SecondUVs
	Colors
	attributeCount
)

var attributePlaces = [attributeCount]struct{ offset, words uintptr }{
	Positions: {unsafe.Offsetof(Vertex{}.Position), 3},
	Normals:   {unsafe.Offsetof(Vertex{}.Normal), 1},
	Tangents:  {unsafe.Offsetof(Vertex{}.Tangent), 1},
	UVs:       {unsafe.Offsetof(Vertex{}.UV), 2},
	SecondUVs: {unsafe.Offsetof(WideVertex{}.UV2), 2},
	Colors:    {unsafe.Offsetof(Vertex{}.Color), 1},
}

func (a Attribute) words() int { return int(attributePlaces[a].words) }

// Revision is what updates have made of a mesh, whose Bytes stay as they were packed.
//
// An attribute that has been updated is a list of chunks, which revisions share until one is written. So an update
// costs what it writes, and only its own attributes cross the bus. A revision and its Mesh don't change while they
// are held, and are used again afterwards.
type Revision struct {
	Number int64 // Counts updates.
	Moved  int64 // The Number of the last that wrote positions.

	editor  *editor
	chunks  [attributeCount][]*chunk // Empty where Bytes has the attribute.
	holders atomic.Int32             // The editor is one, for its newest.
}

// chunk is one attribute of some neighbouring vertices, packed as in a Vertex.
type chunk struct {
	words     []uint32
	written   int64    // A revision's Number, or 0 if Bytes has the same.
	box       geom.Box // Of positions.
	revisions int      // That have it.
}

// HoldNewest returns the newest revision of a cell's mesh, which stays as it is until LetGo.
// A mesh that has had no update never changes, and is returned itself.
func (m *Mesh) HoldNewest() *Mesh {
	if m.Revision == nil {
		return m
	}
	e := m.Revision.editor
	e.writing.Lock()
	defer e.writing.Unlock()
	e.newest.Hold()
	return e.newest
}

// Hold adds a holder to a mesh that has one. It never waits.
func (m *Mesh) Hold() {
	if m.Revision != nil {
		m.Revision.holders.Add(1)
	}
}

// LetGo undoes Hold or HoldNewest. It doesn't wait for an update.
func (m *Mesh) LetGo() {
	if m.Revision == nil || m.Revision.holders.Add(-1) > 0 {
		return
	}
	unheld := &m.Revision.editor.unheld
	unheld.Lock()
	defer unheld.Unlock()
	unheld.meshes = append(unheld.meshes, m)
}

// Original returns the mesh as it was packed, before any update. It needs no hold.
func (m *Mesh) Original() *Mesh {
	if m.Revision == nil {
		return m
	}
	return m.Revision.editor.original
}

// Continues reports whether a copy of an earlier mesh can be brought up to m by its patches. It needs no hold.
func (m *Mesh) Continues(earlier *Mesh) bool {
	switch {
	case m.Revision == nil || earlier == nil:
		return false
	case earlier.Revision != nil:
		return earlier.Revision.editor == m.Revision.editor
	}
	return earlier == m.Original() || earlier.SimplifiedFrom == m.Original()
}

// Position returns where a vertex is, at rest. It must not be written.
func (m *Mesh) Position(vertex int) *mgl32.Vec3 {
	if m.Revision == nil || len(m.Revision.chunks[Positions]) == 0 {
		return &m.Vertex(vertex).Position
	}
	words := m.Revision.chunks[Positions][vertex/ChunkVertices].words
	return (*mgl32.Vec3)(unsafe.Pointer(&words[vertex%ChunkVertices*3]))
}

// MeshPatch is one attribute of some neighbouring vertices. Its other fields count words.
type MeshPatch struct {
	Words         []uint32
	At            int // The first vertex's attribute, in Bytes.
	Width, Stride int // Of the attribute, and of a vertex.
}

func (m *Mesh) patchOf(a Attribute, index int, c *chunk) MeshPatch {
	first := index * ChunkVertices
	return MeshPatch{
		Words: c.words[:min(ChunkVertices, m.Vertices-first)*a.words()],
		At:    (m.VertexAt + first*m.Stride() + int(attributePlaces[a].offset)) / 4,
		Width: a.words(), Stride: m.Stride() / 4,
	}
}

// Patches visits what has been written since a revision's Number, or with 0 since Bytes. No two overlap.
func (m *Mesh) Patches(since int64, visit func(MeshPatch)) {
	for a, chunks := range &m.Revision.chunks {
		for i, c := range chunks {
			if c.written > since {
				visit(m.patchOf(Attribute(a), i, c))
			}
		}
	}
}

// Settled returns a mesh that has all the updates so far in its Bytes, and never changes.
func (m *Mesh) Settled() *Mesh {
	if m.Revision == nil {
		return m
	}
	m = m.HoldNewest()
	defer m.LetGo()
	out := *m
	out.Revision, out.JointBounds = nil, slices.Clone(m.JointBounds)
	out.Bytes = allocate(len(m.Bytes))
	copy(out.Bytes, m.Bytes)
	words := Cast[uint32](out.Bytes)
	m.Patches(0, func(p MeshPatch) {
		for vertex := range len(p.Words) / p.Width {
			copy(words[p.At+vertex*p.Stride:][:p.Width], p.Words[vertex*p.Width:])
		}
	})
	return &out
}
