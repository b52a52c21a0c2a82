// Testing is a very small game, there to be tested: see game_test.go. Hold D to slide the crate, and press Esc to leave.
package main

import (
	"context"
	"log"

	"github.com/weft/weft/window"
)

func main() {
	game, err := New()
	if err == nil {
		err = window.Run(context.Background(), window.Config{Title: "Crate"}, game.Scene, game.Tick)
	}
	if err != nil {
		log.Fatal(err)
	}
}
