package main

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// To accept a change of look, run WEFT_UPDATE_GOLDEN=1 go test, and commit testdata.
func golden(t *testing.T, name string, picture image.Image) {
	t.Helper()
	var tolerance rendertest.Tolerance
	if name == "play" || name == "pause" || name == "ending" {
		tolerance.Pixels = 0.02 // Drivers differ at edges, and the arena is full of small things.
	}
	rendertest.GoldenWithin(t, name, picture, tolerance)
}

// playUntilPaused goes from the title into the fight by keyboard and mouse, and shows what it sees on the way.
func playUntilPaused(p *player, see func(name string, picture *image.RGBA)) {
	p.wait(120)
	see("title", p.look())
	p.click(1, 0.5)
	p.expect(settingsScreen)
	see("settings", p.look())
	p.press(scene.KeyEscape)

	p.click(0, 0.5)
	p.expect(nameScreen)
	p.write("Łukasz")
	see("name", p.look())
	p.press(scene.KeyEnter)
	p.wait(30)
	p.expect(loadingScreen)
	see("loading", p.look())

	p.reach(playScreen)
	p.hands = p.keyboardAndMouse
	p.until("the third explosion", func() bool { return p.arena.effects.explosions >= 3 })
	see("play", p.look())
	p.press(scene.KeyEscape)
	p.wait(30)
	p.expect(pauseScreen)
	see("pause", p.look())
}

func TestKeyboardAndMouseWinWithTheSamePixelsOnAnyWorkers(t *testing.T) {
	t.Parallel()
	p, seen := newPlayer(t, render.Config{Workers: 1}), map[string]*image.RGBA{}
	playUntilPaused(p, func(name string, picture *image.RGBA) {
		seen[name] = picture
		golden(t, name, picture)
	})
	p.click(0, 0.5)
	p.reach(endingScreen)
	if !p.arena.won() {
		t.Fatalf("the hero fell with %d drones left", len(p.arena.swarm.drones))
	}
	p.wait(240)
	golden(t, "ending", p.look())

	playUntilPaused(newPlayer(t, render.Config{Workers: 4}), func(name string, picture *image.RGBA) {
		if !rendertest.Identical(t, picture, seen[name]) {
			t.Fatalf("%s differs between 1 worker and 4", name)
		}
	})
}

func TestAPadWins(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, render.Config{})
	p.press(scene.PadA, scene.PadDown, scene.PadDown, scene.PadRight, scene.PadRight, scene.PadUp, scene.PadUp, scene.PadRight, scene.PadLeft)
	if p.name.text != "BAZ" {
		t.Errorf("the pad spelt %q", p.name.text)
	}
	p.press(scene.PadA)
	p.reach(playScreen)
	p.hands = p.pad
	p.wait(60)
	p.press(scene.PadStart)
	p.expect(pauseScreen)
	p.press(scene.PadStart)
	p.reach(endingScreen)
	if !p.arena.won() {
		t.Errorf("the hero fell with %d drones left", len(p.arena.swarm.drones))
	}
	p.press(scene.PadDown, scene.PadA)
	p.expect(titleScreen)
	p.press(scene.PadUp, scene.PadA)
	if !p.hasQuit {
		t.Error("the last row of the title did not quit")
	}
}

func TestStandingStillLosesAndTheNextFightStartsAfresh(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, render.Config{})
	p.start()
	p.reach(endingScreen)
	if p.arena.won() {
		t.Fatal("a hero who did nothing has won")
	}
	p.press(scene.KeyEnter)
	p.reach(playScreen)
	if a := p.arena; p.r.Scene() != a.Scene || a.hero.health != 1 || len(a.swarm.drones) != swarmSize {
		t.Errorf("the next fight starts with a health of %g and %d drones", a.hero.health, len(a.swarm.drones))
	}
}

func TestTheNameTakesRepeatsAndPasting(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, render.Config{})
	p.press(scene.KeyEnter)
	p.write("Łukaszżó")
	p.send(
		scene.Event{Kind: scene.KeyPressed, Key: scene.KeyBackspace},
		scene.Event{Kind: scene.KeyRepeated, Key: scene.KeyBackspace},
		scene.Event{Kind: scene.KeyReleased, Key: scene.KeyBackspace},
		scene.Event{Kind: scene.Pasted, Text: " \tΩ\r\nsecond line"},
	)
	if p.name.text != "Łukasz Ω" {
		t.Errorf("the name is %q", p.name.text)
	}
	p.send(scene.Event{Kind: scene.Pasted, Text: strings.Repeat("ж", 1000)})
	if want := "Łukasz Ω" + strings.Repeat("ж", longestName-8); p.name.text != want {
		t.Errorf("the name is %q, not %q", p.name.text, want)
	}
}

func TestTimeSlowsAndStops(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, render.Config{})
	p.start()
	expectPace := func(when string, want float64) {
		t.Helper()
		p.wait(45)
		before := p.time
		p.wait(6)
		if pace := (p.time - before) * 10; math.Abs(pace-want) > 0.01 {
			t.Errorf("%s, time passes at %.3f, not %g", when, pace, want)
		}
	}
	expectPace("at first", 1)
	p.send(scene.Event{Kind: scene.KeyPressed, Key: scene.KeyShift})
	expectPace("with Shift down", slowPace)
	p.send(scene.Event{Kind: scene.FocusLost})
	expectPace("without the focus", 0)
	p.send(scene.Event{Kind: scene.FocusGained})
	p.expect(pauseScreen)
	p.press(scene.KeyEnter)
	expectPace("after the pause", 1)
}

func TestTheHeroAimsWhileRunningAndStopsAtTheCliffs(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, render.Config{})
	p.start()
	h, s, footsteps := p.arena.hero, p.arena.Scene, 0
	p.hands = func(t *scene.Tick) { footsteps += len(t.AnimationEvents()) }
	p.send(scene.Event{Kind: scene.PadMoved, Key: scene.PadLeftStick, Vector: mgl32.Vec2{0, -1}})
	for _, stick := range []mgl32.Vec2{{1, 0}, {0, 1}, {-1, 0}} {
		p.send(scene.Event{Kind: scene.PadMoved, Key: scene.PadRightStick, Vector: stick})
		p.wait(15)
		barrel := s.World(h.muzzle).Col(1).Vec3().Mul(-1)
		if barrel.Dot(onGround(stick)) < 0.99 || h.velocity.Z() < runSpeed/2 {
			t.Errorf("with the stick at %v, the gun points along %v, and the hero runs at %v", stick, barrel, h.velocity)
		}
	}
	if footsteps < 2 || footsteps > 4 {
		t.Errorf("nearly a second of running took %d steps", footsteps)
	}
	p.wait(120)
	if distance := atHeight(h.position, 0).Len(); distance < arenaRadius-2*tileRadius || distance > arenaRadius+tileRadius {
		t.Errorf("the hero has stopped %g m from the beacon", distance)
	}
}

func TestSettingsTakeEffectInAPause(t *testing.T) {
	t.Parallel()
	const (
		windowSize = iota
		fullscreen
		vsync
		frameCap
		renderScale
		msaa
		shadowSize
	)
	const less, more = 0.6, 0.95 // Where the arrows are.
	p := newPlayer(t, render.Config{Size: image.Pt(128, 72)})
	p.start()
	p.wait(30)
	p.press(scene.KeyEscape, scene.KeyDown, scene.KeyEnter)
	for _, row := range []int{windowSize, fullscreen, vsync, frameCap} {
		p.click(row, more)
	}
	if want := (fakeWindow{image.Pt(1280, 720), true}); p.window != want {
		t.Errorf("the window is %v, not %v", p.window, want)
	}

	p.wait(120) // The lens comes to rest, so that only a setting can change the picture.
	besideThePanel := func() string {
		picture := p.look()
		var pixels strings.Builder
		for y := range picture.Rect.Dy() {
			pixels.Write(picture.Pix[y*picture.Stride:][:picture.Stride/5])
		}
		return pixels.String()
	}
	before := besideThePanel()
	if besideThePanel() != before {
		t.Fatal("the picture moves in a pause")
	}
	for _, row := range []int{shadowSize, msaa, renderScale} {
		across := float32(more)
		if row == shadowSize {
			across = less
		}
		p.click(row, across)
		after := besideThePanel()
		if after == before {
			t.Errorf("%s at %s changed nothing", p.settings[row].name, p.settings[row].label())
		}
		before = after
	}
	p.press(scene.KeyEscape)
	p.expect(pauseScreen)
}

// It counts the whole process's allocations, and so is not parallel. The runtime's own, and lists that are still
// growing, end by themselves: so it looks for one spell of frames that has an explosion and no allocation.
func TestAFrameOfPlayMakesNoGarbage(t *testing.T) {
	var garbage vktest.Garbage
	playing := false
	p := newPlayer(t, render.Config{RecordOnly: true, OnFrame: func(*render.Stats) error {
		if playing && garbage.Frame() {
			return scene.ErrQuit
		}
		return nil
	}})
	p.start()
	p.hands = p.keyboardAndMouse
	p.wait(300)
	playing = true
	before := p.explosions.Load()
	p.r.Step(p.r.Scene(), p.tick, 1500)
	p.expect(playScreen)
	garbage.Check(t)
	if p.explosions.Load() == before {
		t.Error("nothing exploded meanwhile")
	}
}
