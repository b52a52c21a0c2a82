package game

import (
	"context"
	"errors"
	"runtime/pprof"
	"time"

	"github.com/weft/weft/job"
)

// A game that is further behind the wall clock than this gives the time up, so that a stop in a debugger,
// or a machine that slept, is not followed by a long rush.
const longestBacklog = time.Second

// player is the game goroutine's own state.
type player struct {
	loop       *Loop
	track      *job.Track
	dispatcher *job.Dispatcher
	run        *run
	step       func() error
	now        func() time.Time

	// How long after its due time a tick is usually published.
	// Frames trail the clock by this much more, so that they have a newer pose to move towards.
	lag time.Duration
}

// live is the game goroutine. It outlasts runs, so that routines do.
func (p *player) live() {
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("pool", p.loop.config.Label, "worker", "game")))
	p.dispatcher.Bind()
	p.step = p.runTick
	returned := false
	defer func() {
		if !returned {
			p.publish(errors.New("the tick ended its goroutine, as runtime.Goexit and testing's FailNow do"), p.now())
			p.finish()
			go p.live()
		}
	}()
	for p.run = range p.loop.runs {
		p.play()
		p.finish()
	}
	returned = true
	defer close(p.loop.exited)
	p.dispatcher.Close()
}

func (p *player) finish() {
	r := p.run
	p.run = nil
	r.stopped.Store(true)
	p.loop.bell.ring()
}

func (p *player) play() {
	if !p.advance(time.Time{}) {
		return
	}
	for p.awaitStep() {
		if p.loop.config.Realtime {
			p.keepTime()
			return
		}
		if !p.advance(time.Time{}) {
			return
		}
	}
}

// awaitStep takes a step that was sent even if the run has stopped since, so that the number of ticks never depends
// on timing. Meanwhile the game is one of the frame's workers. A tick that had to be woken would often wait for a core
// that another worker is spinning on, and so run after the frame and not beside it.
func (p *player) awaitStep() bool {
	r, bell := p.run, &p.loop.gameBell
	for {
		bell.arm()
		select {
		case <-r.steps:
			return true
		case <-r.stop:
			if len(r.steps) == 0 {
				return false
			}
		default:
			p.loop.config.Pool.Help(&bell.armed)
		}
	}
}

// keepTime runs each tick when it is due, or at once if it is late.
func (p *player) keepTime() {
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	start, number := p.now(), 0
	for {
		number++
		due := start.Add(time.Duration(float64(number) * (1 / p.loop.config.TickRate) * float64(time.Second)))
		wait := due.Sub(p.now())
		if wait < -longestBacklog {
			start, number, due = p.now(), 0, p.now()
		}
		if wait > 0 {
			timer.Reset(wait)
			select {
			case <-timer.C:
			case <-p.run.stop:
			}
		}
		select {
		case <-p.run.stop:
			return
		default:
		}
		if !p.advance(due) {
			return
		}
	}
}

// advance runs and publishes one tick, and reports whether the game goes on.
func (p *player) advance(due time.Time) bool {
	w, started := p.run.world, p.now()
	w.Pace.Started = started
	err := job.Catch(p.step)
	if mistake := w.TakeErr(); mistake != nil && (err == nil || errors.Is(err, p.loop.config.Quit)) {
		err = mistake
	}
	if !due.IsZero() {
		p.lag += (p.now().Sub(due) - p.lag) / 16
		due = due.Add(p.lag)
	}
	w.Pace.Shown = due
	p.publish(err, started)
	return err == nil
}

func (p *player) runTick() error {
	r := p.run
	r.world.Begin()
	r.game.TakeInput()
	p.dispatcher.Run(p.loop.config.Budget)
	return r.game.Tick()
}

// publish ends a tick, even one that failed: the main thread may be waiting for it.
func (p *player) publish(err error, started time.Time) {
	r := p.run
	number := r.world.Clock.Number
	r.world.End()
	took := p.now().Sub(started)
	p.track.Add("tick", number, started, took)
	r.took.Store(int64(took))
	if err != nil {
		r.fail(err)
	}
	r.published.Add(1)
	p.loop.bell.ring()
}

// fail is apart from publish, so that only a failure moves an error to the heap.
//
//go:noinline
func (r *run) fail(err error) {
	r.err.Store(&err)
	r.lastTick.Store(r.published.Load() + 1)
}
