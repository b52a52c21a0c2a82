package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/ticker"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// loop is the main thread's part of one Run or Render.
type loop struct {
	*Renderer
	ctx          context.Context
	count, drawn int // Frames. A count of 0 has no end.

	idle    bool // There was nothing to draw on.
	quit    bool // Render then draws one frame more, for its picture.
	picture *frames.Capture
	err     error
}

func (l *loop) run() (*image.RGBA, error) {
	if window, refreshes := l.config.Surface.(interface{ OnRefresh(draw func()) }); refreshes {
		window.OnRefresh(l.refresh)
		defer window.OnRefresh(nil)
	}
	for l.goesOn(nil) {
		l.limiter.Wait(math.Float64frombits(l.frameRate.Load()))
		if l.goesOn(l.serve()) && l.goesOn(l.changeScene()) {
			l.goesOn(l.poll())
		}
		// An image that was acquired is always presented: layer 1.3.239 crashes if the device ends with one.
		if l.goesOn(nil) || l.slot != nil {
			l.step()
		}
	}
	if l.err != nil {
		return nil, l.err
	}
	return l.picture.Image()
}

// goesOn takes note of an error, and reports whether there is more to draw.
func (l *loop) goesOn(err error) bool {
	if l.count > 0 && errors.Is(err, scene.ErrQuit) {
		l.quit = true
	} else if l.err == nil {
		l.err = err
	}
	return l.err == nil && l.picture == nil
}

// serve gives the main thread's dispatcher its turn, and returns what should end the loop.
func (l *loop) serve() error {
	if err := l.usable(l.ctx); err != nil {
		return err
	}
	l.game.ServeMain()
	if err := l.game.Err(); !errors.Is(err, ticker.ErrNext) {
		return err
	}
	return nil
}

// changeScene goes on to Tick.Next, if a tick has set that. No frame is open, so there need be no game after an error.
func (l *loop) changeScene() error {
	if !errors.Is(l.game.Err(), ticker.ErrNext) {
		return nil
	}
	next, err := l.game.BeginNext(max(l.count-l.drawn, 0))
	if err != nil {
		return fmt.Errorf("the next scene: %w", err)
	}
	l.follow(state.Of(next))
	return nil
}

// poll takes a window's events once the display is ready for a frame, or else a new size.
func (l *loop) poll() error {
	if surface := l.config.Surface; surface != nil {
		if err := l.await(); err != nil && !errors.Is(err, frames.ErrNoArea) {
			return err
		}
		return surface.Poll(l.idle && l.slot == nil)
	}
	if size := l.size.Swap(nil); size != nil {
		if err := l.ring.Resize(*size); err != nil {
			return err
		}
		l.config.Size = *size
	}
	return nil
}

// step draws a frame.
func (l *loop) step() {
	capture, shown, err := l.draw(l.quit || l.drawn == l.count-1)
	l.idle = errors.Is(err, frames.ErrNoArea)
	if l.idle && !l.quit {
		l.game.StartClock()
		return
	}
	l.err = cmp.Or(l.err, err)
	if !shown || l.err != nil {
		return
	}
	l.drawn++
	if l.config.OnFrame != nil {
		l.goesOn(l.config.OnFrame(&l.meter.current))
	}
	if l.count > 0 {
		l.picture = capture
	}
}

// refresh draws from inside a window's Poll. A panic must not unwind the window system's calls.
func (l *loop) refresh() {
	l.goesOn(job.Catch(func() error {
		if l.goesOn(nil) && l.goesOn(l.serve()) {
			l.step()
		}
		return nil
	}))
}
