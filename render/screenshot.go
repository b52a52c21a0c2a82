package render

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/job"
)

// Screenshot returns the picture of the next frame, in sRGB, once the GPU has drawn it. No frame waits for that,
// though one copies it. So a tick may poll the future, but must not wait for it. Without Realtime, a tick that asks
// gets the picture of that very tick.
func (r *Renderer) Screenshot(ctx context.Context) *job.Future[*image.RGBA] {
	future, settle := job.NewPromise[*image.RGBA](ctx)
	s := &r.screenshots
	s.Lock()
	s.pending = append(s.pending, &screenshot{settle: settle})
	failure := s.failure
	s.Unlock()
	if failure != nil {
		s.fail(failure)
	}
	return future
}

type screenshots struct {
	sync.Mutex
	pending []*screenshot
	failure error // Why no frame will come.
}

type screenshot struct {
	settle  func(*image.RGBA, error) bool
	capture *frames.Capture
}

// request ties the new screenshots to the frame that has begun.
func (s *screenshots) request(ring *frames.Ring) {
	s.Lock()
	defer s.Unlock()
	for _, shot := range s.pending {
		if shot.capture == nil {
			shot.capture = ring.Capture()
		}
	}
}

// deliver settles the screenshots whose frames have finished, or with wait all that have a frame.
func (s *screenshots) deliver(wait bool) {
	for _, shot := range s.take(func(shot *screenshot) bool { return shot.capture != nil && (wait || shot.capture.Ready()) }) {
		picture, err := shot.capture.Image()
		if !errors.Is(err, frames.ErrNotDrawn) {
			shot.settle(picture, err)
			continue
		}
		s.Lock()
		s.pending = append(s.pending, &screenshot{settle: shot.settle})
		s.Unlock()
	}
}

func (s *screenshots) fail(err error) {
	s.Lock()
	s.failure = err
	s.Unlock()
	for _, shot := range s.take(func(*screenshot) bool { return true }) {
		shot.settle(nil, err)
	}
}

// take removes screenshots, so that they can be settled without the lock: a continuation may ask for another.
func (s *screenshots) take(which func(*screenshot) bool) (taken []*screenshot) {
	s.Lock()
	defer s.Unlock()
	s.pending = slices.DeleteFunc(s.pending, func(shot *screenshot) bool {
		chosen := which(shot)
		if chosen {
			taken = append(taken, shot)
		}
		return chosen
	})
	return taken
}
