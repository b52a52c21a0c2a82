// Game is Last Light, a whole small game with no asset files: keep a beacon burning against 200 drones.
//
//	Run          W A S D               Left stick
//	Aim          Mouse                 Right stick
//	Fire         Left button           Right trigger
//	Slow time    Right button, Shift   Left trigger
//	Pause        Esc                   Start
//
// Start reading at game.go, which goes from screen to screen, and at arena.go, which is one tick of play.
package main

import (
	"context"
	"errors"
	"log"

	"github.com/weft/weft/window"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) (err error) {
	w, err := window.Open(window.Config{Title: "Last Light"})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()

	first := fine
	if w.Renderer().Device().Software {
		first = modest
	}
	g, err := newGame(ctx, w.Renderer(), w, first)
	if err != nil {
		return err
	}
	return w.Run(ctx, g.lobby.Scene, g.tick)
}
