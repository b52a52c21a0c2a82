package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

// query answers questions about the open tick, posing models as it needs them.
type query struct {
	world   *state.World
	placer  state.Placer
	row     uint32 // The rig that is in posed.
	posed   rig.Posed
	scratch rig.Scratch
	points  []mgl32.Vec3
}

func (q *query) reset() {
	q.row = 0
	q.world.TakeAssetChanges()
	q.placer.Reset(q.world.Draft(), 1, q)
}

func (q *query) Posed(row uint32) *rig.Posed {
	if q.row != row {
		q.row = row
		q.world.PoseRig(row, &q.posed, &q.scratch)
	}
	return &q.posed
}

// shape returns what a visible object draws. The deformer holds until the next call.
func (q *query) shape(id state.ID) (*asset.Mesh, geom.Affine, rig.Deformer) {
	record := q.world.Record(id)
	mesh := q.world.Mesh(record.Mesh)
	if mesh == nil || mesh.Indices == 0 || record.Flags&(state.Invisible|state.Transient) != 0 {
		return nil, geom.Affine{}, rig.Deformer{}
	}
	matrix := *q.placer.World(id)
	if record.Rig == 0 {
		return mesh, matrix, rig.Deformer{}
	}
	binding := q.world.Draft().Binding(id)
	return mesh, matrix, q.Posed(record.Rig).Deformer(&binding, mesh)
}

// World returns the matrix from an object's space to the world's, as of now in this tick.
func (s *Scene) World(o Object) mgl32.Mat4 {
	if !s.live("World", o) {
		return mgl32.Ident4()
	}
	s.query.reset()
	return s.query.placer.World(o.id()).Mat4()
}

// Box is aligned to the axes.
type Box struct{ Min, Max mgl32.Vec3 }

// Center returns the middle of the box.
func (b Box) Center() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the lengths of its sides.
func (b Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Bounds returns a box in the world round the visible meshes of an object and its descendants, in their present pose.
// It reports false if there are none. It reads the vertices, so it is no work for each tick.
func (s *Scene) Bounds(o Object) (Box, bool) {
	if !s.live("Bounds", o) {
		return Box{}, false
	}
	s.query.reset()
	all, boxes := geom.EmptyBox, map[*asset.Mesh]geom.Box{}
	for _, id := range s.world.Tree(o.id()) {
		mesh, matrix, deformer := s.query.shape(id)
		if mesh == nil {
			continue
		}
		rigid := len(deformer.Palette)+len(deformer.Weights) == 0
		own, known := boxes[mesh]
		if !known || !rigid {
			own = geom.EmptyBox
			for i := range mesh.Vertices {
				own.Hold(&geom.Sphere{Center: deformer.Position(mesh, i)})
			}
		}
		if rigid {
			boxes[mesh] = own
		}
		for _, corner := range Box(own).corners() {
			if placed := (geom.Sphere{Center: matrix.Point(corner)}); placed.Valid() {
				all.Hold(&placed)
			}
		}
	}
	return when(!all.Empty(), Box(all)), !all.Empty()
}

// corners returns the corner that has Max on each axis whose bit is set in its index.
func (b Box) corners() (corners [8]mgl32.Vec3) {
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = [2]mgl32.Vec3{b.Min, b.Max}[i>>axis&1][axis]
		}
	}
	return corners
}

// Hit is where a ray meets an object.
type Hit struct {
	Object   Object
	Distance float32
	Point    mgl32.Vec3
	Normal   mgl32.Vec3 // The triangle's, of unit length, on the side that the ray came from.
	Triangle int
}

// Pick returns where a ray first meets a triangle of a visible object on one of the layers, or with zero on any.
// Animated meshes are hit in their present pose. Both sides count, and materials don't. It looks at every object.
func (s *Scene) Pick(ray Ray, layers Layers) (Hit, bool) {
	q, best := &s.query, Hit{Distance: math.MaxFloat32}
	q.reset()
	for id := range state.ID(s.world.Draft().Pages() * state.PageObjects) {
		if record := s.world.Record(id); record.Mesh.Index == 0 || layers != 0 && record.Layers&uint16(layers) == 0 {
			continue
		}
		mesh, matrix, deformer := q.shape(id)
		if mesh == nil || mesh.Topology != asset.Triangles {
			continue
		}
		bounds := deformer.Bounds(mesh)
		if bounds.Transform(&bounds, &matrix); !ray.passes(bounds) {
			continue
		}
		q.points = q.points[:0]
		for i := range mesh.Vertices {
			q.points = append(q.points, matrix.Point(deformer.Position(mesh, i)))
		}
		for i, indices := 0, mesh.IndexList(); i < len(indices); i += 3 {
			distance, normal := ray.meets(q.points[indices[i]], q.points[indices[i+1]], q.points[indices[i+2]])
			if distance >= 0 && distance < best.Distance {
				best = Hit{Object{s.world.Handle(id)}, distance, ray.At(distance), normal.Normalize(), i / 3}
			}
		}
	}
	found := best.Object != Object{}
	return when(found, best), found
}

func (r Ray) passes(sphere geom.Sphere) bool {
	along := max(0, sphere.Center.Sub(r.Origin).Dot(r.Direction)/r.Direction.Dot(r.Direction))
	return r.At(along).Sub(sphere.Center).Len() <= sphere.Radius*1.001
}

// meets is Möller and Trumbore's test. It returns a negative distance or NaN for a miss.
func (r Ray) meets(a, b, c mgl32.Vec3) (distance float32, normal mgl32.Vec3) {
	ab, ac, offset := b.Sub(a), c.Sub(a), r.Origin.Sub(a)
	p, q := r.Direction.Cross(ac), offset.Cross(ab)
	determinant := ab.Dot(p)
	u, v := offset.Dot(p)/determinant, r.Direction.Dot(q)/determinant
	const slack = 1e-6 // So that a ray through a shared edge hits one of its triangles.
	if !(u >= -slack && v >= -slack && u+v <= 1+slack) {
		return -1, normal
	}
	return ac.Dot(q) / determinant, ab.Cross(ac).Mul(1 / determinant)
}
