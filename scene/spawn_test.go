package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// cloaked has a skinned triangle, whose joint is 2 m up. Its node and that node's parent stand elsewhere.
func cloaked(t *testing.T, animations ...Animation) *Model {
	g := bareTriangle()
	g.Joints, g.Weights = make([][4]uint16, 3), []mgl32.Vec4{{1}, {1}, {1}}
	return modelFrom(t, ModelData{Animations: animations, Nodes: []Node{
		{Name: "clothes", Pose: At(50, 0, 0), Children: []int{1}},
		{Name: "cloak", Pose: At(0, 50, 0), Parts: []Part{{Mesh: meshFrom(t, g)}}, Skin: &Skin{Joints: []int{2}}},
		{Name: "spine", Pose: At(0, 2, 0)},
	}})
}

func TestASkinnedMeshBelongsToItsNodeButMovesWithTheRoot(t *testing.T) {
	sway := Animation{Channels: []Channel{{Node: 1, Times: []float32{0}, Values: []float32{1, 1, 1}}}}
	for name, model := range map[string]*Model{"a plain node": cloaked(t), "a bone": cloaked(t, sway)} {
		s := New()
		root := s.Spawn(model)
		cloak := s.Node(root, "cloak")
		s.SetPosition(root, mgl32.Vec3{0, 0, 7})
		s.SetPosition(cloak, mgl32.Vec3{9, 9, 9})
		box, found := s.Bounds(cloak)
		if !found {
			t.Fatalf("%s has no mesh", name)
		}
		plain, _ := s.Bounds(s.Add(Spec{Mesh: meshFrom(t, bareTriangle()), Pose: At(0, 2, 7)}))
		wantNear(t, "the mesh of "+name, box.Center(), plain.Center())

		s.SetVisible(cloak, false)
		if _, shown := s.Bounds(root); shown {
			t.Errorf("hiding %s left its mesh", name)
		}
		before := s.Len()
		s.Despawn(cloak)
		if s.Len() != before-2 || s.Err() != nil {
			t.Errorf("despawning %s removed %d objects, with error %v", name, before-s.Len(), s.Err())
		}
	}
}

func TestABoneKeepsItsPlaceUnderTheSameParent(t *testing.T) {
	s := New()
	root := s.Spawn(cloaked(t))
	spine := s.Node(root, "spine")
	s.SetParent(spine, root)
	wantNear(t, "the bone", s.World(spine).Col(3).Vec3(), mgl32.Vec3{0, 2, 0})
}

func TestAClipPlaysOnceInEitherDirectionAndStaysEndedWhenPaused(t *testing.T) {
	model := slider(t)
	for speed, ends := range map[float64][2]float64{1: {0, 1}, -1: {1, 0}} {
		s := New()
		s.world.Attach(nil, 2, false)
		root := s.Spawn(model)
		want := func(when string, seconds float64, ended bool) {
			if gotSeconds, gotEnded := s.PlaybackTime(root); gotSeconds != seconds || gotEnded != ended {
				t.Errorf("at speed %g, %s: %g s and ended %v, want %g and %v", speed, when, gotSeconds, gotEnded, seconds, ended)
			}
		}
		s.Play(root, model.Animations()[0], Playback{Speed: speed, Once: true})
		s.SetPlaybackSpeed(root, 0)
		want("paused at the start", ends[0], false)
		s.SetPlaybackSpeed(root, speed)
		nextTick(s)
		want("played", ends[1], true)
		s.SetPlaybackSpeed(root, 0)
		want("paused at the end", ends[1], true)
	}
}

func TestAMeshWithMoreTargetsThanItsNodeIsFoundAtRest(t *testing.T) {
	away := MorphTarget{Positions: []mgl32.Vec3{{0, 0, -5}, {0, 0, -5}, {0, 0, -5}}}
	g := Geometry{Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, Targets: []MorphTarget{away, {}}}
	for targets, want := range map[int]float32{1: -5, 2: -5, 3: 0} {
		mesh, s := meshFrom(t, g), New()
		root := s.Spawn(modelFrom(t, ModelData{Nodes: []Node{{Parts: []Part{{Mesh: mesh}}, Weights: []float32{1}}}}))
		other := g
		other.Targets = []MorphTarget{away, {}, {}}[:targets]
		if err := mesh.Replace(other); err != nil {
			t.Fatal(err)
		}
		box, _ := s.Bounds(root)
		hit, found := s.Pick(Ray{Origin: mgl32.Vec3{0, 0, 1}, Direction: mgl32.Vec3{0, 0, -1}}, AllLayers)
		if box.Max.Z() != want || !found || mgl32.Abs(hit.Distance-(1-want)) > 1e-4 {
			t.Errorf("with %d targets the box is %v and the hit %+v, want both at a Z of %g", targets, box, hit, want)
		}
	}
}
