package render_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func TestATickNamesTheNextScene(t *testing.T) {
	t.Parallel()
	red, _ := testscene.Filled(t, testscene.Red)
	blue, _ := testscene.Filled(t, testscene.Blue)
	r := newTiny(t, render.Config{})
	r.Send(scene.Event{Kind: scene.KeyPressed, Key: 'W'})
	var numbers []int64
	tick := func(now *scene.Tick) error {
		if !now.Input.Down('W') || now.Next != nil {
			t.Errorf("tick %d has lost the key, or has a next scene", len(numbers))
		}
		numbers = append(numbers, now.Number)
		now.Next = map[int]*scene.Scene{1: red, 2: blue, 5: red, 7: blue}[len(numbers)]
		return nil
	}
	expectMiddle(t, r.Step(red, tick, 4), testscene.Blue)
	expectMiddle(t, r.Step(blue, tick, 3), testscene.Red)
	if want := []int64{0, 1, 0, 1, 2, 2, 3}; !slices.Equal(numbers, want) {
		t.Errorf("the ticks were %v, not %v", numbers, want)
	}
}

func TestAMistakeInEitherSceneEndsTheRun(t *testing.T) {
	inBothPacings(t, func(t *testing.T, config render.Config) {
		r := newTiny(t, config)
		s, _ := testscene.Filled(t, testscene.Red)
		for _, inNext := range []bool{false, true} {
			err := r.Run(withPatience(t), s, func(now *scene.Tick) error {
				now.Next = scene.New()
				map[bool]*scene.Scene{false: s, true: now.Next}[inNext].Despawn(scene.Object{})
				return nil
			})
			if !errors.Is(err, scene.ErrStale) {
				t.Errorf("got %v", err)
			}
			expectStillDraws(t, r, s, testscene.Red)
		}
	})
}

// level has a target that a view draws on and one that none does, a character, and a texture of several budgets.
func level(t *testing.T) *scene.Scene {
	s, _ := testscene.Busy(t)
	blank, err := scene.NewTarget(scene.TargetSize{Scale: 0.25})
	vktest.Check(t, err)
	box := testscene.Mesh(t, scene.Cuboid(mgl32.Vec3{1, 1, 1}))
	s.Add(scene.Spec{Mesh: box, Material: testscene.Unlit(blank), Pose: scene.At(-2, 1.5, 0)})
	s.Add(scene.Spec{Mesh: box, Material: testscene.Unlit(testscene.Texture(t, 256, testscene.Green)), Pose: scene.At(2, 1.5, 0)})
	model, err := scene.NewModel(scene.ModelData{
		Nodes:      []scene.Node{{Parts: []scene.Part{{Mesh: box}}}},
		Animations: []scene.Animation{{Name: "go", Channels: []scene.Channel{{Times: []float32{0, 1}, Values: []float32{0, 0, 0, 0, 0, 4}}}}},
	})
	vktest.Check(t, err)
	s.Play(s.Spawn(model), "go", scene.Playback{Time: 0.5})
	s.SetTimeScale(0)
	return s
}

// loadLevel shows a loading screen, and then a level.
func loadLevel(t *testing.T, config render.Config) {
	config.Size, config.MSAA, config.ShadowSize = image.Pt(64, 48), 1, 64
	want := rendertest.New(t, config).Step(level(t), nil, 1)

	config.Realtime, config.TickRate, config.UploadBudget = true, 500, 32<<10
	r := rendertest.New(t, config)
	screen, _ := testscene.Filled(t, testscene.Blue)
	loading := r.Load(t.Context(), func(context.Context) (*scene.Scene, error) { return level(t), nil })
	var behind render.Stats
	var first *job.Future[*image.RGBA]
	vktest.Check(t, r.Run(withPatience(t), screen, func(now *scene.Tick) (err error) {
		if now.Scene == screen {
			now.Next, _, err = loading.Poll()
			return err
		}
		if now.Number == 0 {
			r.ReadStats(&behind)
			first = r.Screenshot(t.Context())
			return nil
		}
		return scene.ErrQuit
	}))
	if behind.Number < 8 || behind.Objects != 1 {
		t.Errorf("ten budgets of texture were uploaded by %+v", behind)
	}
	if more := lastStats(r).Pipelines - behind.Pipelines; more > 4 || behind.Pipelines < 10 {
		t.Errorf("%d pipelines were built behind the screen, and %d after it", behind.Pipelines, more)
	}
	picture, err := first.Wait(withPatience(t))
	vktest.Check(t, err)
	loaded, _, _ := loading.Poll()
	for frame := range 4 {
		if !bytes.Equal(picture.Pix, want.Pix) {
			t.Errorf("picture %d of the level differs from one that was not loaded", frame)
		}
		picture = r.Step(loaded, nil, 1)
	}
	expectStillDraws(t, r, screen, testscene.Blue)
}

func TestALoadedLevelIsWholeInItsFirstFrame(t *testing.T) {
	t.Parallel()
	loadLevel(t, render.Config{})
	loadLevel(t, render.Config{Mode: render.GPU, FramesInFlight: 3, Quality: render.Quality{LOD: 1}})
}

func TestLoadsThatFailOrAreNeverShownLeaveNothing(t *testing.T) {
	inBothPacings(t, func(t *testing.T, config render.Config) {
		config.UploadBudget = 1 << 10
		r := newTiny(t, config)
		screen, _ := testscene.Filled(t, testscene.Blue)
		load := func(s *scene.Scene, err error) *job.Future[*scene.Scene] {
			return r.Load(t.Context(), func(context.Context) (*scene.Scene, error) { return s, err })
		}
		finish := func(loading *job.Future[*scene.Scene]) (outcome error) {
			vktest.Check(t, r.Run(withPatience(t), screen, func(*scene.Tick) error {
				_, done, err := loading.Poll()
				outcome = err
				if done {
					return scene.ErrQuit
				}
				return nil
			}))
			return outcome
		}
		mistaken := scene.New()
		mistaken.Despawn(scene.Object{})
		vktest.OneLine(t, finish(load(mistaken, nil)), "Despawn")
		vktest.OneLine(t, finish(load(nil, nil)), "no scene")
		vktest.OneLine(t, finish(load(nil, errOnPurpose)), "on purpose")
		vktest.OneLine(t, finish(r.Load(t.Context(), nil)), "nil")

		red, _ := testscene.Filled(t, testscene.Red)
		green, _ := testscene.Filled(t, testscene.Green)
		vktest.Check(t, errors.Join(finish(load(red, nil)), finish(load(green, nil))))
		cancelled := load(level(t), nil)
		r.Step(screen, nil, 10)
		cancelled.Cancel()
		if err := finish(cancelled); config.Realtime && !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		expectStillDraws(t, r, red, testscene.Red)
		load(level(t), nil) // Close finds it under way, and green ready.
		r.Step(red, nil, 10)
	})
}

// BenchmarkLevelChange reports the longest time between two frames, from a loading screen to a level of 200,000
// objects and 85 MB of textures. No draw is run: a software device compiles each shader again at its first draw.
func BenchmarkLevelChange(b *testing.B) {
	build := func(context.Context) (*scene.Scene, error) {
		s, box := scene.New(), testscene.Mesh(b, scene.Cuboid(mgl32.Vec3{1, 1, 1}))
		s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 3, 6}, Far: 50})
		var materials []*scene.Material
		for i := range 16 {
			paint := scene.Map{Texture: testscene.Texture(b, 1024, testscene.Red)}
			materials = append(materials, scene.NewMaterial(scene.Surface{BaseColorMap: paint, DoubleSided: i&1 != 0, Unlit: i&2 != 0}))
		}
		for i := range 200_000 {
			s.Add(scene.Spec{Mesh: box, Material: materials[i%16], Pose: scene.At(float32(i%449-224)*5, 0, float32(i/449-224)*5)})
		}
		return s, nil
	}
	for _, way := range []string{"tick", "Load"} {
		b.Run(way, func(b *testing.B) {
			var total time.Duration
			for b.Loop() {
				total += longestFrame(b, func(r *render.Renderer) func() (*scene.Scene, error) {
					if way == "tick" {
						return func() (*scene.Scene, error) { return build(b.Context()) }
					}
					loading := r.Load(b.Context(), build)
					return func() (*scene.Scene, error) {
						s, _, err := loading.Poll()
						return s, err
					}
				})
			}
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "ms/longest-frame")
		})
	}
}

func longestFrame(b *testing.B, start func(*render.Renderer) func() (*scene.Scene, error)) (longest time.Duration) {
	r, err := render.New(render.Config{Realtime: true, RecordOnly: true, MaxFrameRate: 120, OnFrame: func(stats *render.Stats) error {
		if stats.Number > 0 {
			longest = max(longest, stats.Frame)
		}
		if stats.Objects > 0 && stats.Tick > 10 {
			return scene.ErrQuit
		}
		return nil
	}})
	vktest.Check(b, err)
	screen := scene.New()
	var next func() (*scene.Scene, error)
	err = r.Run(b.Context(), screen, func(now *scene.Tick) (err error) {
		now.DrawText("Loading", 16, 16, 24, mgl32.Vec4{})
		if now.Scene != screen || now.Number < 5 {
			return nil
		}
		if next == nil {
			next = start(r)
		}
		now.Next, err = next()
		return err
	})
	vktest.Check(b, errors.Join(err, r.Close()))
	return longest
}
