package main

import (
	"cmp"
	"fmt"
	"image"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// player sits in front of a game. It may look at the game's state, but changes it only by sending input.
type player struct {
	*game
	t       *testing.T
	r       *rendertest.Renderer
	window  fakeWindow
	hands   func(*scene.Tick) // The bot, if one is playing.
	hasQuit bool
	time    float64 // Of the last tick.

	explosions atomic.Int64 // So far, for OnFrame, which runs beside the tick.
}

// fakeWindow notes what it is asked.
type fakeWindow struct {
	size       image.Point
	fullscreen bool
}

func (w *fakeWindow) SetSize(size image.Point) error { w.size = size; return nil }
func (w *fakeWindow) SetFullscreen(fullscreen bool)  { w.fullscreen = fullscreen }

var pictureSize = image.Pt(320, 180)

func newPlayer(t *testing.T, config render.Config) *player {
	t.Helper()
	config.Size, config.Anisotropy = cmp.Or(config.Size, pictureSize), 1
	p := &player{t: t, r: rendertest.New(t, config)}
	var err error
	// The modest settings whatever the device, so that a GPU shares the golden pictures.
	if p.game, err = newGame(t.Context(), p.r.Renderer, &p.window, modest); err != nil {
		t.Fatal(err)
	}
	p.r.FastForward(p.lobby.Scene, p.tick, 1)
	return p
}

func (p *player) tick(t *scene.Tick) error {
	err := p.game.tick(t)
	p.hasQuit, p.time = err != nil, t.Time
	if p.hands != nil && p.screen == playScreen && t.Next == nil {
		p.hands(t)
		p.explosions.Store(int64(p.arena.effects.explosions))
	}
	return err
}

func (p *player) wait(ticks int) { p.r.FastForward(p.r.Scene(), p.tick, ticks) }

func (p *player) look() *image.RGBA { return p.r.Step(p.r.Scene(), p.tick, 1) }

// send waits for the tick that gets the events, and for one that shows what came of them.
func (p *player) send(events ...scene.Event) {
	p.r.Send(events...)
	p.wait(2)
}

func (p *player) press(keys ...scene.Key) {
	for _, key := range keys {
		p.send(scene.Event{Kind: scene.KeyPressed, Key: key}, scene.Event{Kind: scene.KeyReleased, Key: key})
	}
}

// click clicks on a row of the menu, at a share of its width.
func (p *player) click(row int, across float32) {
	box, pixelsPerUnit := p.ui.rows[row], 1/p.ui.FromScreen(mgl32.Vec2{1, 0}).X()
	p.send(scene.Event{Kind: scene.CursorMoved, Vector: mgl32.Vec2{box.X + across*box.Width, box.Y + box.Height/2}.Mul(pixelsPerUnit)})
	p.press(scene.MouseLeft)
}

func (p *player) write(text string) {
	for _, character := range text {
		p.send(scene.Event{Kind: scene.Typed, Text: string(character)})
	}
}

func (p *player) expect(want screen) {
	p.t.Helper()
	if p.screen != want {
		p.t.Fatalf("the screen is number %d, not %d", p.screen, want)
	}
}

// until lets the game run, for at most three minutes of its own time.
func (p *player) until(what string, happened func() bool) {
	p.t.Helper()
	for ticks := 0; !happened(); ticks += 10 {
		if ticks > 3*60*60 {
			p.t.Fatalf("%s never came, and the screen is number %d", what, p.screen)
		}
		p.wait(10)
	}
}

func (p *player) reach(want screen) {
	p.t.Helper()
	p.until(fmt.Sprint("screen number ", want), func() bool { return p.screen == want })
}

// start goes from the title to the fight.
func (p *player) start() {
	p.t.Helper()
	p.press(scene.KeyEnter, scene.KeyEnter)
	p.reach(playScreen)
}

// tactics runs round the beacon and away from drones, and shoots at the nearest.
func tactics(a *arena) (run, target mgl32.Vec3, cornered bool) {
	const lane = 4.4 // Metres from the beacon.
	outward := atHeight(a.hero.position, 0)
	run = up.Cross(unit(outward)).Mul(0.5).Add(unit(outward).Mul(0.2 * (lane - outward.Len())))
	nearest := float32(2 * arenaRadius)
	for i := range a.swarm.drones {
		d := &a.swarm.drones[i]
		away := a.hero.position.Sub(d.position)
		distance := away.Len()
		run = run.Add(away.Mul(5 / (distance * distance * distance)))
		if distance < nearest && d.health > 0 {
			nearest, target = distance, d.position.Add(d.velocity.Mul(distance/boltSpeed))
		}
	}
	return unit(run), target, nearest < 2
}

// hold presses or releases a key, if it is not so already.
func (p *player) hold(t *scene.Tick, key scene.Key, down bool) {
	switch {
	case down == t.Input.Down(key):
	case down:
		p.r.Send(scene.Event{Kind: scene.KeyPressed, Key: key})
	default:
		p.r.Send(scene.Event{Kind: scene.KeyReleased, Key: key})
	}
}

func (p *player) keyboardAndMouse(t *scene.Tick) {
	const lean = 0.38 // Half way between two of the eight directions.
	run, target, cornered := tactics(p.arena)
	p.hold(t, 'W', run.Z() < -lean)
	p.hold(t, 'S', run.Z() > lean)
	p.hold(t, 'A', run.X() < -lean)
	p.hold(t, 'D', run.X() > lean)
	p.hold(t, scene.MouseLeft, true)
	p.hold(t, scene.MouseRight, cornered)
	if pixel, ok := t.Camera().Project(target, t.Input.Size); ok {
		p.r.Send(scene.Event{Kind: scene.CursorMoved, Vector: pixel})
	}
}

func (p *player) pad(*scene.Tick) {
	run, target, cornered := tactics(p.arena)
	aim := unit(target.Sub(p.arena.hero.position))
	p.r.Send(
		scene.Event{Kind: scene.PadMoved, Key: scene.PadLeftStick, Vector: mgl32.Vec2{run.X(), -run.Z()}},
		scene.Event{Kind: scene.PadMoved, Key: scene.PadRightStick, Vector: mgl32.Vec2{aim.X(), -aim.Z()}},
		scene.Event{Kind: scene.PadMoved, Key: scene.PadRightTrigger, Vector: mgl32.Vec2{1}},
		scene.Event{Kind: scene.PadMoved, Key: scene.PadLeftTrigger, Vector: mgl32.Vec2{float32(axis(false, cornered))}},
	)
}
