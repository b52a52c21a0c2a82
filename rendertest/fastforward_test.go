package rendertest_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func TestFastForwardLeadsToTheSamePictureWithNoFrames(t *testing.T) {
	t.Parallel()
	frames := 0
	r := rendertest.New(t, render.Config{OnFrame: func(*render.Stats) error {
		frames++
		return nil
	}})
	s, tick := testscene.Busy(t)
	want := r.Step(s, tick, 9)

	frames = 0
	s, tick = testscene.Busy(t)
	r.FastForward(s, tick, 2)
	r.Step(s, tick, 1)
	r.FastForward(s, tick, 5)
	rendertest.Identical(t, r.Step(s, tick, 1), want)
	if frames != 2 {
		t.Errorf("two steps drew %d frames", frames)
	}
}

func TestSceneFollowsNext(t *testing.T) {
	t.Parallel()
	r := rendertest.New(t, render.Config{})
	levels := []*scene.Scene{scene.New(), scene.New(), scene.New(), scene.New()}
	var visited []int
	tick := func(t *scene.Tick) error {
		level := slices.Index(levels, t.Scene)
		visited = append(visited, level)
		if t.Input.Pressed('N') {
			t.Next = levels[level+1]
		}
		return nil
	}
	next := scene.Event{Kind: scene.KeyPressed, Key: 'N'}
	r.Send(next)
	r.FastForward(levels[0], tick, 3)
	r.Send(next)
	r.FastForward(r.Scene(), tick, 1) // Its last tick changes the scene.
	r.Send(next)
	r.Step(r.Scene(), tick, 1)
	r.FastForward(r.Scene(), tick, 1)
	if want := []int{0, 1, 1, 1, 2, 3}; !slices.Equal(visited, want) {
		t.Errorf("the ticks were in levels %v, not %v", visited, want)
	}
}

func TestSimulateEndsAsRenderDoes(t *testing.T) {
	t.Parallel()
	r := rendertest.New(t, render.Config{})
	failure := errors.New("the tick failed")
	for returned, want := range map[error]error{scene.ErrQuit: nil, failure: failure} {
		for _, limit := range []int{3, 100} {
			ticks := 0
			err := r.Simulate(t.Context(), scene.New(), func(*scene.Tick) error {
				ticks++
				if ticks == 3 {
					return returned
				}
				return nil
			}, limit)
			if !errors.Is(err, want) || ticks != 3 {
				t.Errorf("after %q in tick 3 of %d, %d ran and the error is %v", returned, limit, ticks, err)
			}
		}
	}
	if err := r.Simulate(t.Context(), scene.New(), nil, 0); err == nil || !strings.Contains(err.Error(), "at least 1") {
		t.Errorf("no ticks gave %v", err)
	}
	realtime := rendertest.New(t, render.Config{Realtime: true})
	if err := realtime.Simulate(t.Context(), scene.New(), nil, 1); err == nil || !strings.Contains(err.Error(), "Realtime") {
		t.Errorf("real time gave %v", err)
	}
}
