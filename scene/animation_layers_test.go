package scene

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/rig"
)

var axisY, axisZ = mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

func turned(degrees float32, axis mgl32.Vec3) mgl32.Quat {
	return mgl32.QuatRotate(mgl32.DegToRad(degrees), axis)
}

func moving(node int, seconds float32, from, to mgl32.Vec3) Channel {
	return Channel{Node: node, Times: []float32{0, seconds}, Values: append(from[:], to[:]...)}
}

func turning(node int, seconds float32, from, to mgl32.Quat) Channel {
	return Channel{Node: node, Property: NodeRotation, Times: []float32{0, seconds}, Values: []float32{from.X(), from.Y(), from.Z(), from.W, to.X(), to.Y(), to.Z(), to.W}}
}

// figure has hips at the origin, and a spine and a hand that are each 1 m higher.
func figure(t *testing.T) *Model {
	still, over := mgl32.QuatIdent(), turned(90, axisZ)
	return modelFrom(t, ModelData{
		Nodes: []Node{{Name: "hips", Children: []int{1}}, {Name: "spine", Pose: At(0, 1, 0), Children: []int{2}}, {Name: "hand", Pose: At(0, 1, 0)}, {Name: "prop"}},
		Animations: []Animation{
			{Name: "walk", Channels: []Channel{moving(0, 4, mgl32.Vec3{}, mgl32.Vec3{0, 0, 4})}},
			{Name: "run", Channels: []Channel{moving(0, 2, mgl32.Vec3{}, mgl32.Vec3{0, 0, 8})}},
			{Name: "aim", Channels: []Channel{moving(0, 0, mgl32.Vec3{7, 0, 0}, mgl32.Vec3{7, 0, 0}), turning(1, 0, over, over)}},
			{Name: "reach", Channels: []Channel{moving(2, 1, mgl32.Vec3{0, 5, 0}, mgl32.Vec3{0, 7, 0})}},
			{Name: "lean", Channels: []Channel{turning(1, 1, over, turned(180, axisZ))}},
			{Name: "swell", Channels: []Channel{{Node: 1, Property: NodeScale, Times: []float32{0, 1}, Values: []float32{2, 2, 2, 6, 6, 6}}}},
			{Name: "stand", Channels: []Channel{turning(1, 0, still, still)}},
		},
	})
}

// staged spawns a model in a scene whose ticks are a second apart, with frames between them.
func staged(model *Model) (*Scene, Object) {
	s := New()
	s.world.Attach(nil, 1, true)
	return s, s.Spawn(model)
}

func wantHand(t *testing.T, s *Scene, root Object, when string, x, y, z float32) {
	t.Helper()
	wantNear(t, when+", the hand", s.World(s.Node(root, "hand")).Col(3).Vec3(), mgl32.Vec3{x, y, z})
	if s.Err() != nil {
		t.Fatal(s.Err())
	}
}

// handInFrame ends the tick, and returns where a frame before it has the hand of the scene's only figure.
func handInFrame(s *Scene, alpha float64) mgl32.Vec3 {
	s.world.End()
	snapshot, posed := s.world.Pin(), new(rig.Posed)
	snapshot.PoseRig(1, snapshot.Clock().Time-(1-alpha)*snapshot.Clock().Delta, posed, new(rig.Scratch))
	s.world.Release()
	s.world.Begin()
	return posed.Bones[2].Column(3)
}

const halfRoot = math.Sqrt2 / 2

func TestAMaskedLayerAimsWhileTheHipsRun(t *testing.T) {
	s, root := staged(figure(t))
	s.Play(root, "run", Playback{})
	upper := s.AddAnimationLayer(root, AnimationLayer{Mask: map[string]float32{"spine": 1}})
	s.Play(upper, "aim", Playback{})
	nextTick(s)
	wantHand(t, s, root, "aiming", -1, 1, 4)
	s.SetPlaybackSpeed(root, 0)
	s.SetAnimationWeight(upper, 0)
	wantHand(t, s, root, "with no weight", 0, 2, 4)
	wantNear(t, "between the ticks, the hand", handInFrame(s, 0.5), mgl32.Vec3{-halfRoot, 1 + halfRoot, 2})

	s.SetAnimationWeight(upper, 1)
	s.Play(upper, "", Playback{Fade: 2})
	nextTick(s)
	wantHand(t, s, root, "fading out", -halfRoot, 1+halfRoot, 4)
	s.Play(upper, "aim", Playback{})
	s.Despawn(upper)
	wantHand(t, s, root, "with the layer gone", 0, 2, 4)
}

func TestLayersLieInOrderAndChangeOnlyWhatTheirClipsDo(t *testing.T) {
	s, root := staged(figure(t))
	s.Play(root, "reach", Playback{})
	s.Play(s.AddAnimationLayer(root, AnimationLayer{Mask: map[string]float32{"hips": 0.5, "spine": 1}}), "aim", Playback{})
	wantHand(t, s, root, "under one layer", 3.5-5, 1, 0)
	s.Play(s.AddAnimationLayer(root, AnimationLayer{}), "stand", Playback{})
	wantHand(t, s, root, "under two", 3.5, 6, 0)
}

func TestAdditiveLayers(t *testing.T) {
	for _, test := range []struct {
		clip, reference string
		weight          float32
		want            mgl32.Vec3
	}{
		{"reach", "", 1, mgl32.Vec3{4, 1, 0}}, {"reach", "", 0.5, mgl32.Vec3{5, 1, 0}}, {"reach", "stand", 1, mgl32.Vec3{0, 1, 0}},
		{"lean", "", 1, mgl32.Vec3{7, 0, 0}}, {"swell", "", 1, mgl32.Vec3{4, 1, 0}},
		{"aim", "", 1, mgl32.Vec3{6, 1, 0}}, {"aim", "stand", 1, mgl32.Vec3{14, 0, 0}},
	} {
		s, root := staged(figure(t))
		s.Play(root, "aim", Playback{})
		layer := s.AddAnimationLayer(root, AnimationLayer{Additive: true, Reference: test.reference})
		s.Play(layer, test.clip, Playback{Time: 1, Once: true})
		s.SetAnimationWeight(layer, test.weight)
		wantHand(t, s, root, "adding "+test.clip+" less "+test.reference, test.want[0], test.want[1], test.want[2])
	}
}

func TestABlendKeepsItsClipsInStep(t *testing.T) {
	s, root := staged(figure(t))
	s.PlayBlend(root, Playback{}, "walk", "run")
	nextTick(s)
	wantHand(t, s, root, "walking", 0, 2, 1)
	s.SetBlend(root, 3, 3)
	wantHand(t, s, root, "a quarter through both", 0, 2, 1.5)
	wantNear(t, "an eighth through, with a quarter of the run, the hand", handInFrame(s, 0.5), mgl32.Vec3{0, 2, 5.0 / 8})
	wantHand(t, s, root, "a third of a round later", 0, 2, 6*(1.0/4+1.0/3))
	if seconds, _ := s.PlaybackTime(root); math.Abs(seconds-1.75) > 1e-9 {
		t.Errorf("it is %g s into a round of 3, want 1.75", seconds)
	}
	s.SetPlaybackSpeed(root, 0)
	s.SetBlend(root, 0, 1)
	nextTick(s)
	wantHand(t, s, root, "paused", 0, 2, 8*7.0/12)
	s.SetPlaybackSpeed(root, 2)
	nextTick(s)
	wantHand(t, s, root, "a whole round later", 0, 2, 8*7.0/12)
}

func TestASpeedThatIsSetInEachTickIsSmoothBetweenThem(t *testing.T) {
	s, root := staged(figure(t))
	s.Play(root, "walk", Playback{})
	nextTick(s)
	for _, want := range []float32{0.5, 1.25, 1.75} {
		s.SetPlaybackSpeed(root, 3)
		s.SetPlaybackSpeed(root, 0.5)
		wantNear(t, "the hand", handInFrame(s, 0.5), mgl32.Vec3{0, 2, want})
	}
}

func TestBoneOverridesReachTheBonesBelow(t *testing.T) {
	for name, test := range map[string]struct {
		override BoneOverride
		want     mgl32.Vec3
	}{
		"nothing":               {BoneOverride{Replace: true}, mgl32.Vec3{6, 1, 0}},
		"a turn":                {BoneOverride{Pose: Pose{Rotation: turned(90, axisZ).Scale(3)}}, mgl32.Vec3{7, 0, 0}},
		"half of one":           {BoneOverride{Pose: Pose{Rotation: turned(90, axisZ)}, Weight: 0.5}, mgl32.Vec3{7 - halfRoot, 1 - halfRoot, 0}},
		"a twist":               {BoneOverride{Pose: Pose{Rotation: turned(90, axisY)}}, mgl32.Vec3{6, 1, 0}},
		"a turn in the model":   {BoneOverride{Pose: Pose{Rotation: turned(90, axisY)}, ModelSpace: true}, mgl32.Vec3{7, 1, 1}},
		"a move and a scale":    {BoneOverride{Pose: Pose{Position: axisZ, Scale: mgl32.Vec3{1, 3, 1}}}, mgl32.Vec3{4, 1, 1}},
		"a rotation that's set": {BoneOverride{Pose: Pose{Rotation: mgl32.QuatIdent()}, Replace: true}, mgl32.Vec3{7, 2, 0}},
		"a place that is set":   {BoneOverride{Pose: At(0, 0, 2), Replace: true}, mgl32.Vec3{6, 0, 2}},
		"one in the model":      {BoneOverride{Pose: At(0, 0, 2), Replace: true, ModelSpace: true}, mgl32.Vec3{-1, 0, 2}},
	} {
		s, root := staged(figure(t))
		s.Play(root, "aim", Playback{})
		s.SetBone(root, "spine", test.override)
		wantHand(t, s, root, "with "+name, test.want[0], test.want[1], test.want[2])
	}
}

func TestAnAimInModelSpaceHoldsWhileItsParentSways(t *testing.T) {
	data := figure(t).Data()
	data.Nodes = []Node{data.Nodes[0], data.Nodes[1], data.Nodes[2]}
	data.Scenes, data.Nodes[1].Pose.Rotation = nil, turned(90, axisZ) // At rest the hand points along -X.
	s, root := staged(modelFrom(t, data))
	s.SetBone(root, "spine", BoneOverride{Pose: Pose{Rotation: turned(90, axisY)}, Replace: true, ModelSpace: true})
	s.SetBone(root, "hips", BoneOverride{Pose: Pose{Rotation: turned(90, axisZ), Scale: mgl32.Vec3{2, 2, 2}}})
	wantHand(t, s, root, "with the hips over", -2, 0, 2)
}

func TestAnOverrideIsShownOnItsWayInAndOut(t *testing.T) {
	s, root := staged(figure(t))
	nextTick(s)
	for _, step := range []struct{ x, shown float32 }{{4, 1}, {8, 5}, {0, 6}, {0, 0}} {
		s.SetBone(root, "spine", BoneOverride{Pose: At(99, 0, 0)})
		s.SetBone(root, "spine", BoneOverride{Pose: At(step.x, 0, 0)})
		wantHand(t, s, root, "in the tick", step.x, 2, 0)
		wantNear(t, "a quarter of the way, the hand", handInFrame(s, 0.25), mgl32.Vec3{step.shown, 2, 0})
	}
}

func TestAnimationMistakesNameTheirCause(t *testing.T) {
	s, root := staged(figure(t))
	other, nan := s.Spawn(figure(t)), float32(math.NaN())
	orphan := s.AddAnimationLayer(other, AnimationLayer{})
	s.SetParent(orphan, Object{})
	s.Despawn(other)
	blend := func(weights ...float32) func() {
		return func() {
			s.PlayBlend(root, Playback{}, "walk", "run")
			s.SetBlend(root, weights...)
		}
	}
	for cause, do := range map[string]func(){
		`no node "tail"`:         func() { s.AddAnimationLayer(root, AnimationLayer{Mask: map[string]float32{"tail": 1}}) },
		"weight of 2":            func() { s.AddAnimationLayer(root, AnimationLayer{Mask: map[string]float32{"hips": 2}}) },
		"is not Additive":        func() { s.AddAnimationLayer(root, AnimationLayer{Reference: "aim"}) },
		`no animation "sit"`:     func() { s.AddAnimationLayer(root, AnimationLayer{Additive: true, Reference: "sit"}) },
		"that AddAnimationLayer": func() { s.SetAnimationWeight(root, 1) },
		"its model is gone":      func() { s.SetAnimationWeight(orphan, 1) },
		"weight NaN":             func() { s.SetAnimationWeight(s.AddAnimationLayer(root, AnimationLayer{}), nan) },
		`"prop" is no bone`:      func() { s.SetBone(root, "prop", BoneOverride{}) },
		"SetBone: override":      func() { s.SetBone(root, "hips", BoneOverride{Pose: At(nan, 0, 0)}) },
		"16 animations, not 0":   func() { s.PlayBlend(root, Playback{}) },
		`no animation "fly"`:     func() { s.PlayBlend(root, Playback{}, "walk", "fly") },
		"call PlayBlend first":   func() { s.SetBlend(s.Spawn(figure(t)), 1) },
		"2 animations, not 3":    blend(1, 1, 1), "weights [0 0]": blend(0, 0), "weights [2 -1]": blend(2, -1), "weights [1 NaN]": blend(1, nan),
	} {
		do()
		wantErrorAbout(t, s.world.TakeErr(), cause)
	}
}

func TestAHeroMakesNoGarbage(t *testing.T) {
	model, _ := figure(t).WithEvents("run", ClipEvent{"step", 0.5}, ClipEvent{"round", ClipEnd})
	model, _ = model.WithRootMotion(RootMotion{Node: "hips", Turn: true})
	s, root := staged(model)
	upper, events := s.AddAnimationLayer(root, AnimationLayer{Additive: true}), 0
	play := func() {
		s.PlayBlend(root, Playback{Fade: 0.5}, "walk", "run")
		s.Play(upper, "reach", Playback{Fade: 0.5})
		for _, tick := range []float32{0, 1, 2, 3} {
			s.SetBlend(root, 1, tick)
			s.SetAnimationWeight(upper, tick/4)
			s.SetBone(root, "spine", BoneOverride{Pose: At(tick, 0, 0)})
			s.World(s.Node(root, "hand"))
			nextTick(s)
			events += len(s.AnimationEvents())
		}
	}
	for range 4 {
		play()
	}
	if n := testing.AllocsPerRun(20, play); n != 0 || events == 0 || s.Err() != nil {
		t.Errorf("%v allocations and %d events (%v)", n, events, s.Err())
	}
}
