package rig

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// reach bounds a bone's matrix in every pose that a skeleton's clips can give it, alone or mixed.
type reach struct {
	distance float32 // Of its origin from the model's.
	stretch  float32
}

// slack allows for rounding along a chain of bones.
const slack = 1.001

// Measure finds how far some clips can take the bones and the morph weights. It completes a skeleton, and nothing
// else may be played on it.
func (s *Skeleton) Measure(clips []Clip) {
	s.reaches, s.heaviest = make([]reach, len(s.Rest)), make([]float32, len(s.Weights))
	for i, rest := range s.Rest {
		s.reaches[i] = reach{distance: rest.Position.Len(), stretch: longest(rest.Scale)}
	}
	for _, clip := range clips {
		for i := range clip.Tracks {
			s.measureTrack(&clip.Tracks[i])
		}
	}
	for i, parent := range s.Parents {
		if parent >= 0 {
			own, above := s.reaches[i], s.reaches[parent]
			s.reaches[i] = reach{distance: above.distance + above.stretch*own.distance, stretch: above.stretch * own.stretch}
		}
	}
	for i := range s.Parts {
		s.Parts[i].reach = s.skinReach(&s.Parts[i].Binding, s.Parts[i].Mesh)
	}
}

func longest(scale mgl32.Vec3) float32 {
	return max(geom.Abs(scale[0]), geom.Abs(scale[1]), geom.Abs(scale[2]))
}

func (s *Skeleton) measureTrack(t *Track) {
	if t.Property == Rotation {
		return
	}
	for i, first := range t.origin(nil) {
		t.swing = max(t.swing, t.furthest(i, first))
	}
	switch t.Property {
	case Position:
		r := &s.reaches[t.Target]
		r.distance = max(r.distance, mgl32.Vec3{t.largest(0), t.largest(1), t.largest(2)}.Len())
	case Scale:
		r := &s.reaches[t.Target]
		r.stretch = max(r.stretch, t.largest(0), t.largest(1), t.largest(2))
	default:
		for i := range t.Width {
			s.heaviest[t.Target+i] = max(s.heaviest[t.Target+i], t.largest(i))
		}
	}
}

// largest bounds the size of one of a track's numbers.
func (t *Track) largest(component int) float32 { return t.furthest(component, 0) }

// furthest bounds how far one of a track's numbers is from another.
func (t *Track) furthest(component int, from float32) (most float32) {
	tangent := func(value int) float32 { return geom.Abs(t.Values[value*t.Width+component]) }
	at := func(value int) float32 { return geom.Abs(t.Values[value*t.Width+component] - from) }
	for key := range t.Times {
		if t.Interpolation != Cubic {
			most = max(most, at(key))
			continue
		}
		next := min(key+1, len(t.Times)-1)
		const overshoot = 4.0 / 27 // The peak of the Hermite curve that a tangent weighs.
		tangents := (t.Times[next] - t.Times[key]) * (tangent(3*key+2) + tangent(3*next))
		most = max(most, max(at(3*key+1), at(3*next+1))+overshoot*tangents)
	}
	return most
}

// skinReach bounds a skinned mesh: a vertex that is morphed by m lies within distance + stretch × m of the origin.
func (s *Skeleton) skinReach(b *Binding, mesh *asset.Mesh) (r reach) {
	for i := range mesh.JointBounds {
		joint := &s.Joints[int(b.Joints.First)+i]
		var bound geom.Sphere
		bound.Transform(&mesh.JointBounds[i], &joint.InverseBind)
		r.distance = geom.Max(r.distance, s.Sweep(joint.Bone, bound, Growth{}).Radius) // It ignores a joint with no vertices.
		r.stretch = max(r.stretch, s.reaches[joint.Bone].stretch*joint.InverseBind.Stretch())
	}
	return r
}

// Sweep bounds a sphere that a bone carries, in the model's space and in any pose.
func (s *Skeleton) Sweep(bone int32, carried geom.Sphere, growth Growth) geom.Sphere {
	r := s.reaches[bone]
	return geom.Sphere{Radius: growth.widen(slack * (r.distance + r.stretch*(carried.Center.Len()+carried.Radius)))}
}

// SweepMesh bounds a mesh that a binding deforms, in any pose. Weights that no clip animates come from rest.
func (s *Skeleton) SweepMesh(b *Binding, mesh *asset.Mesh, rest []float32, growth Growth) geom.Sphere {
	var morph float32
	for i := range b.weights(mesh) {
		at := int(b.Weights.First) + i
		morph += (max(geom.Abs(rest[at]), s.heaviest[at]) + growth.weight) * mesh.TargetReach[i]
	}
	if b.joints(mesh) == 0 {
		return geom.Sphere{Center: mesh.Bounds.Center, Radius: mesh.Bounds.Radius + slack*morph}
	}
	parts := s.Parts[b.Parts.First:][:b.Parts.Count]
	var skin reach
	if i := slices.IndexFunc(parts, func(p Part) bool { return p.Mesh == mesh }); i >= 0 {
		skin = parts[i].reach
	} else {
		skin = s.skinReach(b, mesh)
	}
	return geom.Sphere{Radius: growth.widen(skin.distance + slack*skin.stretch*morph)}
}
