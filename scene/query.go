package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rays"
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

	index     *rays.Index // Nil until the first cast.
	casts     []Cast
	hits      []Hit
	castRange func(worker, begin, end int)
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
	binding := q.world.Binding(id)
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
