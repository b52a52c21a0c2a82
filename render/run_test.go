package render_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/color"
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
)

func TestEachFrameShowsOneTickAndTimeGoesOn(t *testing.T) {
	t.Parallel()
	for _, config := range []render.Config{{FramesInFlight: 1, Workers: 1}, {FramesInFlight: 3}, {Serial: true}} {
		var ran, shown []int64
		profile := render.Profile{Warmup: 1}
		config.OnFrame = func(s *render.Stats) error { shown = append(shown, s.Tick); return profile.Add(s) }
		r := newTiny(t, config)
		s, square := testscene.Filled(t, testscene.White)
		colors := []uint32{0xFF0000, 0x00FF00, 0x0000FF}
		tick := func(t *scene.Tick) error {
			ran = append(ran, t.Number)
			t.SetTint(square, scene.SRGB(colors[t.Number%3]))
			return nil
		}
		expectMiddle(t, r.Step(s, tick, 1), testscene.Red)
		expectMiddle(t, r.Step(s, tick, 4), testscene.Green)
		expectMiddle(t, r.Step(s, func(t *scene.Tick) error { return errors.Join(tick(t), scene.ErrQuit) }, 100), testscene.Blue)
		if want := []int64{0, 1, 2, 3, 4, 5}; !slices.Equal(ran, want) || !slices.Equal(shown, want) {
			t.Errorf("ran ticks %v and showed %v", ran, shown)
		}
		if sum := profile.Summary(); sum.Frames != 5 || sum.Frame.Median <= 0 || sum.Frame.P99 < sum.Frame.Median {
			t.Errorf("the summary is %+v", sum)
		}
		if s := lastStats(r); s.Number != 5 || s.Objects != 1 || s.Visible != 1 || s.DrawCalls != 1 || s.Passes != 1 || s.Mode == render.Auto {
			t.Errorf("the last frame's statistics are %+v", s)
		}
	}
}

func TestSwitchingScenesAndRenderers(t *testing.T) {
	t.Parallel()
	first, second := newTiny(t, render.Config{}), newTiny(t, render.Config{})
	red, square := testscene.Filled(t, testscene.Red)
	green := testscene.Flat()
	green.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(9, testscene.White, 0)), Material: testscene.Unlit(testscene.Texture(t, 4, testscene.Green))})
	var memory []int
	for round := range 8 {
		expectMiddle(t, first.Step(red, nil, 1+round%3), testscene.Red)
		expectMiddle(t, first.Step(green, nil, 1), testscene.Green)
		expectMiddle(t, first.Step(testscene.Flat(), nil, 1), testscene.Black)
		memory = append(memory, lastStats(first).DeviceMemory)
	}
	if memory[7] > memory[1] {
		t.Errorf("device memory grew: %v", memory)
	}

	// A renderer must catch up on what happened while another had the scene.
	first.Step(red, nil, 3)
	red.SetPosition(square, [3]float32{500})
	expectMiddle(t, second.Step(red, nil, 3), testscene.Black)
	expectMiddle(t, first.Step(red, nil, 1), testscene.Black)
}

func TestSeveralRenderersShareAssets(t *testing.T) {
	t.Parallel()
	mesh, material := testscene.Mesh(t, testscene.Square(9, testscene.White, 0)), testscene.Unlit(testscene.Texture(t, 4, testscene.White))
	var running sync.WaitGroup
	for i, want := range []color.RGBA{testscene.Red, testscene.Green, testscene.Blue} {
		r, s := newTiny(t, render.Config{}), testscene.Flat()
		s.Add(scene.Spec{Mesh: mesh, Material: material, Tint: scene.SRGB(0xFF0000 >> (8 * i))})
		running.Go(func() {
			replace := func(*scene.Tick) error { return mesh.Replace(testscene.Square(9, testscene.White, i)) }
			picture, err := r.Render(t.Context(), s, replace, 5+15*i)
			if err = errors.Join(err, r.Close()); err != nil { // The others are still drawing.
				t.Error(err)
				return
			}
			expectMiddle(t, picture, want)
		})
	}
	running.Wait()
}

func TestMainCallFromATick(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		caller := job.NewDispatcher()
		caller.Bind()
		onMain := 0
		err := newTiny(t, config).Run(t.Context(), testscene.Flat(), func(tick *scene.Tick) error {
			return tick.Main.Call(t.Context(), func() error {
				// Nothing runs caller, so this returns only on its own goroutine, where it is a plain call.
				return caller.Call(t.Context(), func() error {
					if onMain++; onMain == 20 {
						return scene.ErrQuit
					}
					return nil
				})
			})
		})
		if err != nil || onMain != 20 {
			t.Errorf("%d calls, and then %v", onMain, err)
		}
	})
}

func TestResizeAndEventsReachTheGame(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	s, _ := testscene.Filled(t, testscene.Red)
	for _, size := range []image.Point{{40, 8}, {1, 1}, {7, 33}} {
		r.Resize(size)
		r.Send(scene.Event{Kind: scene.KeyPressed, Key: 'W'}, scene.Event{Kind: scene.KeyReleased, Key: 'W'})
		presses := 0
		picture := r.Step(s, func(tick *scene.Tick) error {
			if tick.Input.Pressed('W') {
				presses++
			}
			if got := image.Pt(int(tick.Input.Size[0]), int(tick.Input.Size[1])); got != size {
				t.Errorf("at size %v, a tick saw %v", size, got)
			}
			return nil
		}, 3)
		expectMiddle(t, picture, testscene.Red)
		if picture.Rect.Size() != size || presses != 1 {
			t.Errorf("at size %v, the picture is %v, and %d ticks saw the key", size, picture.Rect, presses)
		}
	}
}

func TestScreenshotFromATick(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		r := newTiny(t, config)
		s, _ := testscene.Filled(t, testscene.Blue)
		var shot *job.Future[*image.RGBA]
		vktest.Check(t, r.Run(t.Context(), s, func(*scene.Tick) error {
			if shot == nil {
				shot = r.Screenshot(t.Context())
			} else if _, done, _ := shot.Poll(); done {
				return scene.ErrQuit
			}
			return nil
		}))
		picture, err := shot.Wait(t.Context())
		vktest.Check(t, err)
		expectMiddle(t, picture, testscene.Blue)
	})
}

func TestModesAndWorkersMayChangeInAnyFrame(t *testing.T) {
	t.Parallel()
	var r *rendertest.Renderer
	change := false
	r = newTiny(t, render.Config{Size: image.Pt(48, 32), OnFrame: func(s *render.Stats) error {
		if !change {
			return nil
		}
		r.SetWorkers(int(s.Number % 5))
		if err := r.SetMode(render.Mode(s.Number % 5)); !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
		return nil
	}})
	s, tick := testscene.Busy(t)
	want := r.Step(s, tick, 8)
	change = true
	s, tick = testscene.Busy(t)
	rendertest.Identical(t, r.Step(s, tick, 8), want)
}

// The overlap is forced and not timed: frame 1 waits for tick 2 to begin, and that waits for the main thread.
func TestTimelineShowsEveryStageAndTheirOverlap(t *testing.T) {
	t.Parallel()
	timeline := job.NewTimeline(4096)
	began := make(chan struct{})
	r := newTiny(t, render.Config{Timeline: timeline, OnFrame: func(s *render.Stats) error {
		if s.Number == 1 {
			<-began
			defer timeline.Track("test").Begin("OnFrame", 1).End()
		}
		return nil
	}})
	s, _ := testscene.Filled(t, testscene.Red)
	r.Step(s, onThirdTick(func(tick *scene.Tick) error {
		close(began)
		return tick.Main.Call(t.Context(), func() error { return nil })
	}), 6)

	type event struct {
		Name, Ph string
		Tid      int
		Ts, Dur  float64
		Args     struct {
			Name  string
			Frame int
		}
	}
	var trace struct{ TraceEvents []event }
	var text bytes.Buffer
	_, err := timeline.WriteTo(&text)
	vktest.Check(t, errors.Join(err, json.Unmarshal(text.Bytes(), &trace)))
	tracks := map[string]int{}
	for _, e := range trace.TraceEvents {
		if e.Name == "thread_name" {
			tracks[e.Args.Name] = e.Tid
		}
	}
	find := func(track, name string, frame int) event {
		i := slices.IndexFunc(trace.TraceEvents, func(e event) bool {
			return e.Ph == "X" && e.Tid == tracks[track] && e.Name == name && e.Args.Frame == frame
		})
		if i < 0 {
			t.Fatalf("track %q has no %q for frame %d", track, name, frame)
		}
		return trace.TraceEvents[i]
	}
	for _, track := range []string{"game", "main", "worker 1", "worker 2", "GPU"} {
		if tracks[track] == 0 {
			t.Errorf("no track %q among %v", track, tracks)
		}
	}
	for _, step := range []string{"fence", "wait for tick", "extract", "record", "submit"} {
		find("main", step, 1)
	}
	if r.Device().Timestamps {
		find("GPU", "frame", 1)
	}
	if tick, frame := find("game", "tick", 2), find("test", "OnFrame", 1); tick.Ts > frame.Ts || tick.Ts+tick.Dur < frame.Ts {
		t.Errorf("tick 2 (%+v) does not overlap frame 1 (%+v)", tick, frame)
	}
}

func TestInStepAScreenshotShowsTheTickThatAskedForIt(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	s, square := testscene.Filled(t, testscene.Red)
	var shots []*job.Future[*image.RGBA]
	r.Step(s, func(tick *scene.Tick) error {
		tick.SetTint(square, mgl32.Vec4{float32(tick.Number % 2), 0, 0, float32(tick.Number % 2)})
		shots = append(shots, r.Screenshot(t.Context()))
		return nil
	}, 30)
	for i, shot := range shots {
		picture, err := shot.Wait(withPatience(t))
		vktest.Check(t, err)
		expectMiddle(t, picture, []color.RGBA{testscene.Black, testscene.Red}[i%2])
	}
}
