package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// betweenTicks runs a scene in real time, and returns a picture of every frame. Most fall between two ticks.
func betweenTicks(t *testing.T, s *scene.Scene, tick func(*scene.Tick)) (pictures []*image.RGBA) {
	t.Helper()
	var shots []*job.Future[*image.RGBA]
	var r *rendertest.Renderer
	r = newTiny(t, render.Config{Size: image.Pt(64, 64), Realtime: true, TickRate: 25, MaxFrameRate: 140, OnFrame: func(stats *render.Stats) error {
		if len(shots) >= 40 && stats.Tick >= 8 {
			return scene.ErrQuit
		}
		shots = append(shots, r.Screenshot(t.Context()))
		return nil
	}})
	vktest.Check(t, r.Run(withPatience(t), s, func(now *scene.Tick) error {
		tick(now)
		return nil
	}))
	for _, shot := range shots {
		picture, err := shot.Wait(withPatience(t))
		vktest.Check(t, err)
		pictures = append(pictures, picture)
	}
	return pictures
}

// leftmost returns the first column that has a colour, or -1.
func leftmost(picture *image.RGBA, c color.RGBA) int {
	for x := range picture.Rect.Dx() {
		for y := range picture.Rect.Dy() {
			if picture.RGBAAt(x, y) == c {
				return x
			}
		}
	}
	return -1
}

func redSquare(t *testing.T, s *scene.Scene) scene.Object {
	return s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(0.25, testscene.Red, 0)), Material: testscene.Unlit(nil), Pose: scene.At(-0.75, 0, 0)})
}

func TestAPooledObjectAppearsAtItsNewPlace(t *testing.T) {
	t.Parallel()
	for _, ticks := range []int64{1, 2} {
		s := testscene.Flat()
		o := redSquare(t, s)
		for _, picture := range betweenTicks(t, s, func(now *scene.Tick) {
			now.SetVisible(o, false)
			if now.Number%ticks == 0 {
				now.SetPosition(o, mgl32.Vec3{-now.Pose(o).Position.X(), 0, 0})
				now.SetVisible(o, true)
			}
		}) {
			if x := leftmost(picture, testscene.Red); x != -1 && x != 4 && x != 52 {
				t.Fatalf("over %d ticks, a frame shows it on its way, at %d", ticks, x)
			}
		}
	}
}

func TestLinesAndRectanglesStayOnAMovingObject(t *testing.T) {
	t.Parallel()
	s := testscene.Flat()
	o, places := redSquare(t, s), map[int]bool{}
	for _, picture := range betweenTicks(t, s, func(now *scene.Tick) {
		x := float32(now.Number%2) - 0.5
		now.SetPosition(o, mgl32.Vec3{x, 0, 0})
		if now.Number%3 == 0 { // Others come and go, before them in the order.
			now.DrawLine(mgl32.Vec3{-1, -0.9, 0}, mgl32.Vec3{1, -0.9, 0}, scene.Pen{})
			now.DrawText("hit", 0, 54, 8, scene.SRGB(0xffffff))
		}
		now.DrawLine(mgl32.Vec3{x - 0.125, 0.2, 0}, mgl32.Vec3{x - 0.125, 0.5, 0}, scene.Pen{Color: scene.SRGB(0x00ff00)})
		now.DrawRect(scene.Rect{X: 32*x + 28, Y: 2, Width: 8, Height: 4}, scene.SRGB(0x0000ff))
	}) {
		object, line, label := leftmost(picture, testscene.Red), leftmost(picture, testscene.Green), leftmost(picture, testscene.Blue)
		places[object] = true
		if max(object, line, label)-min(object, line, label) > 1 {
			t.Fatalf("the object is at %d, its line at %d and its label at %d", object, line, label)
		}
	}
	if len(places) < 3 {
		t.Errorf("no frame fell between ticks: %v", places)
	}
}

func TestABlendedObjectThatWasAddedHiddenIsInTheNextFrame(t *testing.T) {
	t.Parallel()
	s, r := testscene.Flat(), newTiny(t, render.Config{Realtime: true})
	r.Step(s, nil, 1)
	glass := scene.NewMaterial(scene.Surface{Unlit: true, Alpha: scene.Blend})
	o := s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(2, testscene.Red, 0)), Material: glass, Hidden: true})
	for stats := (render.Stats{UploadsPending: 1}); !stats.Loaded(); stats = lastStats(r) {
		r.Step(s, nil, 1)
	}
	s.SetVisible(o, true)
	expectMiddle(t, r.Step(s, nil, 1), testscene.Red)
}

// arm is a red square on a hand, on a shoulder. One clip swings it right and one, of another length, lifts it.
func arm(t *testing.T) *scene.Model {
	square := scene.Part{Mesh: testscene.Mesh(t, testscene.Square(0.25, testscene.Red, 0)), Material: testscene.Unlit(nil)}
	model, err := scene.NewModel(scene.ModelData{
		Nodes: []scene.Node{{Name: "shoulder", Children: []int{1}}, {Name: "hand", Parts: []scene.Part{square}}},
		Animations: []scene.Animation{
			{Name: "swing", Channels: []scene.Channel{{Times: []float32{0, 1}, Values: []float32{-0.75, 0, 0, 0.75, 0, 0}}}},
			{Name: "lift", Channels: []scene.Channel{{Node: 1, Times: []float32{0, 0.4}, Values: []float32{0, -0.5, 0, 0, 0.5, 0}}}},
		},
	})
	vktest.Check(t, err)
	return model
}

func TestAPauseHoldsAFadeAndTheClipsUnderIt(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{Size: image.Pt(64, 64)})
	play := func(pause int) (paused, later, last *image.RGBA) {
		s := testscene.Flat()
		root := s.Spawn(arm(t))
		s.Play(root, "swing", scene.Playback{})
		s.Play(root, "lift", scene.Playback{Fade: 0.5})
		r.Step(s, nil, 10)
		s.SetPlaybackSpeed(root, 0)
		paused, later = r.Step(s, nil, 1), r.Step(s, nil, pause)
		s.SetPlaybackSpeed(root, 1)
		return paused, later, r.Step(s, nil, 8)
	}
	paused, later, last := play(20)
	_, _, afterShortPause := play(1)
	if string(paused.Pix) != string(later.Pix) || string(last.Pix) == string(later.Pix) || string(last.Pix) != string(afterShortPause.Pix) {
		t.Error("the pose did not hold, or did not go on from where it was")
	}
}

func TestAllClipsLoopByTheirOwnLengths(t *testing.T) {
	s := scene.New()
	root := s.Spawn(arm(t))
	s.PlayAll(root, scene.Playback{Time: 1.5})
	if got := s.World(s.Node(root, "hand")).Col(3).Vec3(); got.Sub(mgl32.Vec3{0, 0.25, 0}).Len() > 1e-5 {
		t.Errorf("the hand is at %v", got)
	}
}

func TestHidingABoneHidesThoseBelowIt(t *testing.T) {
	t.Parallel()
	s, r := testscene.Flat(), newTiny(t, render.Config{})
	root := s.Spawn(arm(t))
	s.SetVisible(s.Node(root, "shoulder"), false)
	expectMiddle(t, r.Step(s, nil, 1), testscene.Black)
	s.SetVisible(s.Node(root, "shoulder"), true)
	expectMiddle(t, r.Step(s, nil, 1), testscene.Red)
}

// shaded returns a floor with a slab above its middle.
func shaded(t *testing.T, layers scene.Layers) *scene.Scene {
	s := scene.New()
	s.Add(scene.Spec{Mesh: shape(t, scene.Plane(20, 20, 1)), Material: scene.NewMaterial(scene.Surface{Roughness: 1}), Layers: layers})
	s.Add(scene.Spec{Mesh: shape(t, scene.Cuboid(mgl32.Vec3{1, 0.1, 1})), Pose: scene.At(0, 3, 0), Layers: layers})
	return s
}

func expectShadow(t *testing.T, picture *image.RGBA) {
	t.Helper()
	if middle, beside := testscene.Middle(picture), picture.RGBAAt(3, picture.Rect.Dy()/2); middle.R > 5 || beside.R < 40 {
		t.Errorf("under the slab is %v, and beside it %v", middle, beside)
	}
}

func TestATargetOnAnotherLayerHasItsSpotShadows(t *testing.T) {
	t.Parallel()
	s := shaded(t, 1)
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{Intensity: scene.Off}, Sky: scene.Sky{Light: scene.Off}})
	spot := s.Add(scene.Spec{Pose: scene.Pose{Position: mgl32.Vec3{0, 8, 0}, Rotation: mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0})}})
	s.SetLight(spot, scene.Light{Kind: scene.SpotLight, Intensity: 200, Shadows: true})
	target, err := scene.NewTarget(scene.TargetSize{})
	vktest.Check(t, err)
	monitor := scene.NewMaterial(scene.Surface{Unlit: true, BaseColorMap: scene.Map{Texture: target, Coordinates: scene.ScreenSpace}})
	s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(9, testscene.White, 0)), Material: monitor, Layers: 2})
	s.SetViews(scene.View{Target: target, Layers: 1, Camera: scene.Camera{Eye: mgl32.Vec3{0, 4, 6}}}, scene.View{Layers: 2, Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 2}}})
	expectShadow(t, rendertest.New(t, render.Config{Size: image.Pt(32, 32), MSAA: 1}).Step(s, nil, 1))
}

func TestADistantOrthographicCameraHasShadows(t *testing.T) {
	t.Parallel()
	r := rendertest.New(t, render.Config{Size: image.Pt(32, 32), MSAA: 1})
	for _, away := range []float32{10, 100, 5000} {
		s := shaded(t, 0)
		s.SetEnvironment(scene.Environment{Sun: scene.Sun{Direction: mgl32.Vec3{0, 1, 0}}, Sky: scene.Sky{Light: scene.Off}})
		s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 0.6, 0.8}.Mul(away), Height: 6})
		expectShadow(t, r.Step(s, nil, 1))
	}
}

func TestFadesPassThroughZero(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	s, o := testscene.Filled(t, testscene.Red)
	cover := func(color func(tick int64) mgl32.Vec4) func(*scene.Tick) error {
		return func(now *scene.Tick) error {
			now.DrawRect(scene.Rect{Width: 16, Height: 16}, color(now.Number))
			return nil
		}
	}
	expectMiddle(t, r.Step(s, cover(func(tick int64) mgl32.Vec4 { return mgl32.Vec4{3: max(1-float32(tick)/4, 0)} }), 8), testscene.Red)
	r.Step(s, nil, 2)
	expectMiddle(t, r.Step(s, cover(func(int64) mgl32.Vec4 { return mgl32.Vec4{} }), 2), testscene.White)
	expectMiddle(t, r.Step(s, cover(func(int64) mgl32.Vec4 { return scene.Exactly(mgl32.Vec4{}) }), 2), testscene.Red)
	s.SetPose(o, scene.Pose{Scale: scene.Exactly(mgl32.Vec3{})})
	expectMiddle(t, r.Step(s, nil, 2), testscene.Black)

	day := scene.New()
	day.SetEnvironment(scene.Environment{Exposure: scene.Exactly[float32](0)})
	expectMiddle(t, r.Step(day, nil, 1), testscene.Black)
}
