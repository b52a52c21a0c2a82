package physics

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/job"
)

// A simulation that is further behind than this gives the time up, as the game does.
const longestBacklog = time.Second

// Simulation runs the physics. Its methods, the reading side of States and the popping of Hits belong to the game goroutine.
type Simulation struct {
	States *job.Swapper[State]
	Hits   *job.Ring[Hit]

	solver  *solver
	steps   int64 // Belongs to whichever goroutine steps.
	advance func(*State)

	mutex  sync.Mutex
	around Surroundings

	running *job.Future[struct{}] // Nil until Start.
}

// New returns a simulation whose fountains have been playing for a while, at step 0.
func New(pool *job.Pool, bodies int, around Surroundings) *Simulation {
	s := &Simulation{Hits: job.NewRing[Hit](1024), solver: newSolver(pool, bodies), around: around}
	s.advance = func(state *State) { s.solver.advance(state, s.Hits) }

	const prelude = Lifetime * 2 / 3
	first := State{Steps: -prelude, Bodies: make([]Body, bodies)}
	for i := range first.Bodies {
		first.Bodies[i].Age = int32(-1 - i*Lifetime/bodies)
	}
	s.solver.around = around
	for first.Steps < 0 {
		s.solver.advance(&first, nil)
	}
	s.States = job.NewSwapper(&first, &State{Bodies: slices.Clone(first.Bodies)})
	return s
}

// SetSurroundings sets what the next steps collide with.
func (s *Simulation) SetSurroundings(around Surroundings) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.around = around
}

func (s *Simulation) step() {
	s.mutex.Lock()
	s.solver.around = s.around
	s.mutex.Unlock()
	s.States.Write(catchUp, s.advance)
	s.steps++
}

func catchUp(back, front *State) {
	back.Steps = front.Steps
	copy(back.Bodies, front.Bodies)
}

// StepTo runs the steps that are due by a time, in seconds, on the caller. It is for a simulation that has not been started.
func (s *Simulation) StepTo(seconds float64) {
	for s.steps < int64(math.Round(seconds*Rate)) {
		s.step()
	}
}

// Start gives the simulation a goroutine that follows the wall clock until ctx ends.
func (s *Simulation) Start(ctx context.Context) {
	var settle func(struct{}, error) bool
	s.running, settle = job.NewPromise[struct{}](context.WithoutCancel(ctx))
	go func() { settle(struct{}{}, job.Catch(func() error { return s.keepTime(ctx) })) }()
}

func (s *Simulation) keepTime(ctx context.Context) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for start, number := time.Now(), 1.0; ; number++ {
		wait := time.Until(start.Add(time.Duration(number / Rate * float64(time.Second))))
		if wait < -longestBacklog {
			start, number = time.Now(), 0
		}
		timer.Reset(wait)
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-timer.C:
			s.step()
		}
	}
}

// Err returns what has stopped a started simulation, such as a *job.PanicError.
func (s *Simulation) Err() error {
	if s.running == nil {
		return nil
	}
	_, _, err := s.running.Poll()
	return err
}

// Wait returns once the simulation has no goroutine. It is safe on nil.
func (s *Simulation) Wait() {
	if s != nil && s.running != nil {
		<-s.running.Done()
	}
}
