package render

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/weft/weft/extract"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// Load calls build on a background goroutine, and makes the new scene ready to show while frames of another go on:
// it uploads the assets within UploadBudget, extracts the objects, and builds their pipelines. Poll the future in each
// tick, and give its scene to Tick.Next, or to Run. Until the future settles, nothing else may use that scene.
// Leave what lasts one tick, such as lines and text, to its ticks: in real time, what build draws is not shown.
//
// In real time it needs frames to get on, so a tick must not wait for it. Without Realtime it only calls build, since
// each frame waits for all that it shows, and a tick may wait. The renderer keeps one loaded scene ready: the newest.
func (r *Renderer) Load(ctx context.Context, build func(context.Context) (*scene.Scene, error)) *job.Future[*scene.Scene] {
	return job.Go(ctx, r.pool, func(ctx context.Context) (*scene.Scene, error) {
		if build == nil {
			return nil, errors.New("render.Load: the function is nil")
		}
		s, err := build(ctx)
		if err != nil {
			return nil, err
		}
		if s == nil {
			return nil, errors.New("render.Load: the function returned no scene")
		}
		if err := r.warmUp(ctx, state.Of(s)); err != nil {
			return nil, err
		}
		return s, nil
	})
}

// warmUp runs on the job's goroutine, and leaves to the frames only what needs the main thread.
func (r *Renderer) warmUp(ctx context.Context, world *state.World) error {
	if !world.Attach(nil, 1/r.config.TickRate, r.config.Realtime) {
		return errors.New("render.Load: the scene is running already: build a new one")
	}
	defer world.Detach()
	if err := world.TakeErr(); err != nil || !r.config.Realtime {
		return err
	}
	snapshot := world.Preview()
	defer world.EndPreview()
	l := r.loads.add(world)
	defer r.loads.finish(l)

	var input extract.Input
	err := r.loads.inFrames(ctx, l, func(slot *frames.Slot, mode Mode, quality Quality) (done bool, err error) {
		if l.store == nil {
			if l.store, err = r.newStore(); err != nil {
				return false, err
			}
		}
		err = r.upload(&l.follower, slot, snapshot.Assets(), quality, false)
		input = r.input(&l.follower, slot, snapshot, mode, quality)
		input.Alpha, input.Memory = 1, &unseen{copied: r.buffers.Slot(slot.Index).Copied()}
		simplified, meshes := l.levels.Progress()
		return l.store.Pending() == 0 && simplified == meshes, err
	})
	if err != nil {
		return err
	}

	alone := workers.New(r.pool, nil)
	alone.Start(0, 1) // The other workers are the frames'.
	l.extractor = extract.New(alone)
	if err := l.extractor.Cull(input); err != nil {
		return err
	}
	list, asked := l.extractor.Order(false), false

	return r.loads.inFrames(ctx, l, func(*frames.Slot, Mode, Quality) (bool, error) {
		if !asked {
			asked = true
			return false, r.planner().Prepare(list)
		}
		l.ready = r.pipelinesBuilt()
		return l.ready, nil
	})
}

// loads are the scenes that are loading, and the one that is ready. A frame holds the lock while it works for them.
type loads struct {
	sync.Mutex
	all     []*load
	failure error // Why no frame will come.
}

type load struct {
	follower
	step            loadStep // What its job is waiting for, if anything.
	settle          func(struct{}, error) bool
	ready, finished bool // One that has finished and is not ready is for the next frame to drop.
}

type loadStep func(*frames.Slot, Mode, Quality) (done bool, err error)

func (s *loads) add(world *state.World) *load {
	s.Lock()
	defer s.Unlock()
	l := &load{follower: follower{world: world}}
	s.all = append(s.all, l)
	return l
}

// inFrames has each frame call step, and returns when that is done.
func (s *loads) inFrames(ctx context.Context, l *load, step loadStep) error {
	done, settle := job.NewPromise[struct{}](ctx)
	s.Lock()
	l.step, l.settle = step, settle
	if s.failure != nil {
		settle(struct{}{}, s.failure)
	}
	s.Unlock()
	_, err := done.Wait(ctx)
	s.Lock()
	defer s.Unlock()
	l.step, l.ready = nil, l.ready && err == nil
	return err
}

func (s *loads) finish(l *load) {
	s.Lock()
	defer s.Unlock()
	for _, other := range s.all {
		if l.ready && other.finished {
			other.ready = false
		}
	}
	l.finished, l.uncleared = true, true
	for slot := range l.unwritten {
		l.unwritten[slot] = true
	}
}

// take returns a world's follower, if that is ready.
func (s *loads) take(world *state.World) *follower {
	s.Lock()
	defer s.Unlock()
	i := slices.IndexFunc(s.all, func(l *load) bool { return l.world == world && l.finished && l.ready })
	if i < 0 {
		return nil
	}
	l := s.all[i]
	s.all = slices.Delete(s.all, i, i+1)
	return &l.follower
}

func (s *loads) fail(err error) {
	s.Lock()
	defer s.Unlock()
	s.failure = err
	for _, l := range s.all {
		if l.step != nil {
			l.settle(struct{}{}, err)
		}
	}
}

// serveLoads does a frame's share of the loading. An error is a failure of the device, and so the frame's too.
func (r *Renderer) serveLoads(slot *frames.Slot, mode Mode, quality Quality) error {
	s := &r.loads
	s.Lock()
	defer s.Unlock()
	s.all = slices.DeleteFunc(s.all, func(l *load) bool {
		unwanted := l.finished && !l.ready
		if unwanted {
			r.drop(&l.follower)
		}
		return unwanted
	})
	for _, l := range s.all {
		if l.step == nil {
			continue
		}
		done, err := l.step(slot, mode, quality)
		if err != nil {
			return err
		}
		if done {
			l.step = nil
			l.settle(struct{}{}, nil)
		}
		break // One a frame: each has an upload budget, and a semaphore, of which a frame can wait for only a few.
	}
	return nil
}

// usesShader reports whether the scene that is shown, or one that is loaded, has a user's shader.
func (r *Renderer) usesShader(shader *asset.Shader) bool {
	r.loads.Lock()
	defer r.loads.Unlock()
	return r.store.Uses(shader) || slices.ContainsFunc(r.loads.all, func(l *load) bool { return l.store != nil && l.store.Uses(shader) })
}

// destroy frees their stores, once the jobs and the frames have ended.
func (s *loads) destroy() {
	for _, l := range s.all {
		l.store.Destroy()
	}
	s.all = nil
}
