// Package job keeps work off a game's frame. It is pure Go, and useful without the renderer.
//
//   - [Pool] spreads the work of one frame over the cores, and runs background work beside it.
//   - [Graph] runs the same dependent tasks every frame.
//   - [Future] ties a request to its result or error.
//   - [Dispatcher] runs functions on one goroutine, under a time budget for each frame.
//   - [Routine] is long work on that goroutine, written straight through.
//   - [Ring] carries events from one goroutine to another.
//   - [Swapper] hands whole states from one stage to the next.
//   - [Timeline] records what ran when, for Perfetto.
//
// Everything here blocks durably and spins for a bounded count, so it works inside testing/synctest.
package job
