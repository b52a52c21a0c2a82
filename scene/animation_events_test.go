package scene

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func eventful(t *testing.T) *Model {
	model := figure(t)
	for clip, events := range map[string][]ClipEvent{
		"run": {{"end", ClipEnd}, {"right", 1.5}, {"start", 0}, {"left", 1}}, "walk": {{"heel", 2}}, "aim": {{"aimed", ClipEnd}},
	} {
		var err error
		if model, err = model.WithEvents(clip, events...); err != nil {
			t.Fatal(err)
		}
	}
	return model
}

// eventsOf runs some ticks, and returns the events of each between bars.
func eventsOf(s *Scene, ticks int) string {
	all := make([]string, ticks)
	for i := range all {
		nextTick(s)
		for _, event := range s.AnimationEvents() {
			all[i] = strings.TrimSpace(all[i] + " " + event.Name)
		}
	}
	return strings.Join(all, "|")
}

func TestEventsComeOnceAndInOrder(t *testing.T) {
	for want, play := range map[string]func(*Scene, Object){
		"start left|right end start|left|right end start": func(s *Scene, o Object) { s.Play(o, "run", Playback{}) },
		"start left|right end||":                          func(s *Scene, o Object) { s.Play(o, "run", Playback{Once: true}) },
		"right left|end start||":                          func(s *Scene, o Object) { s.Play(o, "run", Playback{Once: true, Speed: -1}) },
		"right|end start||left":                           func(s *Scene, o Object) { s.Play(o, "run", Playback{Time: 1.25, Speed: 0.45}) },
		"aimed|||":                                        func(s *Scene, o Object) { s.Play(o, "aim", Playback{}) },
		"start aimed left|right heel end||":               func(s *Scene, o Object) { s.PlayAll(o, Playback{Once: true}) },
		"|heel||": func(s *Scene, o Object) {
			s.Play(o, "run", Playback{})
			s.Play(o, "walk", Playback{Fade: 9})
		},
		"start|left right|end start|left": func(s *Scene, o Object) { // A round takes 2.5 s.
			s.PlayBlend(o, Playback{}, "walk", "run")
			s.SetBlend(o, 1, 3)
		},
	} {
		s, root := staged(eventful(t))
		play(s, root)
		if got := eventsOf(s, 4); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnEventNamesItsRootAndLayer(t *testing.T) {
	s, root := staged(eventful(t))
	layer := s.AddAnimationLayer(root, AnimationLayer{})
	s.Play(layer, "aim", Playback{Once: true})
	s.SetPlaybackSpeed(layer, 0)
	if got := eventsOf(s, 3); got != "||" {
		t.Errorf("while paused, got %q", got)
	}
	s.SetPlaybackSpeed(layer, 1)
	nextTick(s)
	if got, want := s.AnimationEvents(), (AnimationEvent{root, layer, "aim", "aimed"}); !slices.Equal(got, []AnimationEvent{want}) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoEventIsLostOrRepeatedWhenSpeedsChange(t *testing.T) {
	s, r := New(), rand.New(rand.NewPCG(1, 1))
	s.world.Attach(nil, 1.0/60, true)
	root := s.Spawn(eventful(t))
	s.Play(root, "run", Playback{})
	order, count, played := []string{"start", "left", "right", "end"}, 0, 0.0
	for range 20_000 {
		speed := []float64{0, 1, 2, 15}[r.IntN(4)] // Many ticks fall exactly on an event.
		s.SetPlaybackSpeed(root, speed)
		s.SetTimeScale(float64(r.IntN(3)))
		nextTick(s)
		played += speed * s.world.Clock.Delta
		for _, event := range s.AnimationEvents() {
			if event.Name != order[count%4] {
				t.Fatalf("event %d is %q", count, event.Name)
			}
			count++
		}
	}
	if math.Abs(float64(count)-2*played) > 3 {
		t.Errorf("%d events in %g s, want two a second", count, played)
	}
}

func TestBadEventsAreRefused(t *testing.T) {
	_, err := figure(t).WithEvents("fly")
	wantErrorAbout(t, err, `no animation "fly"`)
	_, err = figure(t).WithEvents("run", ClipEvent{"early", -1})
	wantErrorAbout(t, err, "before its start")
}
