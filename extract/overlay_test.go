package extract_test

import (
	"image"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/testing/extracttest"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/scene"
)

// chart is a view in which a metre is ten pixels of an extracttest screen, whose middle is at 160, 100.
var chart = scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 5}, Height: 20}}

func charted(t extracttest.Fataler, views ...scene.View) (*scene.Scene, *extracttest.Renderer) {
	s := scene.New()
	s.SetViews(views...)
	return s, extracttest.New(t, s, nil, 2, true, true)
}

func pin(s *scene.Scene, anchor scene.Anchor) {
	s.Canvas(1).At(anchor).DrawRect(scene.Rect{Width: 2, Height: 2}, mgl32.Vec4{})
}

// expectPins ends the tick, and looks at a frame on the way to it.
func expectPins(t *testing.T, r *extracttest.Renderer, alpha float32, want ...mgl32.Vec2) {
	t.Helper()
	r.World.End()
	r.Cull(r.World.Pin(), alpha, 1, extracttest.AtOnce)
	r.World.Release()
	frame := r.Extractor.Order(true)
	r.Memory.Flush(t, frame)
	r.World.Begin()
	var got []mgl32.Vec2
	for _, sprite := range asset.Cast[asset.Sprite](r.Memory.Device[drawlist.DebugDraw])[:frame.Sprites] {
		got = append(got, sprite.Origin)
	}
	if err := r.Scene.Err(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestALabelStaysOnItsObjectBetweenTicks(t *testing.T) {
	s, r := charted(t, chart)
	cart := s.Add(scene.Spec{})
	rider := s.Add(scene.Spec{Parent: cart, Pose: scene.Pose{Position: mgl32.Vec3{1, 0, 0}, Scale: mgl32.Vec3{3, 3, 3}}})
	anchor := scene.Anchor{Object: rider, Point: mgl32.Vec3{0, 2, 0}}
	expectPins(t, r, 1)

	pin(s, anchor) // Before the moves, which count all the same.
	s.SetPosition(cart, mgl32.Vec3{8, 0, 0})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 4, 5}, Target: mgl32.Vec3{0, 4, 0}, Height: 20})
	expectPins(t, r, 0.25, mgl32.Vec2{190, 90})

	pin(s, anchor)
	s.SetVisible(cart, false)
	expectPins(t, r, 1)

	s.SetVisible(cart, true)
	pin(s, anchor)
	s.Despawn(rider)
	s.Add(scene.Spec{}) // It takes the ID.
	expectPins(t, r, 1)
}

func TestALabelFollowsABone(t *testing.T) {
	s, r := charted(t, chart)
	slide := scene.Channel{Times: []float32{0, 1}, Values: []float32{0, 0, 0, 240, 0, 0}}
	model, err := scene.NewModel(scene.ModelData{Nodes: []scene.Node{{Name: "hand"}}, Animations: []scene.Animation{{Name: "wave", Channels: []scene.Channel{slide}}}})
	if err != nil {
		t.Fatal(err)
	}
	root := s.Spawn(model)
	s.Play(root, "wave", scene.Playback{})
	expectPins(t, r, 1)
	hand := s.Node(root, "hand")
	pin(s, scene.Anchor{Object: hand})
	expectPins(t, r, 0.5, mgl32.Vec2{180, 100})
}

func TestAMovingPointIsShownOnItsWay(t *testing.T) {
	s, r := charted(t, chart)
	at := func(xs ...float32) {
		for _, x := range xs {
			pin(s, scene.Anchor{Point: mgl32.Vec3{x, 0, 0}})
		}
	}
	at(-10, -3, 0, 3)
	expectPins(t, r, 1, mgl32.Vec2{60, 100}, mgl32.Vec2{130, 100}, mgl32.Vec2{160, 100}, mgl32.Vec2{190, 100})
	at(-2, 0, 3, 4, -15) // One has gone, one moves, two stand, one is new beside another, and one is new far from any.
	expectPins(t, r, 0.5, mgl32.Vec2{135, 100}, mgl32.Vec2{160, 100}, mgl32.Vec2{190, 100}, mgl32.Vec2{200, 100}, mgl32.Vec2{10, 100})
	at(-1)
	s.Cut()
	expectPins(t, r, 0.5, mgl32.Vec2{150, 100})
}

func TestALabelIsInTheViewsThatSeeIt(t *testing.T) {
	left := scene.View{Viewport: scene.Rect{Width: 0.5, Height: 1}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 5}}, Layers: 1 | 2}
	right, inset := chart, chart
	right.Viewport, right.Layers = scene.Rect{X: 0.5, Width: 0.5, Height: 1}, 1
	inset.Viewport, inset.Layers = scene.Rect{X: 0.9, Width: 0.1, Height: 1}, 4
	s, r := charted(t, left, right, inset)
	pin(s, scene.Anchor{Object: s.Add(scene.Spec{})})
	expectPins(t, r, 1, mgl32.Vec2{80, 100}, mgl32.Vec2{240, 100})
	pin(s, scene.Anchor{Object: s.Add(scene.Spec{Layers: 2})})
	pin(s, scene.Anchor{Layers: 4})
	expectPins(t, r, 1, mgl32.Vec2{80, 100}, mgl32.Vec2{304, 100})
	pin(s, scene.Anchor{Point: mgl32.Vec3{0, 0, 6}})            // Behind the cameras.
	pin(s, scene.Anchor{Point: mgl32.Vec3{7, 0, 0}, Layers: 1}) // Beyond the left view's edge, and under the inset.
	expectPins(t, r, 1)
}

func TestOnlyAChangeOfTextureBreaksABatch(t *testing.T) {
	s, r := charted(t, chart)
	first, second := testscene.Texture(t, 2, testscene.Red), testscene.Texture(t, 2, testscene.Blue)
	c, box := s.Canvas(1), scene.Rect{Width: 20, Height: 20}
	for _, texture := range []*scene.Texture{first, first, first, second} {
		c.DrawRect(box, mgl32.Vec4{})
		c.Clipped(box).Rotated(0.1).DrawImage(scene.Image{Texture: texture}, box, mgl32.Vec4{})
		c.DrawText("ab", box, scene.TextStyle{})
	}
	var counts []int
	for _, sheet := range r.Draw().Sheets {
		counts = append(counts, sheet.Count)
	}
	if !slices.Equal(counts, []int{13, 3}) {
		t.Errorf("the draws have %v sprites", counts)
	}
	if _, idle := charted(t, chart); len(idle.Draw().Sheets) > 0 || idle.Memory.Device[drawlist.Glyphs] != nil {
		t.Error("a scene without 2D has a draw or a buffer for it")
	}
}

func BenchmarkLabelsAndBars(b *testing.B) {
	s, r := charted(b, chart)
	r.Screen = image.Pt(1920, 1080)
	var enemies []scene.Object
	for i := range 200 {
		enemies = append(enemies, s.Add(scene.Spec{Pose: scene.At(float32(i%20-10), float32(i/20-5), 0)}))
	}
	var name []byte
	draw := func(tick int) {
		for i, enemy := range enemies {
			c := s.Canvas(1.5).At(scene.Anchor{Object: enemy, Point: mgl32.Vec3{0, 1, 0}})
			c.DrawRect(scene.Rect{X: -20, Width: 40, Height: 4}, mgl32.Vec4{3: 1})
			c.DrawRect(scene.Rect{X: -20, Width: float32(1 + (tick+i)%40), Height: 4}, mgl32.Vec4{1, 0, 0, 1})
			name = strconv.AppendInt(append(name[:0], "Goblin "...), int64((tick+i)%1000), 10)
			c.DrawText(string(name), scene.Rect{}, scene.TextStyle{Align: scene.AlignCenter | scene.AlignBottom})
		}
		r.Draw()
	}
	for tick := range 1000 { // Until buffers have seen the longest names.
		draw(tick)
	}
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick++ {
		draw(tick)
	}
}
