package state

import (
	"math"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// RigDepth is how many carriers are followed from a Rigged object. One that hangs lower is taken to be anywhere, and
// always moving: a long rope would otherwise cost the square of its length.
const RigDepth = 32

var everywhere = geom.Sphere{Radius: math.MaxFloat32}

// Sweep bounds a sphere that an object carries, wherever the rigs above it may take it. It poses none of them.
func (s Snapshot) Sweep(id ID, sphere geom.Sphere, alpha float32) geom.Sphere {
	var pose geom.Pose
	var matrix geom.Affine
	for range RigDepth {
		page := s.b.pages[id.Page()]
		page.readPose(&pose, id, alpha)
		matrix.Compose(&pose)
		sphere.Transform(&sphere, &matrix)
		if row := page.records[id.Offset()].Rig; row != 0 && page.bindings[id.Offset()].Bone >= 0 {
			r := s.b.tables.Rigs.Peek(row)
			sphere = r.Skeleton.Sweep(page.bindings[id.Offset()].Bone, sphere, s.b.tables.Pools.Growth(&r.Player))
		}
		carrier := s.Carrier(id)
		if carrier == 0 && sphere.Valid() {
			return sphere
		} else if carrier == 0 {
			break
		}
		id = carrier.ID()
	}
	return everywhere
}

// SweepMesh is Sweep for an object's mesh, however its own rig may deform that.
func (s Snapshot) SweepMesh(id ID, mesh *asset.Mesh, alpha float32) geom.Sphere {
	own := mesh.Bounds
	if _, row := s.Attachment(id); row != 0 {
		r := s.b.tables.Rigs.Peek(row)
		rest := s.b.tables.Weights.PeekRange(r.Weights, len(r.Skeleton.Weights))
		own = r.Skeleton.SweepMesh(&s.b.pages[id.Page()].bindings[id.Offset()], mesh, rest, s.b.tables.Pools.Growth(&r.Player))
	}
	return s.Sweep(id, own, alpha)
}
