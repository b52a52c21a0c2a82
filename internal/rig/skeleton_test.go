package rig

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

func restAt(y float32) geom.Pose {
	return geom.Pose{Position: mgl32.Vec3{0, y, 0}, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
}

// chain has joint i at a height of i.
func chain(joints int) *Skeleton {
	s := new(Skeleton)
	for i := range int32(joints) {
		s.Parents, s.Rest = append(s.Parents, i-1), append(s.Rest, restAt(float32(min(i, 1))))
		s.Joints = append(s.Joints, Joint{Bone: i, InverseBind: geom.AffineOf(mgl32.Translate3D(0, -float32(i), 0))})
	}
	return s
}

// bend holds every bone at an angle to its parent.
func bend(bones int, degrees float64) *Clip {
	clip := new(Clip)
	for i := range bones {
		clip.Tracks = append(clip.Tracks, Track{Property: Rotation, Target: i, Width: 4, Times: []float32{0}, Values: aboutZ(degrees)})
	}
	return clip
}

func TestAChainOf300JointsCurlsIntoAPolygon(t *testing.T) {
	const joints, turn = 300, 2 * math.Pi / 300
	var player Player
	player.Play(Layer{Clip: bend(joints, 360.0/joints)})
	posed := poseOf(chain(joints), &player, 0)
	var want mgl32.Vec3
	for i := range joints {
		if got := posed.Palette[i].Point(mgl32.Vec3{0, float32(i), 0}); got.Sub(want).Len() > 0.01 {
			t.Fatalf("joint %d is at %v, want %v", i, got, want)
		}
		sin, cos := math.Sincos(turn * float64(i+1))
		want = want.Add(mgl32.Vec3{float32(-sin), float32(cos), 0})
	}
}

func TestAFadeTurnsBonesAlongTheArc(t *testing.T) {
	var player Player
	player.Play(Layer{Clip: bend(1, 120), Fade: 4})
	got := poseOf(chain(2), &player, 1).Bones[1].Column(3)
	if want := []float32{-0.5, float32(math.Sqrt(3) / 2), 0}; !near(got[:], want) {
		t.Errorf("got %v, want %v: 30 degrees", got, want)
	}
}

func TestPosingDoesNotAllocate(t *testing.T) {
	skeleton := chain(24)
	skeleton.Weights = []float32{0}
	var (
		player  Player
		posed   Posed
		scratch Scratch
	)
	player.Play(Layer{Clip: slide(0, 1), Speed: 1})
	player.Play(Layer{Clip: bend(24, 20), Fade: 2})
	if n := testing.AllocsPerRun(10, func() { skeleton.Pose(&posed, &player, new(Pools), skeleton.Weights, 1, &scratch) }); n != 0 {
		t.Errorf("%v allocations a pose, want 0", n)
	}
}

// drawMesh has a morph target, and vertices that are each moved by two joints of a chain.
func drawMesh(t *rapid.T, joints int) *asset.Mesh {
	vector := func() mgl32.Vec3 {
		return mgl32.Vec3(rapid.SliceOfN(rapid.Float32Range(-3, 3), 3, 3).Draw(t, "vector"))
	}
	joint := rapid.Uint16Range(0, uint16(joints-1))
	mesh := asset.AllocateMesh(asset.Layout{Wide: true}, 6, 0, 1)
	mesh.TargetReach = []float32{0}
	whole, byJoint := geom.EmptyBox, slices.Repeat([]geom.Box{geom.EmptyBox}, joints)
	for i := range mesh.WideVertices() {
		v := &mesh.WideVertices()[i]
		v.Position, mesh.Deltas(i)[0].Position = vector(), vector()
		v.Joints = [4]uint16{joint.Draw(t, "joint"), joint.Draw(t, "joint")}
		v.Weights = asset.PackWeights(mgl32.Vec4{1, rapid.Float32Range(0, 2).Draw(t, "weight")})
		for _, box := range []*geom.Box{&whole, &byJoint[v.Joints[0]], &byJoint[v.Joints[1]]} {
			box.Hold(&geom.Sphere{Center: v.Position})
		}
		mesh.TargetReach[0] = max(mesh.TargetReach[0], mesh.Deltas(i)[0].Position.Len())
	}
	mesh.Bounds = whole.Sphere()
	for _, box := range byJoint {
		mesh.JointBounds = append(mesh.JointBounds, box.Sphere())
	}
	return mesh
}

func TestBoundsHoldEveryVertexInAnyPose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const joints = 5
		mesh, skeleton := drawMesh(t, joints), chain(joints)
		skeleton.Weights = []float32{rapid.Float32Range(-2, 2).Draw(t, "morph weight")}
		skeleton.Rest[1].Scale = mgl32.Vec3(rapid.SliceOfN(rapid.Float32Range(-3, 3), 3, 3).Draw(t, "scale"))
		var player Player
		player.Play(Layer{Clip: bend(joints, rapid.Float64Range(-180, 180).Draw(t, "angle"))})
		binding := Binding{Joints: Range{Count: rapid.SampledFrom([]int32{0, joints}).Draw(t, "joints")}, Weights: Range{Count: 1}}
		deformer := poseOf(skeleton, &player, 0).Deformer(&binding, mesh)
		bounds := deformer.Bounds(mesh)
		for i := range mesh.Vertices {
			if position := deformer.Position(mesh, i); !(bounds.Center.Sub(position).Len() <= bounds.Radius+1e-3) {
				t.Fatalf("vertex %d at %v is outside %v", i, position, bounds)
			}
		}
	})
}

func TestBoundsFollowThePose(t *testing.T) {
	mesh := asset.AllocateMesh(asset.Layout{Wide: true}, 1, 0, 0)
	mesh.JointBounds = []geom.Sphere{geom.NoSphere, {Center: mgl32.Vec3{0, 1, 0}, Radius: 1}}
	var player Player
	player.Play(Layer{Clip: slide(0, 2000), Speed: 1})
	skeleton := chain(2)
	skeleton.Weights = []float32{0}
	bounds := poseOf(skeleton, &player, 1).Deformer(&Binding{Joints: Range{Count: 2}}, mesh).Bounds(mesh)
	if !near(bounds.Center[:], []float32{1000, 1, 0}) || bounds.Radius > 2 {
		t.Errorf("got %v, want a small sphere at 1000, 1, 0", bounds)
	}
}
