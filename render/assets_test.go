package render_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
	"github.com/weft/weft/shaders"
)

// film is a realtime renderer that photographs every frame.
type film struct {
	*rendertest.Renderer
	t        *testing.T
	shots    []*job.Future[*image.RGBA]
	pending  []int
	building []bool
	done     func() bool
}

func newFilm(t *testing.T, config render.Config) *film {
	f := &film{t: t}
	config.Realtime, config.TickRate = true, 1000
	config.OnFrame = func(s *render.Stats) error {
		if f.done == nil {
			return nil
		}
		f.building = append(f.building, s.PipelinesPending)
		f.pending = append(f.pending, s.UploadsPending)
		if f.done() {
			return scene.ErrQuit
		}
		f.shots = append(f.shots, f.Screenshot(t.Context()))
		return nil
	}
	f.Renderer = newTiny(t, config)
	return f
}

// until runs a scene until the middle pixel has a colour, and returns that pixel for each frame.
// pending then holds each frame's UploadsPending, and building its PipelinesPending.
func (f *film) until(s *scene.Scene, tick func(*scene.Tick) error, want color.RGBA) (seen []color.RGBA) {
	f.t.Helper()
	f.shots, f.pending, f.building = []*job.Future[*image.RGBA]{f.Screenshot(f.t.Context())}, nil, nil
	f.done = func() bool {
		for len(seen) < len(f.shots) && !slices.Contains(seen, want) {
			picture, done, _ := f.shots[len(seen)].Poll()
			if !done {
				break
			}
			seen = append(seen, testscene.Middle(picture))
		}
		return slices.Contains(seen, want)
	}
	if err := f.Run(withPatience(f.t), s, tick); err != nil {
		f.t.Fatalf("%v, having seen %v", err, slices.Compact(seen))
	}
	f.done = nil
	return seen
}

func TestTheOldStaysUntilTheNewIsUploadedWithinBudget(t *testing.T) {
	t.Parallel()
	const budget = 16 << 10
	f, s := newFilm(t, render.Config{UploadBudget: budget}), testscene.Flat()
	mesh, texture := testscene.Mesh(t, testscene.Square(9, testscene.Red, 0)), testscene.Texture(t, 4, testscene.White)
	material := testscene.Unlit(texture)
	s.Add(scene.Spec{Mesh: mesh, Material: material})
	old := testscene.Red
	expectMiddle(t, f.Step(s, nil, 1), old)
	for _, step := range []struct {
		what    string
		want    color.RGBA
		replace func() error
	}{
		{"mesh", testscene.White, func() error { return mesh.Replace(testscene.Square(9, testscene.White, 5000)) }},
		{"texture", testscene.Green, func() error { return texture.Replace(testscene.Picture(200, testscene.Green)) }},
		{"material", testscene.Blue, func() error {
			return material.Replace(scene.Surface{Unlit: true, BaseColorMap: scene.Map{Texture: testscene.Texture(t, 200, testscene.Blue)}})
		}},
	} {
		vktest.Check(t, step.replace())
		seen := f.until(s, nil, step.want)
		if arrived := len(seen) - 1; arrived < 160_000/budget || arrived != slices.Index(f.pending, 0) {
			t.Errorf("the new %s showed in frame %d, with these bytes pending: %v", step.what, arrived, f.pending)
		}
		if seen = slices.Compact(seen); !slices.Equal(seen, []color.RGBA{old, step.want}) {
			t.Errorf("replacing the %s showed %v", step.what, seen)
		}
		for i := 1; i < len(f.pending); i++ {
			if sent := f.pending[i-1] - f.pending[i]; sent > budget {
				t.Errorf("a frame uploaded %d bytes of the %s", sent, step.what)
			}
		}
		old = step.want
	}
}

func TestAMeshReplacedInEveryTickStillArrives(t *testing.T) {
	t.Parallel()
	f, s := newFilm(t, render.Config{UploadBudget: 4096}), testscene.Flat()
	mesh, green := testscene.Mesh(t, testscene.Square(9, testscene.Red, 0)), testscene.Square(9, testscene.Green, 1000)
	s.Add(scene.Spec{Mesh: mesh, Material: testscene.Unlit(nil)})
	f.Step(s, nil, 1)
	if seen := slices.Compact(f.until(s, func(*scene.Tick) error { return mesh.Replace(green) }, testscene.Green)); len(seen) != 2 {
		t.Errorf("saw %v", seen)
	}
}

func TestPipelinesAreBuiltOffTheFrameAndBesideTheGamesJobs(t *testing.T) {
	t.Parallel()
	f := newFilm(t, render.Config{})
	s, _ := testscene.Filled(t, testscene.Red)
	f.Step(s, nil, 1)
	s.Add(scene.Spec{
		Mesh: testscene.Mesh(t, testscene.Square(9, testscene.Green, 0)), Pose: scene.At(0, 0, 1),
		Material: scene.NewMaterial(scene.Surface{Unlit: true, DoubleSided: true}),
	})
	var hog sync.Once
	seen := f.until(s, func(tick *scene.Tick) error {
		hog.Do(func() {
			for range tick.Jobs.Workers() {
				job.Go(t.Context(), tick.Jobs, func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, nil })
			}
		})
		return nil
	}, testscene.Green)
	if seen[0] != testscene.Red || f.pending[0] != 0 {
		t.Errorf("the first frame showed %v, with %d bytes pending", seen[0], f.pending[0])
	}
	for i, pixel := range seen {
		if f.building[i] != (pixel == testscene.Red) {
			t.Errorf("frame %d showed %v, with PipelinesPending %v", i, pixel, f.building[i])
		}
	}
}

func TestAnObjectDoesNotVanishWhenItIsFirstMirrored(t *testing.T) {
	t.Parallel()
	f := newFilm(t, render.Config{})
	s, square := testscene.Filled(t, testscene.Red)
	f.Step(s, nil, 1)
	s.SetScale(square, mgl32.Vec3{-1, 1, 1})
	if seen := f.until(s, nil, testscene.Red); len(seen) != 1 {
		t.Errorf("it was missing from %d frames", len(seen)-1)
	}
}

func TestReleaseWhileInFlight(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		config.FramesInFlight = 3
		r, s := newTiny(t, config), testscene.Flat()
		var release []interface{ Release() }
		vktest.Check(t, r.Run(t.Context(), s, func(tick *scene.Tick) error {
			for _, asset := range release {
				asset.Release()
			}
			if lastStats(r).Number >= 12 {
				return scene.ErrQuit
			}
			// Large enough for a buffer of its own, whose early destruction validation would see.
			mesh := testscene.Mesh(t, testscene.Square(9, testscene.White, 0))
			if tick.Number == 0 {
				mesh = testscene.Mesh(t, testscene.Square(9, testscene.White, 70_000))
			}
			texture := testscene.Texture(t, 4, testscene.Red)
			material := testscene.Unlit(texture)
			tick.Add(scene.Spec{Mesh: mesh, Material: material})
			release = []interface{ Release() }{mesh, texture, material, mesh}
			return nil
		}))
		expectMiddle(t, r.Step(s, nil, 1), testscene.Black)
	})
}

func standardShader(t testing.TB) *scene.Shader {
	t.Helper()
	code, errRead := fs.ReadFile(shaders.Files(), "mesh.vert.spv")
	shader, err := scene.NewShader(code, nil)
	if err = errors.Join(errRead, err); err != nil {
		t.Error(err)
	}
	return shader
}

func TestTenThousandMeshesTakeFewAllocations(t *testing.T) {
	t.Parallel()
	const side = 100
	r, s := newTiny(t, render.Config{Size: image.Pt(side, side)}), testscene.Flat()
	material := testscene.Unlit(nil)
	for i := range side * side {
		s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(2.0/side, testscene.Green, i%8)), Material: material, Pose: onPixel(i, side)})
	}
	rendertest.Identical(t, r.Step(s, nil, 1), testscene.Picture(side, testscene.Green))
	if stats := lastStats(r); stats.Allocations >= 100 || stats.Visible != side*side {
		t.Errorf("%d meshes took %d allocations", stats.Visible, stats.Allocations)
	}
}

// onPixel is the centre of a square picture's nth pixel.
func onPixel(n, side int) scene.Pose {
	return scene.At(float32(2*(n%side)+1)/float32(side)-1, float32(2*(n/side)+1)/float32(side)-1, 0)
}

func TestDeviceMemoryIsFlatOverAHundredThousandReplacements(t *testing.T) {
	t.Parallel()
	const side, ticks = 32, 100
	var memory []int
	r := newTiny(t, render.Config{Size: image.Pt(side, side), OnFrame: func(s *render.Stats) error {
		memory = append(memory, s.DeviceMemory)
		return nil
	}})
	s, material := testscene.Flat(), testscene.Unlit(nil)
	var meshes []*scene.Mesh
	var shapes []scene.Geometry
	for i := range side * side {
		meshes = append(meshes, testscene.Mesh(t, scene.Geometry{}))
		shapes = append(shapes, testscene.Square(2.0/side, testscene.Green, i%7*i%24))
		// Drawing each of them in each frame would only keep the validation layer busy.
		s.Add(scene.Spec{Mesh: meshes[i], Material: material, Pose: onPixel(i, side), Layers: 2})
	}
	views := s.Views()
	views[0].Layers = 1
	s.SetViews(views...)
	r.Step(s, func(tick *scene.Tick) (err error) {
		for i, mesh := range meshes {
			err = errors.Join(err, mesh.Replace(shapes[(i+37*int(tick.Number))%len(shapes)]))
		}
		return err
	}, ticks)
	// Had nothing been freed, the meshes would take 50 MB. The last frame also holds the picture.
	if early, late := slices.Max(memory[:10]), slices.Max(memory[10:ticks-1]); late > early {
		t.Errorf("device memory grew from %d to %d bytes", early, late)
	}
	views[0].Layers = 2
	s.SetViews(views...)
	rendertest.Identical(t, r.Step(s, nil, 1), testscene.Picture(side, testscene.Green))
}

// Each object has a pixel to itself, so a draw that was dropped leaves a hole.
func TestBuffersGrow(t *testing.T) {
	t.Parallel()
	const side = 128
	r, s := newTiny(t, render.Config{Size: image.Pt(side, side), Mode: render.Direct}), testscene.Flat()
	mesh, material := testscene.Mesh(t, testscene.Square(2.0/side, testscene.White, 0)), testscene.Unlit(nil)
	for total := 1; total <= side*side; total *= 4 {
		for i := s.Len(); i < total; i++ {
			if i%16 == 0 {
				material = testscene.Unlit(nil)
			}
			s.Add(scene.Spec{Mesh: mesh, Material: material, Pose: onPixel(i, side)})
		}
		picture := r.Step(s, func(t *scene.Tick) error {
			for range total / 4 {
				t.DrawLine(mgl32.Vec3{5, 5}, mgl32.Vec3{6, 6}, scene.Pen{})
				t.DrawRect(scene.Rect{X: -9, Width: 1, Height: 1}, mgl32.Vec4{})
			}
			return nil
		}, 1)
		lit := 0
		for i := 0; i < len(picture.Pix); i += 4 {
			lit += int(picture.Pix[i]) / 255
		}
		if lit != total || lastStats(r).DrawCalls != total {
			t.Errorf("%d objects lit %d pixels in %d draws", total, lit, lastStats(r).DrawCalls)
		}
	}
}

func TestMirroredObjectsShowTheirFronts(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	s, square := testscene.Filled(t, testscene.Red)
	for scale, want := range map[mgl32.Vec3]color.RGBA{{-1, 1, 1}: testscene.Red, {-1, -1, 1}: testscene.Red, {1, 1, -1}: testscene.Black} {
		s.SetPose(square, scene.Pose{Scale: scale})
		expectMiddle(t, r.Step(s, nil, 1), want)
	}
}

func TestASkinOfThreeHundredJoints(t *testing.T) {
	t.Parallel()
	const joints = 300
	square := testscene.Square(1, testscene.Red, 0)
	square.Joints, square.Weights = slices.Repeat([][4]uint16{{joints - 1}}, 4), slices.Repeat([]mgl32.Vec4{{1}}, 4)
	nodes, skin := make([]scene.Node, joints), new(scene.Skin)
	for i := range nodes { // Only the last joint is in view.
		nodes[i].Pose, skin.Joints = scene.At(float32(10*(joints-1-i)), 0, 0), append(skin.Joints, i)
	}
	model, err := scene.NewModel(scene.ModelData{Nodes: append(nodes, scene.Node{
		Pose: scene.At(50, 0, 0), Skin: skin, Parts: []scene.Part{{Mesh: testscene.Mesh(t, square), Material: testscene.Unlit(nil)}},
	})})
	vktest.Check(t, err)
	s := testscene.Flat()
	s.Spawn(model)
	expectMiddle(t, newTiny(t, render.Config{}).Step(s, nil, 1), testscene.Red)
}
