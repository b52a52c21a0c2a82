package scene

import (
	"errors"

	"github.com/weft/weft/job"
)

// ErrQuit is what a tick returns to end its loop without an error.
var ErrQuit = errors.New("quit")

// Tick is one step of game time. It belongs to the game goroutine, and is valid until the tick function returns.
// Its Scene outlives it. So do Jobs, Game and Main, which any goroutine may use until the renderer closes.
type Tick struct {
	*Scene

	Number int64   // Counts the scene's ticks from 0, across loops.
	Time   float64 // Seconds of game time: 0 at the first tick.
	Delta  float64 // Seconds of game time since the tick before. Only SetTimeScale changes it in a loop.
	Input  Input

	// UnscaledTime and UnscaledDelta are what Time and Delta would be without SetTimeScale, for menus.
	UnscaledTime, UnscaledDelta float64

	// Next, if a tick sets it, is the scene of the ticks after this one, which have its Number and Time. The loop, the
	// tick function and the input go on. To change scenes with no pause, take it from render.Renderer.Load.
	Next *Scene

	// Realtime says that ticks follow the wall clock. Without it each frame shows exactly one tick, and a game that
	// wants the same pixels each time should wait for the background work that is due.
	Realtime bool

	Jobs *job.Pool       // The renderer's workers.
	Game *job.Dispatcher // Runs functions on the game goroutine before each tick, where they may use the Scene.
	// Main runs functions on the main thread before each frame. A tick may wait for a function there, but not for
	// a routine, which may need a frame that is waiting for the tick.
	Main *job.Dispatcher
}
