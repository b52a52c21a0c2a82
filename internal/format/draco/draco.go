// Package draco decodes the triangle meshes of KHR_draco_mesh_compression, which are in Draco's bitstream 2.2.
//
// A stream has the connectivity first, and then the attributes. These words are used throughout:
//
//   - A corner is one of a face's three, and corner 3f is the first of face f.
//   - A vertex is where corners meet, in the surface or in a layer, which is the surface cut along one attribute's seams.
//   - An entry is one value of an attribute. There is one for each vertex, in the order in which a traversal finds them.
//   - A point is what the GPU calls a vertex: corners that agree in every attribute.
package draco

import (
	"bytes"
	"errors"
	"fmt"
)

// The limits that docs/gltf.md states.
const (
	MaxFaces      = 1 << 27
	MaxPoints     = 3 * MaxFaces
	MaxAttributes = 256
)

// Stream is a mesh whose header has been checked. Any number of goroutines may use one.
type Stream struct {
	Faces int

	body        reader // what follows the counts
	edgebreaker bool
	points      int // of a sequential stream

	// Of an edgebreaker stream.
	byValence bool
	vertices  int // with those that a split will merge
	layers    int
	symbols   int
}

// Request asks for an attribute.
type Request struct {
	ID    int // What Draco calls its unique ID.
	Width int // The components that it must have.
}

// Mesh is a decoded stream.
type Mesh struct {
	Points     int
	Indices    []uint32    // Three for each face, all under Points.
	Attributes []Attribute // By request.
}

// Attribute has Width components for each point.
type Attribute struct {
	Values []float32
	// Full is the largest value of the stream's type, if that is an integer, and otherwise 0.
	Full float32
	// Normalized reports that the stream calls the integers fractions of Full. Values are not divided by it.
	Normalized bool
}

var (
	errTruncated = errors.New("the stream is truncated")
	errFaces     = errors.New("the stream is corrupt: its faces do not fit together")
)

func corrupt(format string, arguments ...any) error {
	return fmt.Errorf("the stream is corrupt: "+format, arguments...)
}

// Open reads a stream's header, and allocates nothing by its numbers.
func Open(data []byte) (*Stream, error) {
	const (
		signature   = "DRACO"
		meshKind    = 1
		hasMetadata = 0x8000
	)
	if !bytes.HasPrefix(data, []byte(signature)) {
		return nil, errors.New("the stream does not start with " + signature)
	}
	s := &Stream{body: reader{data: data[len(signature):]}}
	r := &s.body
	major, minor := r.byte(), r.byte()
	kind, method := r.byte(), r.byte()
	flags := r.unsigned(2)
	switch {
	case r.err != nil:
		return nil, r.err
	case kind != meshKind:
		return nil, errors.New("the stream is not a triangle mesh, and glTF allows no other: export point clouds without Draco")
	case major != 2 || minor != 2:
		return nil, fmt.Errorf("the stream is version %d.%d, and glTF allows only 2.2: compress the model again", major, minor)
	case method > 1:
		return nil, corrupt("its connectivity has the unknown method %d", method)
	}
	if flags&hasMetadata != 0 {
		skipMetadata(r)
	}
	if s.edgebreaker = method == 1; s.edgebreaker {
		s.readEdgebreakerCounts()
	} else {
		s.readSequentialCounts()
	}
	if r.err != nil {
		return nil, r.err
	}
	return s, nil
}

// skipMetadata passes over names and values that glTF gives no meaning.
func skipMetadata(r *reader) {
	for range r.count(len(r.data), "sets of metadata") {
		r.varint() // The attribute that it describes.
		skipMetadataTree(r)
	}
	skipMetadataTree(r)
}

// skipMetadataTree needs no stack, since every node but the root is a name and then the same as the root.
func skipMetadataTree(r *reader) {
	for waiting := uint64(0); r.err == nil; waiting-- {
		for range r.count(len(r.data), "items of metadata") {
			r.take(uint64(r.byte()))
			r.take(r.varint())
		}
		if waiting += uint64(r.count(len(r.data), "sets of metadata")); waiting == 0 {
			return
		}
		r.take(uint64(r.byte()))
	}
}

// Bytes is the most that Decode allocates, apart from PointBytes for each point.
func (s *Stream) Bytes() int64 {
	const fixed = 8 << 10 // The decoder's own records, and what the allocator rounds small lists up by.
	faceBytes := 12
	if s.edgebreaker {
		faceBytes = 96 + 56*s.layers
	}
	return fixed + int64(s.Faces)*int64(faceBytes) + int64(s.vertices)*int64(24+12*s.layers) + tableBytes(len(s.body.data))
}

// PointBytes is the most that Decode allocates for each point.
func (s *Stream) PointBytes(requests []Request) int {
	size := 44 + 8*s.layers
	for _, request := range requests {
		size += 8*request.Width + 1
	}
	return size
}

// Decode returns the faces and the requested attributes. Other attributes are passed over.
// The number of points shows only once the faces are decoded. It is put to admit before anything is allocated
// for them, and an error from that is returned as it is.
func (s *Stream) Decode(requests []Request, admit func(points int) error) (*Mesh, error) {
	d := &decoder{reader: s.body, stream: s}
	var err error
	if s.edgebreaker {
		err = d.readEdgebreaker()
	} else {
		err = d.readSequential()
	}
	if err != nil {
		return nil, err
	}
	if err := admit(d.mesh.Points); err != nil {
		return nil, err
	}
	if err := d.readAttributes(requests); err != nil {
		return nil, err
	}
	mesh := d.mesh // A pointer into the decoder would keep all of its tables alive.
	return &mesh, nil
}

// decoder is one call of Decode.
type decoder struct {
	reader
	stream  *Stream
	mesh    Mesh
	symbols symbolTable

	// Of an edgebreaker stream.
	surface     *table
	layers      []*table // One without seams is the surface itself.
	pointCorner []int32  // One corner of each point.
	positions   *attribute
	normalSums  []vector
}
