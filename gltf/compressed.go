package gltf

import (
	"context"
	"fmt"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
)

// packedView is the task that unpacks a meshopt buffer view. All end before any accessor is read.
type packedView struct{ view *gltffile.PackedView }

func (v packedView) cost() int64 { return int64(v.view.Size()) }

func (v packedView) decode(context.Context) error { return v.view.Unpack() }

func (c *converter) packedViews() (tasks []packedView) {
	for _, view := range c.file.PackedViews() {
		tasks = append(tasks, packedView{view})
	}
	return tasks
}

// dracoSource is a primitive's stream, and what has been paid for it.
type dracoSource struct {
	mesh *gltffile.DracoMesh
	file *gltffile.File

	vertices    int
	vertexBytes int  // to decode and to keep one
	exact       bool // Data outside the stream is matched to its vertices.
}

// planDraco pays for the stream's own count of faces, and for the accessors' count of vertices, which the stream gives only later.
func (c *converter) planDraco(p *primitive, source *schema.Primitive, mesh *gltffile.DracoMesh, exact bool) (err error) {
	if source.Indices != nil {
		indices, err := gltffile.At(c.file.Accessors, *source.Indices, "accessor")
		if err != nil {
			return fmt.Errorf("indices: %w", err)
		}
		// It may have fewer, since the encoder drops those with no area. Two bytes can claim millions.
		if 3*mesh.Faces() > listLength(p.mode, indices.Count) {
			return fmt.Errorf("its Draco stream claims %d triangles, but accessor %d has %d indices", mesh.Faces(), *source.Indices, indices.Count)
		}
	}
	if p.mode == schema.PrimitiveTriangleStrip || p.mode == schema.PrimitiveTriangleFan {
		p.mode = schema.PrimitiveTriangles
	}
	faceBytes, vertexBytes := mesh.Bytes()
	vertices := p.positions.Count
	if p.bytes, err = c.spendOnMesh(p, vertices, listLength(p.mode, 3*mesh.Faces())); err != nil {
		return err
	}
	p.draco = &dracoSource{mesh: mesh, file: c.file, vertices: vertices, vertexBytes: vertexBytes + p.vertexBytes(), exact: exact}
	return c.spendOnDecoder(faceBytes + int64(vertices)*int64(vertexBytes))
}

// spendOnDecoder counts only the hungriest decoder's working memory, since each frees its own when it ends.
func (c *converter) spendOnDecoder(bytes int64) error {
	const unit = 1 << 10 // An int may have 32 bits.
	more := max(bytes/unit+1-c.decoderKiB, 0)
	c.decoderKiB += more
	return c.file.Spend(int(more), unit)
}

// admit pays for the vertices that the accessors left out.
func (s *dracoSource) admit(vertices int) error {
	if s.exact && vertices != s.vertices {
		return fmt.Errorf("its Draco stream has %d vertices, but its uncompressed attributes or morph targets have %d", vertices, s.vertices)
	}
	return s.file.Spend(max(vertices-s.vertices, 0), s.vertexBytes)
}
