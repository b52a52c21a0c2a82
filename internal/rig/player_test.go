package rig

import (
	"testing"

	"github.com/weft/weft/internal/geom"
)

// slide moves the first bone along x, and the first weight with it, over two seconds.
func slide(from, to float32) *Clip {
	return &Clip{Duration: 2, Tracks: []Track{
		{Property: Position, Width: 3, Times: []float32{0, 2}, Values: []float32{from, 0, 0, to, 0, 0}},
		{Property: Weights, Width: 1, Times: []float32{0, 2}, Values: []float32{from, to}},
	}}
}

func poseOf(skeleton *Skeleton, player *Player, now float64) *Posed {
	posed := new(Posed)
	skeleton.Pose(posed, player, new(Pools), skeleton.Weights, now, new(Scratch))
	return posed
}

// wantSlide checks where a player has one bone, which rests at 0, at each of some times.
func wantSlide(t *testing.T, player *Player, want map[float64]float32) {
	t.Helper()
	skeleton := &Skeleton{Parents: []int32{-1}, Rest: []geom.Pose{restAt(0)}, Weights: []float32{0}}
	for now, x := range want {
		if posed := poseOf(skeleton, player, now); !near([]float32{posed.Bones[0][0][3], posed.Weights[0]}, []float32{x, x}) {
			t.Errorf("at %g s, got x %g and weight %g, want %g", now, posed.Bones[0][0][3], posed.Weights[0], x)
		}
	}
}

func TestPlayback(t *testing.T) {
	for name, test := range map[string]struct {
		layer Layer
		want  map[float64]float32
		ends  bool
	}{
		"loop":            {Layer{Speed: 1, Loop: true}, map[float64]float32{9: 0, 10.5: 5, 12.5: 5, 1e6 + 1: 10}, false},
		"once":            {Layer{Speed: 2, Time: 0.5}, map[float64]float32{10: 5, 10.5: 15, 99: 20}, true},
		"backwards":       {Layer{Speed: -1, Loop: true}, map[float64]float32{10.5: 15, 13.5: 5}, false},
		"backwards, once": {Layer{Speed: -1, Time: 2}, map[float64]float32{10: 20, 11: 10, 99: 0}, true},
	} {
		t.Run(name, func(t *testing.T) {
			var player Player
			test.layer.Clip, test.layer.Since, test.layer.Start = slide(0, 20), 10, 10
			player.Play(test.layer)
			wantSlide(t, &player, test.want)
			if _, ended := player.Progress(99); ended != test.ends || player.Moving(99) == test.ends || !player.Moving(10) {
				t.Errorf("ended is %v, and moving %v", ended, player.Moving(99))
			}
		})
	}
}

func TestANewPlayerRests(t *testing.T) {
	var player Player
	player.SetSpeed(2, 1)
	wantSlide(t, &player, map[float64]float32{0: 0, 5: 0})
	if player.Moving(5) {
		t.Error("it is moving")
	}
}

func TestChangingSpeedMakesNoJump(t *testing.T) {
	var player Player
	player.Play(Layer{Clip: slide(0, 20), Speed: 1, Loop: true})
	player.SetSpeed(0.5, 3)
	wantSlide(t, &player, map[float64]float32{3: 10, 4: 15})
	player.SetSpeed(0, 4)
	wantSlide(t, &player, map[float64]float32{4: 15, 50: 15})
	if player.Moving(4) {
		t.Error("it is moving while paused")
	}
}

func TestCrossFade(t *testing.T) {
	var player Player
	player.Play(Layer{Clip: slide(0, 20), Speed: 1})
	player.Play(Layer{Clip: slide(100, 100), Speed: 1, Since: 1, Start: 1, Fade: 2})
	// The first clip plays on beneath the fade.
	wantSlide(t, &player, map[float64]float32{1: 10, 1.5: 0.75*15 + 0.25*100, 2: 60, 3: 100})

	// A fade to the rest pose, which interrupts that one, starts from where it had got to.
	player.Play(Layer{Since: 2, Start: 2, Fade: 1})
	wantSlide(t, &player, map[float64]float32{2: 60, 2.5: 0.5 * (0.25*20 + 0.75*100), 3: 0})
	if !player.Moving(2.9) || player.Moving(3) {
		t.Error("it should move until the fade ends, and no longer")
	}

	for i := range 10 {
		player.Play(Layer{Clip: slide(7, 7), Start: 2 + float64(i)/100, Fade: 1})
	}
	wantSlide(t, &player, map[float64]float32{4: 7})
}

func TestTappingBetweenTwoClipsMakesNoJump(t *testing.T) {
	skeleton := &Skeleton{Parents: []int32{-1}, Rest: []geom.Pose{restAt(0)}, Weights: []float32{0}}
	clips := [2]*Clip{slide(0, 0), slide(1, 1)}
	// A tap in every tick is more than the layers hold, so the faintest is lost.
	for ticks, allowed := range map[int]float32{4: 1e-6, 1: 0.06} {
		var player Player
		for tap := range 40 {
			now := float64(tap*ticks) / 60
			before := poseOf(skeleton, &player, now).Weights[0]
			player.Play(Layer{Clip: clips[tap%2], Start: now, Fade: 0.3})
			if jump := geom.Abs(poseOf(skeleton, &player, now).Weights[0] - before); jump > allowed {
				t.Fatalf("tapping every %d ticks, tap %d jumped by %g", ticks, tap, jump)
			}
		}
	}
}
