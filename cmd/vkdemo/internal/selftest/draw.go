package selftest

import (
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// patience ends a scene that never settles. It cannot end a call that hangs inside the driver.
const patience = time.Minute

// frame is a picture that was drawn, and the one that should have been.
type frame struct {
	number int
	actual *image.RGBA
	want   *expectation
}

// open returns a renderer that suits the case, on the device and with the workers and validation of base.
func (c testCase) open(base render.Config) (*render.Renderer, error) {
	config := c.settings()
	config.Device, config.Workers, config.Validate = base.Device, base.Workers, base.Validate
	if config.Realtime {
		config.OnFrame = func(stats *render.Stats) error {
			if stats.Tick >= int64(c.frames) && stats.UploadsPending == 0 && !stats.PipelinesPending {
				return scene.ErrQuit
			}
			return nil
		}
	}
	return render.New(config)
}

// draw builds the case's scene and returns the frames to judge. They are drawn in one run, so that they overlap as a game's do.
func (c testCase) draw(ctx context.Context, r *render.Renderer) ([]frame, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("the scene was not drawn in %v", patience))
	defer cancel()
	config := c.settings()
	s := newStage(config.Size)
	play := c.build(s)
	if s.err != nil {
		return nil, s.err
	}

	frames := make([]frame, c.frames)
	last := c.frames - 1
	var screenshots []*job.Future[*image.RGBA]
	tick := func(t *scene.Tick) error {
		number := int(t.Number)
		if number > last {
			return nil
		}
		frames[number] = frame{number: number, want: newExpectation(config.Size)}
		play(number, frames[number].want)
		if number < last && !config.Realtime {
			screenshots = append(screenshots, c.picture(ctx, r, number))
		}
		return s.err
	}
	limit := c.frames
	if config.Realtime {
		limit = math.MaxInt // OnFrame ends it.
	}
	var err error
	if frames[last].actual, err = r.Render(ctx, s.Scene, tick, limit); err != nil {
		return nil, err
	}
	if config.Realtime {
		return frames[last:], nil
	}
	for i, screenshot := range screenshots {
		if frames[i].actual, err = screenshot.Wait(ctx); err != nil {
			return nil, err
		}
	}
	return frames, nil
}

func (c testCase) picture(ctx context.Context, r *render.Renderer, frame int) *job.Future[*image.RGBA] {
	if c.measured {
		return measuredPicture(ctx, r, frame)
	}
	return r.Screenshot(ctx)
}
