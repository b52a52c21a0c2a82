package rig

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

func TestSweepsHoldEveryPose(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	signed := func(size float32) float32 { return size * (2*r.Float32() - 1) }
	vector := func(size float32) mgl32.Vec3 { return mgl32.Vec3{signed(size), signed(size), signed(size)} }
	pose := func() geom.Pose {
		return geom.Pose{Position: vector(2), Rotation: mgl32.Quat{W: signed(1), V: vector(1)}.Normalize(), Scale: vector(1.5)}
	}
	for round := range 300 {
		bones := 1 + r.IntN(4)
		s := &Skeleton{Weights: []float32{signed(3)}}
		mesh := asset.AllocateMesh(asset.Layout{Wide: true}, bones, 0, 1)
		mesh.TargetReach = []float32{1}
		for i := range bones {
			joint, bind := Joint{Bone: int32(i)}, pose()
			joint.InverseBind.Compose(&bind)
			s.Parents, s.Rest, s.Joints = append(s.Parents, int32(r.IntN(i+1)-1)), append(s.Rest, pose()), append(s.Joints, joint)
			vertex := &mesh.WideVertices()[i]
			vertex.Position, vertex.Joints[0], vertex.Weights[0] = vector(1), uint16(i), math.MaxUint16
			mesh.Deltas(i)[0].Position = vector(1).Normalize()
			mesh.JointBounds = append(mesh.JointBounds, geom.Sphere{Center: vertex.Position})
		}
		binding := Binding{Joints: Range{Count: int32(bones)}, Weights: Range{Count: 1}, Parts: Range{Count: int32(round % 2)}}
		s.Parts = []Part{{Binding: binding, Mesh: mesh}}

		clips := []Clip{{Duration: 5}, {Duration: 5}}
		for i := range 6 {
			track := Track{Property: Property(r.IntN(4)), Interpolation: Interpolation(r.IntN(3)), Times: []float32{0, 1, 5}}
			track.Width = []int{Position: 3, Rotation: 4, Scale: 3, Weights: 1}[track.Property]
			if track.Property != Weights {
				track.Target = r.IntN(bones)
			}
			for range 9 * track.Width {
				track.Values = append(track.Values, signed(3))
			}
			clips[i%2].Tracks = append(clips[i%2].Tracks, track)
		}
		s.Measure(clips)

		var player Player
		player.Play(Layer{Clip: &clips[0], Speed: 1, Loop: true})
		player.Play(Layer{Clip: &clips[1], Speed: 1, Loop: true, Start: 5, Fade: 5})
		sweep := s.SweepMesh(&binding, mesh, s.Weights, Growth{})
		var posed Posed
		for now := 0.0; now < 15; now += 0.25 {
			s.Pose(&posed, &player, new(Pools), s.Weights, now, new(Scratch))
			for i := range bones {
				carried := vector(1)
				if at := posed.Bones[i].Point(carried); at.Len() > s.Sweep(int32(i), geom.Sphere{Center: carried}, Growth{}).Radius {
					t.Fatalf("round %d: bone %d takes a point to %v, out of its sweep", round, i, at)
				}
				if at := mgl32.Vec3(posed.Deformer(&binding, mesh).Position(mesh, i)); at.Len() > sweep.Radius {
					t.Fatalf("round %d: vertex %d is at %v, out of %v", round, i, at, sweep)
				}
			}
		}
	}
}
