// Package rig poses the animated part of a model: clips, blending, joint palettes and morph weights.
package rig

import (
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
)

// Skeleton is shared by all instances of a model, and never changes.
// Its bones are the nodes that clips move or skins use, and their ancestors, parents first.
type Skeleton struct {
	Parents []int32 // -1 for none.
	Rest    []geom.Pose
	Weights []float32 // Every node's morph weights at rest, end to end.
	Fields  []float32 // At rest, the numbers that clips animate in materials, lights, cameras and visibility.
	Joints  []Joint   // Every skin's joints, end to end.
	Parts   []Part    // The skinned meshes, whose bounds are worked out along with each pose.

	// From Measure.
	reaches  []reach   // By bone.
	heaviest []float32 // By morph weight.
}

// Part is a skinned mesh as it was when its model was made.
type Part struct {
	Binding
	Mesh  *asset.Mesh
	reach reach
}

// Joint is one entry of a palette.
type Joint struct {
	Bone        int32
	InverseBind geom.Affine
}

// Floats is the size of an instance's palette followed by its weights, rounded up to whole vectors.
func (s *Skeleton) Floats() int { return s.PaletteFloats() + (len(s.Weights)+3)&^3 }

// PaletteFloats is the size of an instance's palette.
func (s *Skeleton) PaletteFloats() int { return 12 * len(s.Joints) }

// Range is a part of Skeleton.Joints or Skeleton.Weights.
type Range struct{ First, Count int32 }

// Binding ties an object to its parent's skeleton.
type Binding struct {
	Bone            int32 // The object follows this bone; -1 for none.
	Joints, Weights Range // What deforms its mesh.
	Parts           Range // Those of the skeleton that come from the same node.
}

// Posed is one instance at one time, in the model's space.
type Posed struct {
	Bones   []geom.Affine
	Palette []geom.Affine
	Weights []float32
	bounds  []geom.Sphere // By part.
	parts   []Part
}

// Pose evaluates what a player, with all that lies over it, shows at a game time. Weights that no clip animates come from rest.
func (s *Skeleton) Pose(out *Posed, player *Player, pools *Pools, rest []float32, now float64, scratch *Scratch) {
	m := mixer{Scratch: scratch, pools: pools, now: now}
	mixed := m.mix(player, &frame{poses: s.Rest, numbers: rest})
	poses := mixed.poses
	out.Weights = append(out.Weights[:0], mixed.numbers...)
	out.Bones = slices.Grow(out.Bones[:0], len(poses))[:len(poses)]
	out.Palette = slices.Grow(out.Palette[:0], len(s.Joints))[:len(s.Joints)]
	s.compose(out.Bones, poses, pools, pools.stackOf(player).overrides, now)
	for i := range s.Joints {
		kernel.Mul(&out.Palette[i], &out.Bones[s.Joints[i].Bone], &s.Joints[i].InverseBind)
	}
	out.parts = s.Parts
	out.bounds = slices.Grow(out.bounds[:0], len(s.Parts))[:len(s.Parts)]
	for i := range s.Parts {
		part := &s.Parts[i]
		out.bounds[i] = out.Deformer(&part.Binding, part.Mesh).Bounds(part.Mesh)
	}
}

// Bounds encloses a mesh that a binding deforms. It is a look-up unless the mesh has been replaced.
func (p *Posed) Bounds(b *Binding, mesh *asset.Mesh) geom.Sphere {
	for i := b.Parts.First; i < b.Parts.First+b.Parts.Count; i++ {
		if p.parts[i].Mesh == mesh {
			return p.bounds[i]
		}
	}
	return p.Deformer(b, mesh).Bounds(mesh)
}

// Deformer is what moves the vertices of one mesh. The zero value moves none.
type Deformer struct {
	Palette []geom.Affine
	Weights []float32
}

// Deformer returns the parts of p that a binding names, and that fit the mesh.
func (p *Posed) Deformer(b *Binding, mesh *asset.Mesh) Deformer {
	return Deformer{Palette: p.Palette[b.Joints.First:][:b.joints(mesh)], Weights: p.Weights[b.Weights.First:][:b.weights(mesh)]}
}

// joints returns how many a mesh takes: none, if it needs more than there are.
func (b *Binding) joints(mesh *asset.Mesh) int {
	if len(mesh.JointBounds) > int(b.Joints.Count) {
		return 0
	}
	return len(mesh.JointBounds)
}

// weights returns how many a mesh takes: none, if it needs more than there are.
func (b *Binding) weights(mesh *asset.Mesh) int {
	if mesh.Targets > int(b.Weights.Count) {
		return 0
	}
	return mesh.Targets
}

// Deforms reports whether shaders should skin a mesh, and morph it.
func (b *Binding) Deforms(mesh *asset.Mesh) (skinned, morphed bool) {
	return b.joints(mesh) > 0, b.weights(mesh) > 0
}

// Bounds encloses the deformed mesh. A skinned vertex is a weighted mean of its images under its
// joints, so it lies within the hull of those joints' spheres.
func (d Deformer) Bounds(mesh *asset.Mesh) geom.Sphere {
	var reach float32
	for i, weight := range d.Weights {
		reach += geom.Abs(weight) * mesh.TargetReach[i]
	}
	if len(d.Palette) == 0 {
		return geom.Sphere{Center: mesh.Bounds.Center, Radius: mesh.Bounds.Radius + reach}
	}
	box := geom.EmptyBox
	var sphere geom.Sphere
	for i := range mesh.JointBounds {
		sphere = mesh.JointBounds[i]
		sphere.Radius += reach
		sphere.Transform(&sphere, &d.Palette[i])
		box.Hold(&sphere)
	}
	return box.Sphere()
}

// Mirrors reports whether the joints turn the mesh inside out, as judged by the first that moves any of it.
func (d Deformer) Mirrors(mesh *asset.Mesh) bool {
	for i := range d.Palette {
		if mesh.JointBounds[i].Valid() {
			return d.Palette[i].Mirrors()
		}
	}
	return false
}

// Position returns where a vertex is, as the vertex shader works it out.
func (d Deformer) Position(mesh *asset.Mesh, vertex int) (position [3]float32) {
	p := *mesh.Position(vertex)
	for i, weight := range d.Weights {
		p = p.Add(mesh.Deltas(vertex)[i].Position.Mul(weight))
	}
	if len(d.Palette) == 0 {
		return p
	}
	for joint, weight := range mesh.Influences(vertex) {
		position = d.Palette[joint].Point(p).Mul(weight).Add(position)
	}
	return position
}
