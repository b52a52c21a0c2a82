package render_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

//go:noinline
func explode() { panic(errOnPurpose) }

func expectExplosion(t *testing.T, where string, err error) {
	t.Helper()
	var caught *job.PanicError
	if !errors.As(err, &caught) || !errors.Is(err, errOnPurpose) || !strings.Contains(string(caught.Stack), "explode") {
		t.Errorf("a panic in %s gave %v", where, err)
	}
}

// onThirdTick calls fn once, when the pipeline is full.
func onThirdTick(fn func(*scene.Tick) error) func(*scene.Tick) error {
	ticks := 0
	return func(t *scene.Tick) error {
		if ticks++; ticks == 3 {
			return fn(t)
		}
		return nil
	}
}

func TestPanicsReachTheCallerWithTheirStack(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		var inOnFrame atomic.Bool
		config.OnFrame = func(*render.Stats) error {
			if inOnFrame.Swap(false) {
				explode()
			}
			return nil
		}
		r := newTiny(t, config)
		s, square := testscene.Filled(t, testscene.Red)
		for where, fn := range map[string]func(*scene.Tick) error{
			"a tick":      func(*scene.Tick) error { explode(); return nil },
			"OnFrame":     func(*scene.Tick) error { inOnFrame.Store(true); return nil },
			"a loop body": func(t *scene.Tick) error { t.Jobs.For(64, 1, func(_, _, _ int) { explode() }); return nil },
			"an update": func(t *scene.Tick) error {
				t.Update([]scene.Object{square}, func(scene.Batch) { explode() })
				return nil
			},
			"a job": func(t *scene.Tick) error {
				var done job.Counter
				t.Jobs.Submit(&done, explode)
				t.Jobs.Wait(&done)
				return nil
			},
			"a future": func(tick *scene.Tick) error {
				_, err := job.Go(t.Context(), tick.Jobs, func(context.Context) (int, error) { explode(); return 0, nil }).Wait(t.Context())
				return err
			},
			"Game.Post": func(t *scene.Tick) error { t.Game.Post(func(error) { explode() }); return nil },
			"Main.Post": func(t *scene.Tick) error { t.Main.Post(func(error) { explode() }); return nil },
			"Main.Call": func(tick *scene.Tick) error {
				return tick.Main.Call(t.Context(), func() error { explode(); return nil })
			},
			// The first call returns only once the main thread is free, so the second meets it in the middle of a frame.
			"Main.Post, while a frame waits for the tick": func(tick *scene.Tick) error {
				nothing := func() error { return nil }
				err := errors.Join(tick.Main.Call(t.Context(), nothing), tick.Main.Call(t.Context(), nothing))
				tick.Main.Post(func(error) { explode() })
				return errors.Join(err, tick.Main.Call(t.Context(), nothing))
			},
		} {
			expectExplosion(t, where, r.Run(t.Context(), s, onThirdTick(fn)))
			expectStillDraws(t, r, s, testscene.Red)
		}
	})
}

func TestErrorsEndRun(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		var fromOnFrame error
		config.OnFrame = func(*render.Stats) error { return fromOnFrame }
		r := newTiny(t, config)
		s, _ := testscene.Filled(t, testscene.Red)
		for given, want := range map[error]error{errOnPurpose: errOnPurpose, scene.ErrQuit: nil, fmt.Errorf("bye: %w", scene.ErrQuit): nil} {
			if err := r.Run(t.Context(), s, onThirdTick(func(*scene.Tick) error { return given })); !errors.Is(err, want) {
				t.Errorf("%v from a tick gave %v", given, err)
			}
			fromOnFrame = given
			if err := r.Run(t.Context(), s, nil); !errors.Is(err, want) {
				t.Errorf("%v from OnFrame gave %v", given, err)
			}
			fromOnFrame = nil
		}
		vktest.OneLine(t, r.Run(t.Context(), s, onThirdTick(func(*scene.Tick) error { runtime.Goexit(); return nil })), "Goexit")
		expectStillDraws(t, r, s, testscene.Red)
	})
}

func TestAFailedTickGivesNoPicture(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	for _, frames := range []int{3, 4} { // It is the last tick, and then it is not.
		picture, err := r.Render(t.Context(), testscene.Flat(), onThirdTick(func(*scene.Tick) error { return errOnPurpose }), frames)
		if picture != nil || !errors.Is(err, errOnPurpose) {
			t.Errorf("%d frames gave %v", frames, err)
		}
	}
}

func TestCancellationAtAnyMoment(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		var moment func() // It is called at each place where the test gets control.
		config.OnFrame = func(*render.Stats) error { moment(); return nil }
		r := newTiny(t, config)
		s, _ := testscene.Filled(t, testscene.Green)
		for nth := range int32(24) {
			ctx, cancel := context.WithCancelCause(t.Context())
			var moments, ticking atomic.Int32
			var cancelling sync.WaitGroup
			moment = func() {
				if n := moments.Add(1) - 1; n == nth/2 && nth%2 == 0 {
					cancel(errOnPurpose)
				} else if n == nth/2 {
					cancelling.Go(func() { cancel(errOnPurpose) })
				}
			}
			moment()
			err := r.Run(ctx, s, func(tick *scene.Tick) error {
				ticking.Add(1)
				defer ticking.Add(-1)
				moment()
				_ = tick.Main.Call(ctx, func() error { moment(); return nil }) // It fails once ctx has ended.
				return nil
			})
			cancelling.Wait()
			if !errors.Is(err, errOnPurpose) || ticking.Load() != 0 {
				t.Errorf("moment %d gave %v, with %d ticks running", nth, err, ticking.Load())
			}
		}
		expectStillDraws(t, r, s, testscene.Green)
	})
}

func TestCloseFromAnotherGoroutineEndsTheMainThreadsRoutines(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	var closer sync.WaitGroup
	var routine *job.Future[int]
	err := r.Run(t.Context(), scene.New(), onThirdTick(func(tick *scene.Tick) error {
		routine = job.Start(t.Context(), tick.Main, func(self *job.Routine) (int, error) {
			closer.Go(func() { _ = r.Close() })
			for {
				self.NextFrame()
			}
		})
		return nil
	}))
	closer.Wait()
	if _, done, failure := routine.Poll(); !errors.Is(err, render.ErrClosed) || !done || !errors.Is(failure, job.ErrClosed) {
		t.Errorf("Run gave %v, and the routine is done: %v, with %v", err, done, failure)
	}
}

func TestCloseDuringRun(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		r := newTiny(t, config)
		s, _ := testscene.Filled(t, testscene.Red)
		var closers sync.WaitGroup
		var pending []*job.Future[int]
		untilCancelled := func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, context.Cause(ctx) }
		err := r.Run(t.Context(), s, onThirdTick(func(tick *scene.Tick) error {
			pending = append(pending, job.Go(t.Context(), tick.Jobs, untilCancelled), job.Start(t.Context(), tick.Game, func(r *job.Routine) (int, error) {
				for {
					r.NextFrame()
				}
			}))
			for range 3 {
				closers.Go(func() {
					if err := r.Close(); err != nil {
						t.Error(err)
					}
				})
			}
			_, err := pending[0].Wait(t.Context()) // Only Close can end this wait.
			return err
		}))
		closers.Wait()
		if !errors.Is(err, render.ErrClosed) {
			t.Errorf("Run gave %v", err)
		}
		for i, future := range pending {
			if _, done, err := future.Poll(); !done || err == nil {
				t.Errorf("after Close, future %d is done: %v, with %v", i, done, err)
			}
		}
		expectStillDraws(t, newTiny(t, config), s, testscene.Red)
	})
}

func TestEveryMethodIsSafeAfterClose(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	before := r.Screenshot(t.Context())
	vktest.Check(t, errors.Join(r.Close(), r.Close(), r.SetMode(render.Direct)))
	r.SetWorkers(1)
	r.Resize(image.Pt(4, 4))
	r.Send(scene.Event{})
	_, errBefore := before.Wait(t.Context())
	_, errAfter := r.Screenshot(t.Context()).Wait(t.Context())
	_, errRender := r.Render(t.Context(), scene.New(), nil, 1)
	for i, err := range []error{errBefore, errAfter, errRender, r.Run(t.Context(), scene.New(), nil)} {
		if !errors.Is(err, render.ErrClosed) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	if r.Device().Name == "" || lastStats(r).Objects != 0 {
		t.Errorf("device %+v, statistics %+v", r.Device(), lastStats(r))
	}
}

func TestMisuseIsNamed(t *testing.T) {
	t.Parallel()
	for word, config := range map[string]render.Config{
		"size": {Size: image.Pt(10, -1)}, "workers": {Workers: -1}, "in flight": {FramesInFlight: 4}, "MSAA": {MSAA: 3},
		"anisotropy": {Anisotropy: 17}, "shadow": {ShadowSize: 1}, "tick rate": {TickRate: math.NaN()}, "upload": {UploadBudget: -1},
		"dispatch": {DispatchBudget: -1}, "mode 9": {Mode: 9}, "voodoo": {Device: "voodoo"}, "65536x1": {Size: image.Pt(1<<16, 1)},
	} {
		_, err := render.New(config)
		vktest.OneLine(t, err, word)
	}
	vktest.OneLine(t, render.Config{Mode: 9}.Check(), "mode 9")

	r, other := newTiny(t, render.Config{}), newTiny(t, render.Config{})
	s, _ := testscene.Filled(t, testscene.Red)
	vktest.OneLine(t, r.Run(t.Context(), nil, nil), "nil")
	_, err := r.Render(t.Context(), s, nil, 0)
	vktest.OneLine(t, err, "0 frames")
	vktest.OneLine(t, r.Run(t.Context(), s, func(*scene.Tick) error { return r.Run(t.Context(), s, nil) }), "running already")
	vktest.OneLine(t, r.Run(t.Context(), s, func(*scene.Tick) error { return other.Run(t.Context(), s, nil) }), "another renderer")
	for _, size := range []image.Point{{}, {8, 0}, {1 << 20, 8}} {
		r.Resize(size)
		vktest.OneLine(t, r.Run(t.Context(), s, nil), "size")
	}
	expectStillDraws(t, r, s, testscene.Red)
}

func TestStaleHandlesEndRunAndTouchNothing(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	s, stale := testscene.Filled(t, testscene.Red)
	_, foreign := testscene.Filled(t, testscene.Blue)
	r.Step(s, nil, 1)
	s.Despawn(stale)
	s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(9, testscene.Green, 0)), Material: testscene.Unlit(nil)}) // In the same slot.
	for name, object := range map[string]scene.Object{"despawned": stale, "foreign": foreign, "zero": {}} {
		if err := r.Run(t.Context(), s, func(t *scene.Tick) error { t.SetVisible(object, false); return nil }); !errors.Is(err, scene.ErrStale) {
			t.Errorf("a %s object in a tick gave %v", name, err)
		}
		s.Despawn(object)
		if !errors.Is(r.Run(t.Context(), s, nil), scene.ErrStale) {
			t.Errorf("a %s object before the run was not reported", name)
		}
		expectStillDraws(t, r, s, testscene.Green)
	}
}

func TestPosesThatAreNotFiniteHideOnlyTheirObjects(t *testing.T) {
	t.Parallel()
	inBothPacings(t, func(t *testing.T, config render.Config) {
		config.Size = image.Pt(32, 24)
		r := newTiny(t, config)
		s, _ := testscene.Busy(t)
		want := r.Step(s, nil, 1)
		box := testscene.Mesh(t, scene.Cuboid(mgl32.Vec3{2, 2, 2}))
		for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
			for _, pose := range []scene.Pose{{Position: mgl32.Vec3{0, bad, 0}}, {Rotation: mgl32.Quat{W: bad}}, {Scale: mgl32.Vec3{1, 1, bad}}} {
				parent := s.Add(scene.Spec{Mesh: box, Pose: pose})
				s.Add(scene.Spec{Mesh: box, Parent: parent})
				s.SetLight(parent, scene.Light{Kind: scene.SpotLight, Intensity: 100, Shadows: true})
			}
		}
		rendertest.Identical(t, r.Step(s, nil, 2), want)

		views := s.Views()
		s.SetCamera(scene.Camera{Eye: mgl32.Vec3{float32(math.NaN())}})
		_, _ = r.Render(t.Context(), s, nil, 2) // It may be refused or drawn blank, but must leave no trace.
		s.SetViews(views...)
		rendertest.Identical(t, r.Step(s, nil, 2), want)
	})
}
