package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func travelling(t *testing.T, model *Model, motion RootMotion) *Model {
	t.Helper()
	model, err := model.WithRootMotion(motion)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestRootMotionWalksOn(t *testing.T) {
	for name, test := range map[string]struct {
		play   func(*Scene, Object)
		metres float32 // In five seconds.
	}{
		"a loop":          {func(s *Scene, o Object) { s.Play(o, "run", Playback{}) }, 20},
		"backwards":       {func(s *Scene, o Object) { s.Play(o, "run", Playback{Speed: -0.5}) }, -10},
		"rounds a tick":   {func(s *Scene, o Object) { s.Play(o, "run", Playback{Speed: 7.25}) }, 145},
		"once":            {func(s *Scene, o Object) { s.Play(o, "run", Playback{Time: 0.5, Once: true}) }, 6},
		"fading in":       {func(s *Scene, o Object) { s.Play(o, "run", Playback{Fade: 2}) }, 16},
		"on a layer":      {func(s *Scene, o Object) { s.Play(s.AddAnimationLayer(o, AnimationLayer{}), "run", Playback{}) }, 0},
		"a blend, evenly": {func(s *Scene, o Object) { s.PlayBlend(o, Playback{}, "walk", "run"); s.SetBlend(o, 1, 1) }, 10},
	} {
		s, root := staged(travelling(t, figure(t), RootMotion{Node: "hips"}))
		s.SetPose(root, Pose{Rotation: turned(90, axisY), Scale: mgl32.Vec3{2, 2, 2}})
		test.play(s, root)
		for range 5 {
			nextTick(s)
		}
		wantNear(t, name+": the root", s.Pose(root).Position, mgl32.Vec3{2 * test.metres, 0, 0})
		wantHand(t, s, root, name, 2*test.metres, 4, 0)
	}
}

// Whatever is taken out of a clip, each bone must go where the clip would have taken it.
func TestRootMotionLeavesTheBonesWhereTheClipHasThem(t *testing.T) {
	tilted := turned(30, mgl32.Vec3{1, 0, 0})
	for _, interpolation := range []Interpolation{InterpolationLinear, InterpolationCubic} {
		for _, mirror := range []float32{1, -1} {
			path, spin := moving(1, 4, mgl32.Vec3{10, 20, 90}, mgl32.Vec3{300, -100, 150}), turning(1, 4, tilted, turned(100, axisZ).Mul(tilted))
			if interpolation == InterpolationCubic {
				path.Values = []float32{0, 0, 0, 10, 20, 90, 99, 0, 0, 0, 50, 0, 300, -100, 150, 0, 0, 0}
				spin.Values = append(append(append(make([]float32, 4), spin.Values[:4]...), make([]float32, 8)...), append(spin.Values[4:], 0, 0, 0, 0)...)
			}
			path.Interpolation, spin.Interpolation = interpolation, interpolation
			model := modelFrom(t, ModelData{
				Nodes: []Node{ // As from a tool whose Z is up and whose unit is the centimetre.
					{Pose: Pose{Position: axisZ, Rotation: turned(-90, mgl32.Vec3{1, 0, 0}), Scale: mgl32.Vec3{0.01 * mirror, 0.01, 0.01}}, Children: []int{1}},
					{Name: "hips", Children: []int{2}}, {Name: "hand", Pose: At(50, 50, 50)},
				},
				Animations: []Animation{{Channels: []Channel{path, spin}}},
			})
			for _, motion := range []RootMotion{{Node: "hips"}, {Node: "hips", Turn: true}, {Node: "hips", Turn: true, Vertical: true}} {
				s, plain := staged(model)
				root := s.Spawn(travelling(t, model, motion))
				s.PlayAll(plain, Playback{Once: true})
				s.PlayAll(root, Playback{Once: true})
				for range 4 {
					nextTick(s)
					wantNear(t, "the hand", s.World(s.Node(root, "hand")).Col(3).Vec3(), s.World(s.Node(plain, "hand")).Col(3).Vec3())
				}
				pose := s.Pose(root)
				wantNear(t, "the root's height", axisY.Mul(pose.Position[1]), axisY.Mul(when[float32](motion.Vertical, 0.6)))
				wantNear(t, "its heading", pose.Rotation.Rotate(axisZ), turned(when(motion.Turn, 100*mirror), axisY).Rotate(axisZ))
			}
		}
	}
}

func TestATurningLoopGoesRoundASquare(t *testing.T) {
	s, root := staged(modelFrom(t, ModelData{
		Nodes: []Node{{Name: "hand"}}, RootMotion: RootMotion{Node: "hand", Turn: true},
		Animations: []Animation{{Channels: []Channel{moving(0, 2, mgl32.Vec3{}, axisZ), turning(0, 2, mgl32.QuatIdent(), turned(90, axisY))}}},
	}))
	s.PlayAll(root, Playback{Speed: 3})
	for _, want := range []mgl32.Vec3{{0.5, 0, 1}, {1, 0, 0}, {0, 0, 0.5}} {
		nextTick(s)
		wantHand(t, s, root, "on the way", want[0], want[1], want[2])
	}
}

func TestATimeScaleSetBetweenLoopsTakesBackMotionAndEvents(t *testing.T) {
	s, root := staged(travelling(t, eventful(t), RootMotion{Node: "hips"}))
	s.Play(root, "run", Playback{})
	s.world.End()
	s.world.Detach()
	s.SetBone(root, "spine", BoneOverride{Pose: At(1, 0, 0)})
	s.SetTimeScale(0)
	wantHand(t, s, root, "paused", 1, 2, 0)
	if events := s.AnimationEvents(); len(events) > 0 {
		t.Errorf("paused, it has events %v", events)
	}
	s.world.Attach(nil, 1, true)
	s.SetTimeScale(1)
	if got := eventsOf(s, 1); got != "start left" {
		t.Errorf("playing on, it has events %q", got)
	}
	wantHand(t, s, root, "playing on", 1, 2, 4)
}

func TestRootMotionNeedsABone(t *testing.T) {
	for node, cause := range map[string]string{"tail": `no node "tail"`, "prop": `no animation moves node "prop"`} {
		_, err := figure(t).WithRootMotion(RootMotion{Node: node})
		wantErrorAbout(t, err, cause)
	}
}
