package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// Run draws a scene, and calls tick on the game goroutine at the tick rate. tick may be nil.
//
// It returns nil once tick or OnFrame returns scene.ErrQuit or the window is closed. Otherwise the first failure ends
// it: ctx's cause, an error from either function, a mistake in using the scene, a failure of the device, or a panic
// in a tick or in a job that it waits for, as a *job.PanicError with the original stack. (A future keeps its own panic,
// as its error.) By then no tick is running, and the scene is the caller's again. Run or Render may be called again,
// with this scene or another, and game time goes on.
func (r *Renderer) Run(ctx context.Context, s *scene.Scene, tick func(*scene.Tick) error) error {
	_, err := r.run(ctx, s, tick, 0, (*loop).run)
	return err
}

// Render is Run for a number of frames, and returns the last of them in sRGB. If scene.ErrQuit comes sooner,
// it returns a frame of the scene as that left it. Only with ErrRefused does it return both a picture and an error.
func (r *Renderer) Render(ctx context.Context, s *scene.Scene, tick func(*scene.Tick) error, frames int) (*image.RGBA, error) {
	if frames < 1 {
		return nil, fmt.Errorf("cannot render %d frames: it takes at least 1", frames)
	}
	return r.run(ctx, s, tick, frames, (*loop).run)
}

// run draws count frames and returns the last, or with zero draws until something ends it.
func (r *Renderer) run(ctx context.Context, s *scene.Scene, tick func(*scene.Tick) error, count int, drive func(*loop) (*image.RGBA, error)) (picture *image.RGBA, err error) {
	if s == nil {
		return nil, errors.New("the scene is nil")
	}
	if !r.running.TryLock() {
		if r.closed.Load() {
			return nil, ErrClosed
		}
		return nil, errors.New("the renderer is running already: wait for that Run or Render to return, or set Tick.Next to change scene")
	}
	defer r.running.Unlock()
	if err := r.usable(ctx); err != nil {
		return nil, err
	}
	r.introduce()
	if err := r.game.Begin(s, tick, count); err != nil {
		return nil, err
	}
	r.follow(state.Of(s))
	defer func() {
		if ended := r.game.End(); err == nil && !errors.Is(ended, scene.ErrQuit) {
			err = ended
		}
		if r.closed.Load() {
			r.game.CloseMain() // Close is waiting on another goroutine, where the routines' defers cannot run.
		}
		if r.failure == nil {
			r.screenshots.deliver(true)
			r.finishMeasuring()
		}
		r.failure = cmp.Or(r.failure, r.ring.Err())
		if r.failure != nil {
			r.screenshots.fail(r.failure)
			r.measurements.fail(r.failure)
			r.loads.fail(r.failure)
		}
		if err != nil {
			picture = nil
		} else if count > 0 {
			err = r.refusals.first
		}
		r.refusals.first = nil
	}()
	err = job.Catch(func() (err error) {
		picture, err = drive(&loop{Renderer: r, ctx: ctx, count: count})
		return err
	})
	if errors.Is(err, scene.ErrQuit) {
		err = nil
	}
	return picture, err
}

func (r *Renderer) usable(ctx context.Context) error {
	if r.closed.Load() {
		return ErrClosed
	}
	if r.failure != nil {
		return r.failure
	}
	return context.Cause(ctx)
}

// introduce tells the game the screen's size before its first tick.
func (r *Renderer) introduce() {
	size := r.config.Size
	if r.config.Surface != nil {
		size = image.Pt(r.config.Surface.FramebufferSize())
	} else if asked := r.size.Load(); asked != nil {
		size = *asked
	}
	r.announce(size)
	r.meter.restart()
}

func (r *Renderer) announce(size image.Point) {
	if size != r.screen && size.X > 0 && size.Y > 0 {
		r.screen = size
		r.Send(scene.Event{Kind: scene.Resized, Vector: [2]float32{float32(size.X), float32(size.Y)}})
	}
}
