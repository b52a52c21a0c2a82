package game

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

const (
	rate = 50
	step = time.Second / rate
)

var errTest = errors.New("test failure")

// driver is a renderer whose frames only take time.
type driver struct {
	*Loop
	*Queue[scene.Event]
	t *testing.T
}

// sceneGame gives a function the ticks of a scene.
type sceneGame struct {
	events *Queue[scene.Event]
	tick   scene.Tick
	play   func(*scene.Tick) error
}

func (g *sceneGame) TakeInput() { g.tick.Input.Advance(g.events.Take()...) }

func (g *sceneGame) Tick() error {
	clock := state.Of(g.tick.Scene).Clock
	g.tick.Number, g.tick.Time = clock.Number, clock.Time
	if g.play == nil {
		return nil
	}
	return g.play(&g.tick)
}

func (d driver) begin(s *scene.Scene, tick func(*scene.Tick) error, count int) error {
	g := &sceneGame{events: d.Queue, tick: scene.Tick{Scene: s}, play: tick}
	g.tick.Game, g.tick.Main = d.Dispatchers()
	return d.Begin(state.Of(s), g, count)
}

// frame is what one showed.
type frame struct {
	tick  int64
	shown float64 // In ticks.
}

// inBubble runs a test on a virtual clock, where a deadlock fails at once, with and without workers.
func inBubble(t *testing.T, realtime bool, test func(t *testing.T, d driver)) {
	for _, workers := range []int{1, 3} {
		synctest.Test(t, func(t *testing.T) {
			pool := job.NewPool(job.Config{Workers: workers})
			defer pool.Close()
			loop := Start(Config{Pool: pool, TickRate: rate, Realtime: realtime, Budget: time.Millisecond, Quit: scene.ErrQuit})
			defer loop.Close()
			test(t, driver{loop, new(Queue[scene.Event]), t})
		})
	}
}

func inBothModes(t *testing.T, test func(t *testing.T, d driver)) {
	t.Run("in step", func(t *testing.T) { inBubble(t, false, test) })
	t.Run("realtime", func(t *testing.T) { inBubble(t, true, test) })
}

// play draws frames that pin the world for one time and then take another, until there are enough or the game ends.
func (d driver) play(s *scene.Scene, count int, pinned, rest time.Duration, tick func(*scene.Tick) error) (frames []frame, err error) {
	if err := d.begin(s, tick, count); err != nil {
		return nil, err
	}
	defer func() { err = d.End() }()
	for d.ServeMain(); len(frames) < count && d.Err() == nil; d.ServeMain() {
		snapshot, alpha := d.Pin()
		d.Step()
		number := snapshot.Clock().Number
		time.Sleep(pinned)
		if snapshot.Clock().Number != number {
			d.t.Errorf("tick %d was written over while pinned", number)
		}
		d.run.world.Release()
		time.Sleep(rest)
		d.StartClock()
		frames = append(frames, frame{number, float64(number-1) + float64(alpha)})
	}
	return frames, nil
}

func (d driver) mustPlay(count int, pinned, rest time.Duration, tick func(*scene.Tick) error) []frame {
	d.t.Helper()
	frames, err := d.play(scene.New(), count, pinned, rest, tick)
	if err != nil || len(frames) != count {
		d.t.Fatalf("got %d frames of %d, and %v", len(frames), count, err)
	}
	return frames
}

func taking(d time.Duration) func(*scene.Tick) error {
	return func(*scene.Tick) error { time.Sleep(d); return nil }
}

func TestGameTimeStaysTrueAtFiveFramesASecond(t *testing.T) {
	inBubble(t, true, func(t *testing.T, d driver) {
		start := time.Now().Add(step/4 + 200*time.Millisecond) // The clock starts after the first frame.
		frames := d.mustPlay(50, 150*time.Millisecond, 50*time.Millisecond, func(tick *scene.Tick) error {
			if late := time.Since(start).Seconds() - tick.Time; tick.Number > 0 && (late < -1e-6 || late > 1e-6) {
				t.Errorf("tick %d ran %v s late", tick.Number, late)
			}
			return taking(step / 4)(tick)
		})
		if last := frames[49].tick; last < 48*10-1 || last > 48*10 {
			t.Errorf("the last frame shows tick %d", last)
		}
	})
}

func TestASaturatedGameNeverFreezesThePicture(t *testing.T) {
	for _, pinned := range []time.Duration{step / 3, step, 3 * step} {
		inBubble(t, true, func(t *testing.T, d driver) {
			const cost = step*3/2 + 1
			frames := d.mustPlay(300, pinned, 0, taking(cost))
			patience := int((cost+step)/pinned) + 2
			for i := patience; i < len(frames); i++ {
				if frames[i].tick == frames[i-patience].tick {
					t.Fatalf("frames %d to %d all show tick %d", i-patience, i, frames[i].tick)
				}
			}
		})
	}
}

func TestInStepEachFrameShowsOneTickAndTheStagesOverlap(t *testing.T) {
	for _, game := range []time.Duration{0, step, 3 * step} {
		inBubble(t, false, func(t *testing.T, d driver) {
			var ticks int64
			start, render := time.Now(), 2*step
			frames := d.mustPlay(20, render/2, render/2, func(tick *scene.Tick) error {
				// Tick N+1 begins when frame N pins its own, and no sooner.
				if want := game + time.Duration(ticks-1)*max(game, render); ticks > 0 && time.Since(start) != want {
					t.Errorf("tick %d began at %v, want %v", ticks, time.Since(start), want)
				}
				ticks++
				return taking(game)(tick)
			})
			for i, f := range frames {
				if f != (frame{int64(i), float64(i)}) || ticks != 20 {
					t.Fatalf("frame %d shows %v, of %d ticks", i, f, ticks)
				}
			}
		})
	}
}

func TestEveryEventReachesExactlyOneTick(t *testing.T) {
	inBothModes(t, func(t *testing.T, d driver) {
		var sent, got []string
		done := make(chan struct{})
		go func() {
			defer close(done)
			for i := range 500 {
				sent = append(sent, strconv.Itoa(i))
				d.Send(scene.Event{Kind: scene.Typed, Text: sent[i]})
				time.Sleep(time.Duration(i%5) * time.Millisecond)
			}
		}()
		for range 3 { // Some arrive between runs.
			d.mustPlay(12, 2*step, step/3, func(tick *scene.Tick) error {
				for _, e := range tick.Input.Events {
					got = append(got, e.Text)
				}
				return taking(step / 2)(tick)
			})
			time.Sleep(3 * step)
		}
		<-done
		if !slices.Equal(got, sent) {
			t.Errorf("got %v", got)
		}
	})
}

func TestInterpolationIsMonotonicAndEven(t *testing.T) {
	const interval = step * 7 / 20
	inBubble(t, true, func(t *testing.T, d driver) {
		frames := d.mustPlay(600, interval/7, interval-interval/7, taking(step/3))
		for i := 1; i < len(frames); i++ {
			// The first second finds how late ticks are published.
			if moved := frames[i].shown - frames[i-1].shown; moved < 0 || i > 300 && (moved < 0.34 || moved > 0.36) {
				t.Fatalf("frame %d moved %v ticks, want 0.35", i, moved)
			}
		}
	})
	inBubble(t, true, func(t *testing.T, d driver) {
		frames := d.mustPlay(600, interval/2, interval/2, func(tick *scene.Tick) error { return taking(step * time.Duration(tick.Number*7%11) / 6)(tick) })
		if !slices.IsSortedFunc(frames, func(a, b frame) int { return int(1e6 * (a.shown - b.shown)) }) {
			t.Errorf("uneven ticks made time run backwards: %v", frames)
		}
	})
}

func TestAShortBacklogIsMadeUpAndALongOneGivenUp(t *testing.T) {
	for stall, lost := range map[time.Duration]time.Duration{longestBacklog * 9 / 10: 0, 60 * longestBacklog: 60*longestBacklog - step} {
		inBubble(t, true, func(t *testing.T, d driver) {
			var first time.Time
			var behind time.Duration
			d.mustPlay(1000, 0, 100*time.Millisecond, func(tick *scene.Tick) error {
				if tick.Number == 1 {
					first = time.Now()
					time.Sleep(stall)
				}
				behind = time.Since(first) - time.Duration(tick.Number-1)*step
				return nil
			})
			if (behind - lost).Abs() > time.Microsecond {
				t.Errorf("after a stall of %v the game is %v behind, want %v", stall, behind, lost)
			}
		})
	}
}

func TestATickMayCallTheMainThreadAndItself(t *testing.T) {
	inBothModes(t, func(t *testing.T, d driver) {
		var ticks, calls atomic.Int64
		count := func() error { calls.Add(1); return nil }
		d.mustPlay(20, step, step/2, func(tick *scene.Tick) error {
			ticks.Add(1)
			time.Sleep(step / 3)
			return errors.Join(tick.Game.Call(context.Background(), count), tick.Main.Call(context.Background(), func() error {
				return tick.Main.Call(context.Background(), count) // This would hang anywhere but on the main thread.
			}))
		})
		if ticks.Load() < 10 || calls.Load() != 2*ticks.Load() {
			t.Errorf("%d calls in %d ticks", calls.Load(), ticks.Load())
		}
	})
}

func TestWhatEndsTheGame(t *testing.T) {
	for want, end := range map[string]func(*scene.Tick) error{
		"quit":          func(*scene.Tick) error { return scene.ErrQuit },
		"test failure":  func(*scene.Tick) error { return errTest },
		"boom":          func(*scene.Tick) error { panic("boom") },
		"Goexit":        func(*scene.Tick) error { runtime.Goexit(); return nil },
		"scene.Despawn": func(tick *scene.Tick) error { tick.Despawn(scene.Object{}); return scene.ErrQuit },
	} {
		inBothModes(t, func(t *testing.T, d driver) {
			s := scene.New()
			// The last tick ends while a frame has the one before pinned.
			frames, err := d.play(s, 100, 2*step, 0, func(tick *scene.Tick) error {
				if tick.Number == 3 {
					return end(tick)
				}
				return nil
			})
			if err == nil || !strings.Contains(err.Error(), want) || len(frames) > 4 {
				t.Fatalf("got %v after %v, want %q", err, frames, want)
			}
			if frames, err = d.play(s, 3, step, 0, nil); err != nil || frames[0].tick != 4 {
				t.Errorf("after %q, the next run gave %v and %v", want, frames, err)
			}
		})
	}
}

func TestBeginRefusesASceneThatIsMistakenOrInUse(t *testing.T) {
	inBubble(t, false, func(t *testing.T, d driver) {
		s := scene.New()
		s.SetVisible(scene.Object{}, true)
		if err := d.begin(s, nil, 0); !errors.Is(err, scene.ErrStale) {
			t.Fatalf("got %v", err)
		}
		if err := d.begin(s, nil, 0); err != nil {
			t.Fatal(err)
		}
		other := Start(Config{TickRate: rate})
		defer other.Close()
		if err := other.Begin(state.Of(s), nil, 0); err == nil || !strings.Contains(err.Error(), "another renderer") {
			t.Errorf("got %v", err)
		}
		if err := d.End(); err != nil {
			t.Error(err)
		}
	})
}

func TestAMainRoutineResumesOnceAFrameHoweverOftenTheTickCalls(t *testing.T) {
	inBubble(t, false, func(t *testing.T, d driver) {
		resumed := 0
		d.mustPlay(20, 0, 0, func(tick *scene.Tick) error {
			if tick.Number == 0 {
				job.Start(t.Context(), tick.Main, func(r *job.Routine) (int, error) {
					for ; ; resumed++ {
						r.NextFrame()
					}
				})
			}
			for range 5 {
				if err := tick.Main.Call(t.Context(), func() error { return nil }); err != nil {
					return err
				}
			}
			return nil
		})
		if resumed < 20 || resumed > 21 { // It may start before the first frame's turn.
			t.Errorf("the routine resumed %d times in 20 frames", resumed)
		}
	})
}

func TestAMainRoutineKeepsToTheBudgetWhileAFrameWaits(t *testing.T) {
	inBubble(t, true, func(t *testing.T, d driver) {
		var turns atomic.Int32
		d.mustPlay(10, 0, time.Millisecond, func(tick *scene.Tick) error {
			if tick.Number == 0 {
				job.Start(t.Context(), tick.Main, func(r *job.Routine) (int, error) {
					for turns.Add(1) < 1000 {
						time.Sleep(time.Millisecond)
						r.Yield()
					}
					return 0, nil
				})
			}
			time.Sleep(step)
			return tick.Main.Call(t.Context(), func() error { return nil })
		})
		if got := turns.Load(); got < 10 || got > 12 {
			t.Errorf("the routine used %d budgets in 10 frames", got)
		}
	})
}

func TestCloseFailsWhatIsPending(t *testing.T) {
	inBubble(t, false, func(t *testing.T, d driver) {
		var game, main *job.Dispatcher
		d.mustPlay(1, 0, 0, func(tick *scene.Tick) error { game, main = tick.Game, tick.Main; return nil })
		var got [2]error
		game.Post(func(err error) { got[0] = err })
		main.Post(func(err error) { got[1] = err })
		d.Close()
		if got != [2]error{job.ErrClosed, job.ErrClosed} {
			t.Errorf("got %v", got)
		}
	})
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	pool := job.NewPool(job.Config{Workers: 2})
	defer pool.Close()
	loop := Start(Config{Pool: pool, TickRate: rate})
	defer loop.Close()
	d := driver{loop, new(Queue[scene.Event]), t}
	if err := d.begin(scene.New(), nil, 0); err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(200, func() {
		d.Send(scene.Event{Kind: scene.Scrolled})
		loop.ServeMain()
		loop.Pin()
		loop.Step()
		loop.run.world.Release()
	})
	if err := loop.End(); allocations != 0 || err != nil {
		t.Errorf("%v allocations a frame, and %v", allocations, err)
	}
}
