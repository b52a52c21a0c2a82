package render

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/weft/weft/internal/gpu/passes"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// MainView stands for the first view that is on the screen, whose camera is Scene.Camera.
const MainView = passes.FirstOnScreen

// Measure returns the colour, depth and objects of one view in the next frame, once the GPU has drawn it. view is its
// place among those of Scene.SetViews, or MainView. That frame draws the view's shapes once more, and waits for any
// pipeline that it lacks for that, but no frame waits for the GPU. So a tick may poll the future, but must not wait
// for it. Without Realtime, a tick that asks gets the measurement of that very tick.
//
// The future fails, and the run goes on, if the frame doesn't draw the view.
func (r *Renderer) Measure(ctx context.Context, view int) *job.Future[*Measurement] {
	future, settle := job.NewPromise[*Measurement](ctx)
	switch {
	case view < MainView || view >= scene.MaxViews:
		settle(nil, fmt.Errorf("cannot measure view %d: views are numbered from 0 to %d", view, scene.MaxViews-1))
	case r.config.RecordOnly:
		settle(nil, errors.New("cannot measure with RecordOnly, which draws nothing"))
	default:
		r.measurements.ask(question{view, settle})
	}
	return future
}

// A readback buffer that this many frames have not used is freed.
const readbackPatience = 120

type measurements struct {
	mutex   sync.Mutex
	asked   []question
	failure error // Why no frame will come.

	released releasedMeasurements

	// These belong to whoever runs the frames.
	underWay []*readback // In the order of their frames.
	spare    []*readback
}

type question struct {
	view   int
	settle func(*Measurement, error) bool
}

// readback answers all of a frame's questions about one view. In real time a slow frame has those of many ticks, and work
// on the GPU for each would make the next one slower still. Its buffer serves that view again in later frames.
type readback struct {
	passes.Measurement
	questions []question
	frame     uint64
	tick      int64
}

func (m *measurements) ask(q question) {
	m.mutex.Lock()
	failure := m.failure
	if failure == nil {
		m.asked = append(m.asked, q)
	}
	m.mutex.Unlock()
	if failure != nil {
		q.settle(nil, failure)
	}
}

// request ties the new questions to the frame that has begun, and appends what its passes must do.
func (m *measurements) request(wanted []*passes.Measurement, frame uint64, tick int64) []*passes.Measurement {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, q := range m.asked {
		i := slices.IndexFunc(m.underWay, func(b *readback) bool { return b.frame == frame && b.View == q.view })
		if i < 0 {
			b := m.takeSpare(q.view)
			b.Measurement = passes.Measurement{View: q.view, Buffer: b.Buffer}
			b.frame, b.tick = frame, tick
			i = len(m.underWay)
			m.underWay, wanted = append(m.underWay, b), append(wanted, &b.Measurement)
		}
		m.underWay[i].questions = append(m.underWay[i].questions, q)
	}
	clear(m.asked)
	m.asked = m.asked[:0]
	m.spare = slices.DeleteFunc(m.spare, func(b *readback) bool {
		idle := frame-b.frame > readbackPatience
		if idle {
			b.Buffer.Destroy()
		}
		return idle
	})
	return wanted
}

func (m *measurements) takeSpare(view int) *readback {
	i := slices.IndexFunc(m.spare, func(b *readback) bool { return b.View == view })
	if i < 0 {
		return new(readback)
	}
	b := m.spare[i]
	m.spare = slices.Delete(m.spare, i, i+1)
	return b
}

// deliver settles those of the frames up to one, which the GPU has finished.
func (m *measurements) deliver(finished uint64) {
	for len(m.underWay) > 0 && m.underWay[0].frame <= finished {
		b := m.underWay[0]
		for _, q := range b.questions {
			m.answer(q, b)
		}
		clear(b.questions)
		b.questions = b.questions[:0]
		m.underWay, m.spare = slices.Delete(m.underWay, 0, 1), append(m.spare, b)
	}
}

func (m *measurements) answer(q question, b *readback) {
	if err := b.check(); err != nil {
		q.settle(nil, err)
		return
	}
	result := m.released.take(b.Size)
	result.fill(b)
	if !q.settle(result, nil) {
		result.Release()
	}
}

func (b *readback) check() error {
	switch {
	case b.Err != nil:
		return fmt.Errorf("cannot measure a view of %dx%d: %w", b.Size.X, b.Size.Y, b.Err)
	case b.Drawn:
		return nil
	case b.View == MainView:
		return errors.New("cannot measure the main view: the frame has no view on the screen")
	}
	return fmt.Errorf("cannot measure view %d: the scene has none, or its viewport is empty, or its target is released or refused", b.View)
}

// finishMeasuring waits for the frames that measure, as a run ends. The ring keeps a failure of that.
func (r *Renderer) finishMeasuring() {
	m := &r.measurements
	if len(m.underWay) == 0 {
		return
	}
	if last := m.underWay[len(m.underWay)-1].frame; r.ring.Wait(last) == nil {
		m.deliver(last)
	}
}

// fail is for whoever runs the frames, once no more will come.
func (m *measurements) fail(err error) {
	m.mutex.Lock()
	asked := m.asked
	m.asked, m.failure = nil, err
	m.mutex.Unlock()
	for _, b := range m.underWay {
		asked = append(asked, b.questions...)
	}
	for _, q := range asked {
		q.settle(nil, err)
	}
}

// destroy frees the buffers, which no frame may be using.
func (m *measurements) destroy() {
	for _, b := range slices.Concat(m.underWay, m.spare) {
		b.Buffer.Destroy()
	}
	m.underWay, m.spare = nil, nil
}
