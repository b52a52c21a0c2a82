// Package ticker joins a game loop, which knows only a world, to a user's function, which takes a scene.Tick.
package ticker

import (
	"errors"

	"github.com/weft/weft/internal/game"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/scene"
)

// ErrNext ends the run of a scene whose tick has named the next.
var ErrNext = errors.New("the tick has named the next scene")

// Ticker is the game that a loop plays. Any goroutine may Send. During a run the rest belongs to the game goroutine.
type Ticker struct {
	game.Queue[scene.Event]
	*game.Loop

	tick scene.Tick
	user func(*scene.Tick) error
}

// Start starts a loop. It sets the config's Quit.
func Start(config game.Config) *Ticker {
	config.Quit = scene.ErrQuit
	t := &Ticker{Loop: game.Start(config)}
	t.tick = scene.Tick{Realtime: config.Realtime, Jobs: config.Pool}
	t.tick.Game, t.tick.Main = t.Dispatchers()
	return t
}

// Begin is the loop's, for a scene. tick may be nil.
func (t *Ticker) Begin(s *scene.Scene, tick func(*scene.Tick) error, limit int) error {
	t.tick.Scene, t.tick.Next, t.user = s, nil, tick
	return t.Loop.Begin(state.Of(s), t, limit)
}

// End is the loop's, and lets go of the scene.
func (t *Ticker) End() error {
	err := t.Loop.End()
	t.tick.Scene, t.tick.Next, t.user = nil, nil, nil
	if errors.Is(err, ErrNext) {
		return nil
	}
	return err
}

// BeginNext follows ErrNext, and returns the scene that it has begun.
func (t *Ticker) BeginNext(limit int) (*scene.Scene, error) {
	next, tick := t.tick.Next, t.user
	if err := t.End(); err != nil {
		return nil, err
	}
	return next, t.Begin(next, tick, limit)
}

// Close is the loop's. It is safe on nil.
func (t *Ticker) Close() {
	if t != nil {
		t.Loop.Close()
	}
}

// TakeInput serves game.Game.
func (t *Ticker) TakeInput() {
	world := state.Of(t.tick.Scene)
	t.tick.Number = world.Clock.Number
	t.tick.Time, t.tick.Delta = world.Clock.Time, world.Clock.Delta
	t.tick.UnscaledTime, t.tick.UnscaledDelta = world.Unscaled.Time, world.Unscaled.Delta
	t.tick.Input.Advance(t.Take()...)
}

// Tick serves game.Game.
func (t *Ticker) Tick() error {
	if t.user == nil {
		return nil
	}
	err := t.user(&t.tick)
	if t.tick.Next == t.tick.Scene {
		t.tick.Next = nil
	}
	if err == nil && t.tick.Next != nil && t.tick.Err() == nil {
		return ErrNext
	}
	return err
}
