package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func newGame(t *testing.T) *Game {
	game, err := New()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// To accept a change of look, run WEFT_UPDATE_GOLDEN=1 go test, and commit testdata.
func TestTheCrateSlidesWhileDIsHeld(t *testing.T) {
	t.Parallel()
	r, game := rendertest.New(t, render.Config{}), newGame(t)
	rendertest.Golden(t, "start", r.Step(game.Scene, game.Tick, 1))

	r.Send(scene.Event{Kind: scene.KeyPressed, Key: 'D'})
	rendertest.Golden(t, "slid", r.Step(game.Scene, game.Tick, 15))
	if x := game.Scene.Pose(game.Crate).Position.X(); mgl32.Abs(x-1) > 0.001 {
		t.Errorf("after a quarter of a second, the crate is at %v m", x)
	}
}

func TestThePictureDoesNotDependOnTheWorkers(t *testing.T) {
	t.Parallel()
	rendertest.SamePixels(t, render.Config{}, 2, func() (*scene.Scene, func(*scene.Tick) error) {
		game := newGame(t)
		return game.Scene, game.Tick
	})
}
