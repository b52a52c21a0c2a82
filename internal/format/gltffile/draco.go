package gltffile

import (
	"cmp"
	"errors"
	"fmt"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/draco"
)

// DracoMesh is a primitive's compressed geometry, whose header has been checked. It is set up
// on the File's goroutine, and any one goroutine may then decode it.
type DracoMesh struct {
	file     *File
	stream   *draco.Stream
	view     int
	ids      map[string]int
	requests []draco.Request
	// By request. They have no data until Decode.
	accessors []*Accessor
}

// Draco returns nil if a primitive is to be read from its accessors.
func (f *File) Draco(primitive *schema.Primitive) (*DracoMesh, error) {
	if !Has(primitive.Extensions, Draco) {
		return nil, nil
	}
	var source struct {
		BufferView *int
		Attributes map[string]int
	}
	if err := Extension(primitive.Extensions, Draco, &source); err != nil {
		return nil, err
	}
	if source.BufferView == nil {
		return nil, errors.New(Draco + " has no buffer view")
	}
	data, _, err := f.view(*source.BufferView)
	if err != nil {
		positions, _ := At(f.Accessors, primitive.Attributes[schema.POSITION], "accessor")
		if f.mayFallBack(Draco, err) && positions != nil && positions.BufferView != nil {
			return nil, nil
		}
		return nil, fmt.Errorf("%s: %w", Draco, err)
	}
	m := &DracoMesh{file: f, view: *source.BufferView, ids: source.Attributes}
	if m.stream, err = draco.Open(data); err != nil {
		return nil, m.blame(err)
	}
	return m, nil
}

func (m *DracoMesh) blame(cause error) error {
	return &SourceError{"buffer view", fmt.Sprintf("%d (%s)", m.view, Draco), cause}
}

// Faces returns how many triangles the stream has.
func (m *DracoMesh) Faces() int { return m.stream.Faces }

// Has reports whether the stream stands in for an attribute's accessor. A nil mesh has none.
func (m *DracoMesh) Has(attribute string) bool {
	if m == nil {
		return false
	}
	_, found := m.ids[attribute]
	return found
}

// Accessor is File.Accessor for an attribute that the mesh has. The result cannot be read, or copied, before Decode.
// If fractions is set, its integers are normalised whatever the file says.
func (m *DracoMesh) Accessor(attribute string, index int, fractions bool, kinds ...schema.AccessorType) (*Accessor, error) {
	source, err := m.file.accessorOfKind(index, kinds)
	if err != nil {
		return nil, err
	}
	if source.Count < 0 {
		return nil, fmt.Errorf("accessor %d: its count is %d", index, source.Count)
	}
	a := &Accessor{
		Count: source.Count, Width: source.Type.Components(),
		layout: layoutOf(source.ComponentType, source.Type), normalized: source.Normalized || fractions,
	}
	m.requests = append(m.requests, draco.Request{ID: m.ids[attribute], Width: a.Width})
	m.accessors = append(m.accessors, a)
	return a, nil
}

// Bytes returns what decoding takes: a part for the faces, and a part for each vertex.
func (m *DracoMesh) Bytes() (faces int64, vertex int) {
	return m.stream.Bytes(), m.stream.PointBytes(m.requests)
}

// Decode fills the accessors, and returns the triangles. Exporters do not all write the number of vertices that
// their stream has, so the true one is put to admit before any is allocated, and becomes the accessors' Count.
func (m *DracoMesh) Decode(admit func(vertices int) error) ([]uint32, error) {
	var refusal error
	mesh, err := m.stream.Decode(m.requests, func(points int) error {
		refusal = admit(points)
		return refusal
	})
	if err != nil {
		return nil, cmp.Or(refusal, m.blame(err))
	}
	for i, a := range m.accessors {
		attribute := mesh.Attributes[i]
		if full := a.divisor(attribute); full != 1 {
			for k, value := range attribute.Values {
				attribute.Values[k] = max(value/full, -1)
			}
		}
		a.Count, a.data = mesh.Points, asset.Bytes(attribute.Values)
		a.layout = layout{component: schema.ComponentFloat, componentSize: 4, rows: a.Width, columnSize: 4 * a.Width, size: 4 * a.Width}
		a.stride = a.size
	}
	return mesh.Indices, nil
}

// Release frees what Decode gave the accessors.
func (m *DracoMesh) Release() {
	for _, a := range m.accessors {
		a.data = nil
	}
}

// divisor is what stands for 1 among a stream's values. The accessor's type counts, unless it claims floats.
func (a *Accessor) divisor(attribute draco.Attribute) float32 {
	switch {
	case attribute.Full == 0:
		return 1
	case a.IsFloat() && (a.normalized || attribute.Normalized):
		return attribute.Full
	case a.normalized:
		return a.full()
	}
	return 1
}
