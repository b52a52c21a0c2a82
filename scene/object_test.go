package scene

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// nextTick does what a loop does between two ticks.
func nextTick(s *Scene) {
	s.world.End()
	s.world.Begin()
}

func wantNear(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() <= 1e-4*(1+want.Len())) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// slider has a triangle on a bone that slides 10 m along X in a second, and whose apex has a morph target.
func slider(t *testing.T) *Model {
	g := bareTriangle()
	g.Targets = []MorphTarget{{Positions: []mgl32.Vec3{{}, {}, {0, 3, 0}}}}
	return modelFrom(t, ModelData{
		Nodes:      []Node{{Name: "slide", Parts: []Part{{Mesh: meshFrom(t, g)}}}},
		Animations: []Animation{{Name: "go", Channels: []Channel{{Times: []float32{0, 1}, Values: []float32{0, 0, 0, 10, 0, 0}}}}},
	})
}

func TestEveryMethodReportsAStaleObject(t *testing.T) {
	s, other := New(), New()
	despawned := s.Add(Spec{})
	s.Despawn(despawned)
	heir := s.Add(Spec{Pose: At(1, 2, 3)})
	for _, stale := range []Object{despawned, other.Add(Spec{}), other.Add(Spec{}), {}} {
		for method, use := range map[string]func(){
			"Despawn": func() { s.Despawn(stale) }, "Pose": func() { s.Pose(stale) }, "SetPose": func() { s.SetPose(stale, Pose{}) },
			"SetScale":    func() { s.SetScale(stale, mgl32.Vec3{2, 2, 2}) },
			"SetPosition": func() { s.SetPosition(stale, mgl32.Vec3{}) }, "SetRotation": func() { s.SetRotation(stale, mgl32.Quat{V: mgl32.Vec3{1}}) },
			"Teleport": func() { s.Teleport(stale, Pose{}) }, "Parent": func() { s.Parent(stale) }, "SetParent": func() { s.SetParent(stale, heir) },
			"SetVisible": func() { s.SetVisible(stale, false) }, "SetMesh": func() { s.SetMesh(stale, nil) },
			"SetMaterial": func() { s.SetMaterial(stale, nil) }, "SetTint": func() { s.SetTint(stale, white) },
			"SetLayers": func() { s.SetLayers(stale, 2) }, "SetShadows": func() { s.SetShadows(stale, false) },
			"SetLight": func() { s.SetLight(stale, Light{}) }, "World": func() { s.World(stale) }, "Bounds": func() { s.Bounds(stale) },
			"Node": func() { s.Node(stale, "") }, "Play": func() { s.Play(stale, "", Playback{}) }, "SetPlaybackSpeed": func() { s.SetPlaybackSpeed(stale, 1) },
			"PlaybackTime": func() { s.PlaybackTime(stale) }, "SetMorphWeights": func() { s.SetMorphWeights(stale, "") },
			"Update": func() { s.Update([]Object{stale}, func(b Batch) { clear(b.Positions()) }) },
		} {
			use()
			if err := s.world.TakeErr(); !errors.Is(err, ErrStale) || !strings.HasPrefix(err.Error(), "scene."+method+": ") {
				t.Errorf("%s: got %v", method, err)
			}
		}
		if s.Alive(stale) || s.Len() != 1 || s.Pose(heir) != Pose(At(1, 2, 3).resolve()) {
			t.Errorf("%v aliases the object that took its id", stale)
		}
	}
}

func TestMistakesNameTheirCauseAndChangeNothing(t *testing.T) {
	s, nan := New(), float32(math.NaN())
	root, parent, gone := s.Spawn(slider(t)), s.Add(Spec{}), s.Add(Spec{})
	child := s.Add(Spec{Parent: parent})
	s.Despawn(gone)
	objects, plane := s.Len(), mgl32.Vec4{1}
	for _, c := range []struct {
		want string
		do   func()
	}{
		{"Add: stale object", func() { s.Add(Spec{Parent: gone}) }},
		{"SetParent: stale object", func() { s.SetParent(child, gone) }},
		{"own ancestor", func() { s.SetParent(parent, child) }},
		{"own ancestor", func() { s.SetParent(child, child) }},
		{"stale object at index 1", func() { s.Update([]Object{child, gone, parent}, func(Batch) {}) }},
		{"from inside Update", func() { s.Update([]Object{child}, func(Batch) { s.Update(nil, nil) }) }},
		{"Update: the function is nil", func() { s.Update([]Object{child}, nil) }},
		{"the model is nil", func() { s.Spawn(nil) }},
		{`no node "tail"`, func() { s.Node(root, "tail") }},
		{"not one that Spawn returned", func() { s.Play(parent, "go", Playback{}) }},
		{`no animation "stop"; it has ["go"]`, func() { s.Play(root, "stop", Playback{}) }},
		{"not finite", func() { s.Play(root, "go", Playback{Fade: math.Inf(1)}) }},
		{"speed NaN", func() { s.SetPlaybackSpeed(root, math.NaN()) }},
		{"1 morph targets, not 2", func() { s.SetMorphWeights(root, "slide", 1, 1) }},
		{"unknown kind 9", func() { s.SetLight(child, Light{Kind: 9}) }},
		{"negative or infinite", func() { s.SetLight(child, Light{Intensity: -1}) }},
		{"negative or infinite", func() { s.SetLight(child, Light{Color: mgl32.Vec3{nan}}) }},
		{"from 1 to 32 views, not 0", func() { s.SetViews() }},
		{"not 33", func() { s.SetViews(make([]View, MaxViews+1)...) }},
		{"view 1: its viewport, background or a plane is not finite", func() { s.SetViews(View{}, View{Background: mgl32.Vec4{nan}}) }},
		{"negative size", func() { s.SetViews(View{Viewport: Rect{Width: -1}}) }},
		{"both a target and a viewport", func() { s.SetViews(View{Target: new(Texture), Viewport: Rect{Width: 0.5, Height: 1}}) }},
		{"unknown shading", func() { s.SetViews(View{Shading: 3}) }},
		{"only three clip planes", func() { s.SetViews(View{Mirror: plane, ClipPlanes: [4]mgl32.Vec4{plane, plane, plane, plane}}) }},
		{"mirror has no normal", func() { s.SetViews(View{Mirror: mgl32.Vec4{3: 1}}) }},
		{"make one with NewTarget", func() { s.SetViews(View{Target: textureFrom(t, greyRow(0), EncodingSRGB)}) }},
		{"view 0: camera", func() { s.SetViews(View{Camera: Camera{Eye: mgl32.Vec3{nan}}}) }},
		{"between 0 and pi radians", func() { s.SetCamera(Camera{FOV: 60}) }},
		{"must not be negative", func() { s.SetCamera(Camera{Height: -1}) }},
		{"0 < Near < Far", func() { s.SetCamera(Camera{Near: -1}) }},
		{"0 < Near < Far", func() { s.SetCamera(Camera{Near: 2, Far: 1}) }},
		{"0 < Near < Far", func() { s.SetCamera(Camera{Height: 1, Near: 2, Far: 1}) }},
		{"negative or infinite", func() { s.SetEnvironment(Environment{Exposure: -1}) }},
		{"negative or infinite", func() { s.SetEnvironment(Environment{Ambient: mgl32.Vec3{nan}}) }},
		{"fog starts at 2 but ends at 1", func() { s.SetEnvironment(Environment{Fog: Fog{Start: 2, End: 1}}) }},
		{"unknown tone map", func() { s.SetEnvironment(Environment{ToneMap: 9}) }},
	} {
		c.do()
		s.Despawn(gone) // Only the first mistake is kept.
		wantErrorAbout(t, s.Err(), c.want)
		_ = s.world.TakeErr()
		if s.Len() != objects || s.Parent(child) != parent || len(s.Views()) != 1 || s.Views()[0] != (View{}) || s.Environment() != (Environment{}) {
			t.Fatalf("%q changed the scene", c.want)
		}
	}
	if s.hasRoom("Add", MaxObjects) {
		t.Error("there is room beyond the limit")
	}
	wantErrorAbout(t, s.Err(), "at most 16777216 objects")
}

func TestTurnNeedsAStepForEachObject(t *testing.T) {
	s := New()
	objects, steps := []Object{s.Add(Spec{}), s.Add(Spec{})}, []mgl32.Quat{mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0}), mgl32.QuatIdent()}
	for range 2 {
		s.Update(objects, func(b Batch) { b.Turn(steps) })
	}
	wantNear(t, "the turned X axis", s.World(objects[0]).Col(0).Vec3(), mgl32.Rotate3DY(2).Col(0))
	s.Update(objects, func(b Batch) { b.Turn(steps[:1]) })
	wantErrorAbout(t, s.Err(), "1 steps for 2 objects")
}

func TestPlaybackFollowsGameTime(t *testing.T) {
	s := New()
	s.world.Attach(nil, 0.25, false)
	root := s.Spawn(slider(t))
	s.SetPosition(root, mgl32.Vec3{0, 0, 7})
	held := s.Add(Spec{Parent: s.Node(root, "slide"), Pose: At(0, 1, 0)})
	want := func(seconds float64, ended bool) {
		t.Helper()
		nextTick(s)
		if gotSeconds, gotEnded := s.PlaybackTime(root); gotSeconds != seconds || gotEnded != ended {
			t.Errorf("got %v s and %v, want %v and %v", gotSeconds, gotEnded, seconds, ended)
		}
		wantNear(t, "what the bone holds", s.World(held).Col(3).Vec3(), mgl32.Vec3{10 * float32(seconds), 1, 7})
	}
	s.Play(root, "go", Playback{Time: 0.25, Once: true})
	want(0.5, false)
	s.SetPlaybackSpeed(root, 0)
	want(0.5, false)
	s.SetPlaybackSpeed(root, 4)
	want(1, true)
	s.Play(root, "go", Playback{Speed: -1})
	want(0.75, false)
	s.Play(root, "", Playback{})
	want(0, true)
}

func TestSpawnKeepsTheModelsHierarchy(t *testing.T) {
	mesh := meshFrom(t, bareTriangle())
	model := modelFrom(t, ModelData{
		Nodes: []Node{
			{Name: "leaf", Pose: At(0, 1, 0), Parts: []Part{{Mesh: mesh}, {Mesh: mesh}}, Instances: []Pose{At(0, 0, -5), At(0, 0, 5)}},
			{Name: "trunk", Pose: At(10, 0, 0), Children: []int{0}, Light: &Light{Intensity: 1}},
			{Name: "elsewhere", Parts: []Part{{Mesh: mesh}}},
		},
		Scenes: []ModelScene{{Roots: []int{1}}, {Roots: []int{2}}},
	})
	s := New()
	root := s.Spawn(model)
	if box, _ := s.Bounds(root); box != (Box{mgl32.Vec3{8, 1, -5}, mgl32.Vec3{12, 3, 5}}) || s.Len() != 7 || s.world.LightCount() != 1 {
		t.Errorf("got %d objects in %v", s.Len(), box)
	}
	if s.Parent(s.Node(root, "leaf")) != s.Node(root, "trunk") {
		t.Error("the leaf is not on the trunk")
	}
	s.Draw(mesh, nil, Pose{})
	s.Despawn(root)
	if s.Len() != 0 || s.world.LightCount() != 0 || len(s.instances) != 0 || s.Err() != nil {
		t.Errorf("%d objects are left, and %v", s.Len(), s.Err())
	}
}

func TestSetCameraMovesTheMainViewAndItsMirrors(t *testing.T) {
	target, _ := NewTarget(TargetSize{})
	s, camera := New(), Camera{Eye: mgl32.Vec3{1, 2, 3}}
	s.SetViews(View{Target: target}, View{Target: target, Mirror: mgl32.Vec4{1}}, View{}, View{})
	s.SetCamera(camera)
	for i, v := range s.Views() {
		if (v.Camera == camera) != (i == 1 || i == 2) || s.Camera() != camera {
			t.Errorf("view %d has %+v", i, v.Camera)
		}
	}
}

func TestOffIsATrueZero(t *testing.T) {
	s := New()
	if e := s.world.Environment; e.SunColor != (mgl32.Vec3{3, 3, 3}) || e.ShadowDistance != 80 || e.SkyLight != 1 {
		t.Errorf("the default is %+v", e)
	}
	s.SetEnvironment(Environment{Sun: Sun{Intensity: Off}, Sky: Sky{Light: Off}})
	if e := s.world.Environment; e.SunColor != (mgl32.Vec3{}) || e.ShadowDistance != 0 || e.SkyLight != 0 {
		t.Errorf("got %+v", e)
	}
}

func TestEachPartOfAPoseIsSetAlone(t *testing.T) {
	s := New()
	o := s.Add(Spec{})
	want := Pose{Position: mgl32.Vec3{1, 2, 3}, Rotation: mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0}), Scale: mgl32.Vec3{4, 5, 6}}
	s.SetPosition(o, want.Position)
	s.SetRotation(o, want.Rotation)
	s.SetScale(o, want.Scale)
	nextTick(s)
	if s.Pose(o) != want {
		t.Errorf("got %v, want %v", s.Pose(o), want)
	}
	s.SetRotation(o, mgl32.Quat{})
	s.SetScale(o, mgl32.Vec3{})
	want.Rotation = mgl32.QuatIdent()
	want.Scale = mgl32.Vec3{Off, Off, Off}
	if s.Pose(o) != want {
		t.Errorf("got %v, want %v", s.Pose(o), want)
	}
}

func TestNoIDNamesTheStandInOfADraw(t *testing.T) {
	s := New()
	s.Draw(meshFrom(t, bareTriangle()), nil, Pose{})
	if got := s.ObjectWithID(uint32(s.transient.ids[0]) + 1); got != (Object{}) {
		t.Errorf("a draw's ID gives %v, which a game could despawn", got)
	}
}
