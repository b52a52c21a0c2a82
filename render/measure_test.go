package render_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// inEachMode runs a check in every mode that the device has.
func inEachMode(t *testing.T, r *rendertest.Renderer, check func(render.Mode)) {
	t.Helper()
	for _, mode := range []render.Mode{render.Naive, render.Direct, render.Instanced, render.Indirect, render.GPU} {
		if err := r.SetMode(mode); !errors.Is(err, errors.ErrUnsupported) {
			vktest.Check(t, err)
			check(mode)
		}
	}
}

// placard is a square that faces +Z.
type placard struct {
	object scene.Object
	center mgl32.Vec3
	side   float32
}

// expectCards intersects each pixel's ray with the cards. A pixel within an eighth of a pixel of an edge may go either way.
func expectCards(t *testing.T, m *render.Measurement, camera scene.Camera, cards []placard) {
	t.Helper()
	size, forward := mgl32.Vec2{float32(m.Size.X), float32(m.Size.Y)}, camera.Target.Sub(camera.Eye).Normalize()
	cast := func(x, y float32) (depth float64, id uint32) {
		ray, depth := camera.Ray(mgl32.Vec2{x, y}, size), math.Inf(1)
		for _, c := range cards {
			point := ray.At((c.center.Z() - ray.Origin.Z()) / ray.Direction.Z())
			along, offset := float64(point.Sub(camera.Eye).Dot(forward)), point.Sub(c.center)
			if max(mgl32.Abs(offset.X()), mgl32.Abs(offset.Y())) < c.side/2 && along < depth {
				depth, id = along, c.object.ID()
			}
		}
		return depth, id
	}
	seen := map[uint32]bool{}
	for i := range m.IDs {
		column, row := i%m.Size.X, i/m.Size.X
		x, y := float32(column)+0.5, float32(row)+0.5
		wantDepth, wantID := cast(x, y)
		onEdge := slices.ContainsFunc([]mgl32.Vec2{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}, func(corner mgl32.Vec2) bool {
			_, id := cast(x+corner.X()/8, y+corner.Y()/8)
			return id != wantID
		})
		if onEdge {
			continue
		}
		// A device snaps corners to a fraction of a pixel, which tilts a slanted surface a little.
		across, _ := cast(x+1.0/16, y)
		down, _ := cast(x, y+1.0/16)
		slack := 2e-6*wantDepth + math.Abs(across-wantDepth) + math.Abs(down-wantDepth)
		depth, id := m.At(column, row)
		if id != wantID || float64(depth) != wantDepth && !(math.Abs(float64(depth)-wantDepth) <= slack) {
			t.Fatalf("pixel %d,%d is object %d at %g m, not %d at %g m", column, row, id, depth, wantID, wantDepth)
		}
		seen[id] = true
	}
	if len(seen) != len(cards)+1 {
		t.Errorf("of %d cards and the background, only %v were checked", len(cards), seen)
	}
}

// cardsOfEachKind also adds what a measurement must look through.
func cardsOfEachKind(t *testing.T, s *scene.Scene) (cards []placard) {
	square := testscene.Square(1, testscene.White, 0)
	mesh := testscene.Mesh(t, square)
	add := func(x, y, z float32, surface scene.Surface) placard {
		surface.Unlit = true
		return placard{s.Add(scene.Spec{Mesh: mesh, Material: scene.NewMaterial(surface), Pose: scene.At(x, y, z)}), mgl32.Vec3{x, y, z}, 1}
	}
	faint := mgl32.Vec4{1, 0, 0, 0.3}
	cards = append(cards,
		add(-1, 0.5, 0, scene.Surface{}), add(-0.6, 0.2, -1.25, scene.Surface{Alpha: scene.Mask}),
		add(0.7, 0.6, 0.5, scene.Surface{Alpha: scene.Blend, BaseColor: mgl32.Vec4{0, 1, 0, 0.7}}))
	add(-1, 0.5, 1, scene.Surface{Alpha: scene.Mask, BaseColorMap: scene.Map{Texture: testscene.Texture(t, 2, color.RGBA{})}})
	add(0, 0, 1, scene.Surface{Alpha: scene.Blend, BaseColor: faint})
	add(0.5, -0.5, 1, scene.Surface{Alpha: scene.Add})

	square.Targets = make([]scene.MorphTarget, 1)
	for range square.Positions {
		square.Joints, square.Weights = append(square.Joints, [4]uint16{}), append(square.Weights, mgl32.Vec4{1})
		square.Targets[0].Positions = append(square.Targets[0].Positions, mgl32.Vec3{0, 0, 1})
	}
	model, err := scene.NewModel(scene.ModelData{Nodes: []scene.Node{
		{Pose: scene.At(0.4, -0.7, -1)},
		{Skin: &scene.Skin{Joints: []int{0}}, Weights: []float32{0.25}, Parts: []scene.Part{{Mesh: testscene.Mesh(t, square), Material: testscene.Unlit(nil)}}},
	}})
	vktest.Check(t, err)
	s.Spawn(model)
	hit, _ := s.Pick(scene.Ray{Origin: mgl32.Vec3{0.4, -0.7, 0}, Direction: mgl32.Vec3{0, 0, -1}}, 0)
	return append(cards, placard{hit.Object, mgl32.Vec3{0.4, -0.7, -0.75}, 1})
}

func expectEveryViewToBeMeasured(t *testing.T, config render.Config) {
	config.Size, config.ShadowSize = image.Pt(96, 40), 32
	r, s := rendertest.New(t, config), testscene.Flat()
	cards := cardsOfEachKind(t, s)
	target, err := scene.NewTarget(scene.TargetSize{Width: 51, Height: 37})
	vktest.Check(t, err)
	views := []scene.View{
		{Camera: scene.Camera{Eye: mgl32.Vec3{2, 1, 5}}, Target: target, NoSky: true},
		{Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 5}}, Viewport: scene.Rect{X: 0.5, Width: 0.5, Height: 1}, NoSky: true},
		{Camera: scene.Camera{Eye: mgl32.Vec3{-1, 2, 9}, Height: 4}, Viewport: scene.Rect{Y: 0.25, Width: 0.5, Height: 0.75}, NoSky: true},
	}
	s.SetViews(views...)
	inEachMode(t, r, func(mode render.Mode) {
		var futures []*job.Future[*render.Measurement]
		for view := range views {
			futures = append(futures, r.Measure(t.Context(), view))
		}
		main := r.StepAndMeasure(s, nil, render.MainView)
		measurements, err := job.All(t.Context(), futures...).Wait(withPatience(t))
		vktest.Check(t, err)
		for view, size := range []image.Point{{51, 37}, {48, 40}, {48, 30}} {
			if measurements[view].Size != size {
				t.Fatalf("in %v mode, view %d is %v, not %v", mode, view, measurements[view].Size, size)
			}
			expectCards(t, measurements[view], views[view].Camera, cards)
		}
		if !slices.Equal(main.Depth, measurements[1].Depth) {
			t.Errorf("in %v mode, the main view is not the first on the screen", mode)
		}
		at, _ := views[0].Camera.Project(mgl32.Vec3{-1.25, 0.75, 0}, mgl32.Vec2{51, 37})
		if got := measurements[0].Color.RGBAAt(int(at.X()), int(at.Y())); got != testscene.White {
			t.Errorf("in %v mode, the target's white card is %v", mode, got)
		}
	})
}

func TestEveryViewIsMeasuredAsArithmeticSays(t *testing.T) {
	t.Parallel()
	expectEveryViewToBeMeasured(t, render.Config{MSAA: 4, Quality: render.Quality{Scale: 0.5}})
}

func TestAMeasurementHasTheScreensColoursAndAUsersVertices(t *testing.T) {
	t.Parallel()
	r, s := newTiny(t, render.Config{Size: image.Pt(40, 40)}), scene.New()
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{NoShadows: true}})
	s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 8}}, NoSky: true})
	// The flag's shader moves a vertex along its normal by 2 u sin(3π (u + v/5) - 30 time).
	flag := testscene.Square(2, testscene.White, 0)
	flag.Normals, flag.Margin = slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 4), 1
	object := s.Add(scene.Spec{Mesh: testscene.Mesh(t, flag), Material: waving(t)})
	screenshot := r.Screenshot(t.Context())
	m := r.StepAndMeasure(s, nil, 0)
	picture, err := screenshot.Wait(t.Context())
	vktest.Check(t, err)
	rendertest.Identical(t, m.Color, picture)
	depth, id := m.At(20, 20)
	if want := 8 - math.Sin(3*math.Pi*0.6); id != object.ID() || math.Abs(float64(depth)-want) > 1e-3 {
		t.Errorf("the middle is object %d at %g m, not %d at %g m", id, depth, object.ID(), want)
	}
}

func TestDepthIsExactNearAndFar(t *testing.T) {
	t.Parallel()
	r, s := newTiny(t, render.Config{}), testscene.Flat()
	s.SetCamera(scene.Camera{})
	wall := s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(2, testscene.White, 0)), Material: testscene.Unlit(nil)})
	for _, metres := range []float32{0.06, 1, 123.456, 50_000} {
		s.SetPose(wall, scene.Pose{Position: mgl32.Vec3{0, 0, -metres}, Scale: mgl32.Vec3{metres, metres, 1}})
		m := r.StepAndMeasure(s, nil, 0)
		if least, most := slices.Min(m.Depth), slices.Max(m.Depth); max(metres-least, most-metres) > 1e-6*metres {
			t.Errorf("a wall at %g m is measured from %g to %g", metres, least, most)
		}
	}
}

func TestMeasuringEveryTickIsPromptAndMakesNoLargeGarbage(t *testing.T) {
	const side, inFlight = 128, 3
	const warm, ticks = 10, 30
	r := newTiny(t, render.Config{Size: image.Pt(side, side), FramesInFlight: inFlight})
	s, wall := testscene.Filled(t, testscene.Red)
	var futures []*job.Future[*render.Measurement]
	var before, after runtime.MemStats
	arrived := int64(0)
	collect := func() {
		for ; int(arrived) < len(futures); arrived++ {
			m, done, err := futures[arrived].Poll()
			if !done || err != nil {
				return
			}
			if depth, _ := m.At(1, 1); m.Tick != arrived || mgl32.Abs(depth-float32(5+arrived)) > 1e-4 {
				t.Errorf("tick %d got the measurement of tick %d, at %g m", arrived, m.Tick, depth)
			}
			m.Release()
		}
	}
	r.Step(s, func(now *scene.Tick) error {
		now.SetPosition(wall, mgl32.Vec3{0, 0, -float32(now.Number)})
		futures = append(futures, r.Measure(t.Context(), 0))
		collect()
		if now.Number-arrived > inFlight+1 {
			t.Errorf("tick %d still waits for the measurement of tick %d", now.Number, arrived)
		}
		switch now.Number {
		case warm:
			runtime.ReadMemStats(&before)
		case ticks - 2:
			runtime.ReadMemStats(&after)
		}
		return nil
	}, ticks)
	collect()
	if arrived != ticks {
		t.Errorf("the run ended with %d of %d measurements", arrived, ticks)
	}
	// Timing may call for one or two more in the pool.
	if made, one := after.TotalAlloc-before.TotalAlloc, uint64(12*side*side); made > 3*one {
		t.Errorf("%d measurements of %d bytes made %d bytes of garbage", ticks-2-warm, one, made)
	}
}

func TestEachQuestionOfAFrameGetsItsOwnMeasurement(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	s, _ := testscene.Filled(t, testscene.Red)
	one := r.StepAndMeasure(s, nil, 0)
	var futures []*job.Future[*render.Measurement]
	for range 50 {
		futures = append(futures, r.Measure(t.Context(), 0))
	}
	r.Step(s, nil, 1)
	all, err := job.All(t.Context(), futures...).Wait(withPatience(t))
	vktest.Check(t, err)
	if all[0] == all[49] || !slices.Equal(all[49].Depth, one.Depth) {
		t.Error("each question must get the same depths, in a measurement of its own")
	}
}

func TestAMeasurementThatCannotBeMadeSaysWhy(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	s, _ := testscene.Filled(t, testscene.Red)
	cancelled, cancel := context.WithCancel(t.Context())
	futures := map[string]*job.Future[*render.Measurement]{
		"view -2": r.Measure(t.Context(), -2), "view 1: the scene has none": r.Measure(t.Context(), 1), "canceled": r.Measure(cancelled, 0),
	}
	cancel()
	expectStillDraws(t, r, s, testscene.Red)
	futures["closed"] = r.Measure(t.Context(), 0)
	vktest.Check(t, r.Close())
	futures["is closed"] = r.Measure(t.Context(), 0)
	futures["RecordOnly"] = newTiny(t, render.Config{RecordOnly: true}).Measure(t.Context(), 0)
	for cause, future := range futures {
		_, err := future.Wait(withPatience(t))
		vktest.OneLine(t, err, cause)
	}
}

func TestAPointLandsWhereThePinholeFormulaSays(t *testing.T) {
	t.Parallel()
	const fx, fy = 70, 55
	const cx, cy = 26.25, 29.5
	r, s := newTiny(t, render.Config{Size: image.Pt(64, 48)}), testscene.Flat()
	s.SetCamera(scene.Camera{}.WithIntrinsics(mgl32.Vec2{fx, fy}, mgl32.Vec2{cx, cy}, mgl32.Vec2{64, 48}))
	dot := testscene.Mesh(t, scene.Geometry{Topology: scene.Points, Positions: make([]mgl32.Vec3, 1)})
	// OpenCV's camera looks along +Z, with +Y down.
	points, ids := []mgl32.Vec3{{0.01, 0.02, 2}, {1.5, 0.9, 3}, {-2.5, -3.6, 7}, {0.2, -0.15, 0.5}}, []uint32{}
	for _, p := range points {
		ids = append(ids, s.Add(scene.Spec{Mesh: dot, Pose: scene.At(p.X(), -p.Y(), -p.Z())}).ID())
	}
	m := r.StepAndMeasure(s, nil, 0)
	for i, p := range points {
		u, v := math.Round(float64(fx*p.X()/p.Z()+cx)), math.Round(float64(fy*p.Y()/p.Z()+cy))
		if depth, id := m.At(int(u), int(v)); id != ids[i] || mgl32.Abs(depth-p.Z()) > 1e-5 {
			t.Errorf("%v should be at %g,%g, which has object %d at %g m; it is at pixel %d", p, u, v, id, depth, slices.Index(m.IDs, ids[i]))
		}
	}
}

// expectPointSizes counts a point's pixels. No device draws it wider than its limit.
func expectPointSizes(t *testing.T) (limit int) {
	r, s := newTiny(t, render.Config{}), testscene.Flat()
	material, limit := testscene.Unlit(nil), int(r.Device().MaxPointSize)
	s.Add(scene.Spec{Material: material, Mesh: testscene.Mesh(t, scene.Geometry{Topology: scene.Points, Positions: []mgl32.Vec3{{0.03, 0.03, 0}}})})
	for _, size := range []int{0, 1, 4, 7} {
		vktest.Check(t, material.Replace(scene.Surface{Unlit: true, PointSize: float32(size)}))
		m, colored, measured := r.StepAndMeasure(s, nil, 0), 0, 0
		for i, id := range m.IDs {
			colored, measured = colored+int(m.Color.Pix[4*i]/255), measured+int(min(id, 1))
		}
		if side := min(max(size, 1), limit); colored != side*side || measured != side*side {
			t.Errorf("a point of size %d colours %d pixels and is measured in %d, not %d", size, colored, measured, side*side)
		}
	}
	return limit
}

func TestPointsHaveTheirSize(t *testing.T) {
	t.Parallel()
	expectPointSizes(t)
}
