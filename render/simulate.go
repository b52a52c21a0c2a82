package render

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/scene"
)

// Simulate is Render without the frames: it runs that many ticks, as fast as they go. They get their input, their
// workers and their dispatchers as usual, and the next frame is what it would have been had each been drawn, but for
// what a render target has kept. Whatever needs a frame, such as a Screenshot, waits for that one.
// A Realtime renderer cannot simulate.
func (r *Renderer) Simulate(ctx context.Context, s *scene.Scene, tick func(*scene.Tick) error, ticks int) error {
	if r.config.Realtime {
		return errors.New("cannot simulate on a Realtime renderer, whose ticks follow the clock")
	}
	if ticks < 1 {
		return fmt.Errorf("cannot simulate %d ticks: it takes at least 1", ticks)
	}
	_, err := r.run(ctx, s, tick, ticks, (*loop).simulate)
	return err
}

// simulate is run without the frames, and so has no picture.
func (l *loop) simulate() (*image.RGBA, error) {
	for ; l.drawn < l.count; l.drawn++ {
		if err := l.serve(); err != nil {
			return nil, err
		}
		if err := l.changeScene(); err != nil {
			return nil, err
		}
		l.game.Pass()
	}
	return nil, nil
}
