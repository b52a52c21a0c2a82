// Package game runs a scene's ticks on a goroutine of their own, and hands them to the main thread.
// It knows nothing of the GPU, so its pacing can be tested on a virtual clock.
package game

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/job"
)

// Config describes a loop. The pool and the timeline may be nil.
type Config struct {
	Label    string // The "pool" label of the game goroutine in profiles.
	Pool     *job.Pool
	Timeline *job.Timeline
	TickRate float64
	Realtime bool
	Budget   time.Duration    // For each dispatcher's turn, if Realtime.
	Now      func() time.Time // Default: time.Now.
	Quit     error            // What a tick returns to end its game well.
}

// Game is what a loop plays. In each tick the game goroutine opens the world, calls TakeInput, gives its dispatcher
// a turn, and calls Tick.
type Game interface {
	TakeInput()
	Tick() error
}

// Loop is the main thread's handle on the game goroutine. Other goroutines may use only its dispatchers.
type Loop struct {
	config Config
	player player
	runs   chan *run
	exited chan struct{}

	run      *run  // Between Begin and End.
	outcome  error // Of the game, as of the tick that is pinned.
	main     *job.Dispatcher
	bell     bell // Wakes the main thread,
	gameBell bell // and the game between ticks in step.
}

// run is one scene's time in the loop.
type run struct {
	world *state.World
	game  Game

	steps   chan struct{} // In step, each lets one tick run. In real time, the first starts the clock.
	stepped int64         // How many have been sent,
	limit   int64         // and how many may be; negative for any number.
	stop    chan struct{}

	published atomic.Int64 // Counts ticks.
	took      atomic.Int64
	err       atomic.Pointer[error] // Why the game has ended. It is set before its last tick is counted.
	lastTick  atomic.Int64          // The count that includes that tick.
	stopped   atomic.Bool
}

// Start starts the game goroutine, which waits for Begin.
func Start(config Config) *Loop {
	if !config.Realtime {
		config.Budget = 0 // Time must not decide what a tick does.
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	l := &Loop{config: config, runs: make(chan *run), exited: make(chan struct{}), main: job.NewDispatcher()}
	l.main.Notify(l.bell.ring)
	l.player = player{loop: l, now: config.Now, track: config.Timeline.Track("game"), dispatcher: job.NewDispatcher()}
	go l.player.live()
	return l
}

// Close fails what is pending on both dispatchers, and joins the game goroutine. It is safe to repeat.
func (l *Loop) Close() {
	l.CloseMain()
	if l.runs != nil {
		close(l.runs)
		<-l.exited
		l.runs = nil
	}
}

// CloseMain closes the main thread's dispatcher. Only on that thread does it end the routines that have started.
func (l *Loop) CloseMain() { l.main.Close() }

// Dispatchers returns those of the game goroutine and the main thread.
func (l *Loop) Dispatchers() (game, main *job.Dispatcher) { return l.player.dispatcher, l.main }

// Begin starts a scene's first tick. In step, at most limit ticks run in all; zero is no limit.
func (l *Loop) Begin(world *state.World, game Game, limit int) error {
	if !world.Attach(l.config.Pool, 1/l.config.TickRate, l.config.Realtime) {
		return errors.New("another renderer is running the scene, or Load has not finished with it: wait for that to end")
	}
	if err := world.TakeErr(); err != nil {
		world.Detach()
		return err
	}
	l.main.Bind()
	l.run = &run{world: world, game: game, steps: make(chan struct{}, 1), limit: int64(limit) - 1, stop: make(chan struct{})}
	if l.config.Realtime {
		l.run.limit = 1
	}
	l.outcome = nil
	l.runs <- l.run
	return nil
}

// End waits for the running tick, gives the scene back, and returns what ended the game, if anything did.
func (l *Loop) End() error {
	r := l.run
	if r == nil { // Begin has failed.
		return nil
	}
	close(r.stop)
	l.gameBell.ring()
	var failure error
	for !r.stopped.Load() { // A tick may be waiting for the main thread, even after one of its functions has panicked.
		err := job.Catch(func() error { l.await(r.stopped.Load); return nil })
		if failure == nil {
			failure = err
		}
	}
	l.run = nil
	r.world.Detach() // No sooner: it opens a tick that never ends, for which Pin might wait.
	if err := r.outcome(); err != nil && (failure == nil || !errors.Is(err, l.config.Quit)) {
		return err
	}
	return failure
}

func (r *run) outcome() error {
	if err := r.err.Load(); err != nil {
		return *err
	}
	return nil
}

// Err returns what has ended the game. In step, that is known only once its last tick has been pinned.
func (l *Loop) Err() error {
	if l.config.Realtime {
		return l.run.outcome()
	}
	return l.outcome
}

// Pinned returns what ended the game, if the tick that was last pinned was its last.
func (l *Loop) Pinned() error { return l.outcome }

// Took returns how long the newest tick took.
func (l *Loop) Took() time.Duration { return time.Duration(l.run.took.Load()) }

// Pin returns the tick that the next frame shows, and where the frame falls between the tick before and that one.
// In step it waits for the tick that Step allowed. The caller releases the world.
func (l *Loop) Pin() (_ state.Snapshot, alpha float32) {
	l.awaitTick()
	snapshot := l.run.world.Pin()
	if !l.config.Realtime || l.outcome != nil {
		return snapshot, 1
	}
	return snapshot, float32(min(max(l.config.Now().Sub(snapshot.Pace().Shown).Seconds()*l.config.TickRate, 0), 1))
}

// Pass is Pin and Step for a tick that no frame shows. The next snapshot lists that tick's changes too.
func (l *Loop) Pass() {
	l.awaitTick()
	l.Step()
}

func (l *Loop) awaitTick() {
	r := l.run
	due := 1 + r.stepped
	if l.config.Realtime {
		due = 1
	}
	// If the newest tick is being written over, wait for the running one:
	// a game that is never idle would otherwise freeze the picture.
	l.await(func() bool { return r.published.Load() >= due && !r.world.Behind() || r.stopped.Load() })
	if last := r.lastTick.Load(); last != 0 && r.published.Load() >= last {
		l.outcome = r.outcome()
	}
}

func (l *Loop) step() {
	if r := l.run; r.stepped != r.limit {
		r.stepped++
		select {
		case r.steps <- struct{}{}:
		default: // The game has ended, and takes no more.
		}
		l.gameBell.ring()
	}
}

// Step lets the next tick run, if the loop is in step.
func (l *Loop) Step() {
	if !l.config.Realtime {
		l.step()
	}
}

// StartClock lets real time begin. Game time stands at the first tick until then, since a first frame is slow.
func (l *Loop) StartClock() {
	if l.config.Realtime {
		l.step()
	}
}

// ServeMain gives the main thread's dispatcher its turn.
func (l *Loop) ServeMain() { l.main.Run(l.config.Budget) }

// await waits for the game goroutine. Meanwhile the main thread helps with the game's parallel work,
// and runs what is dispatched to it, for which the tick may be waiting. Routines have only their turn in each frame.
func (l *Loop) await(done func() bool) {
	for !done() {
		l.bell.arm()
		if more := l.main.RunPosted(l.config.Budget); !more && !done() {
			l.config.Pool.Help(&l.bell.armed)
		}
	}
}
