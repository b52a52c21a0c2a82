package overlay

import (
	"sync"
	"time"

	"github.com/weft/weft/render"
)

const (
	graphFrames = 128
	meanSpan    = 300 * time.Millisecond // Numbers that changed in every frame could not be read.
)

// reading is what the overlay shows.
type reading struct {
	mean   render.Stats               // Times are means over the last whole span, and counts those of its last frame.
	frames [graphFrames]time.Duration // Oldest first.
}

// history carries statistics from the main thread to the game goroutine.
type history struct {
	sync.Mutex
	reading
	sum   render.Stats
	count time.Duration
}

func timesOf(s *render.Stats) [9]*time.Duration {
	return [...]*time.Duration{&s.Frame, &s.FenceWait, &s.TickWait, &s.Extract, &s.Record, &s.Submit, &s.Game, &s.GPU, &s.Latency}
}

func copyStats(to, from *render.Stats) {
	busy := append(to.Busy[:0], from.Busy...)
	*to = *from
	to.Busy = busy
}

func (h *history) add(s *render.Stats) {
	h.Lock()
	defer h.Unlock()
	copy(h.frames[:], h.frames[1:])
	h.frames[graphFrames-1] = s.Frame
	if h.count++; h.count == 1 {
		copyStats(&h.sum, s)
	} else {
		for i, sum := range timesOf(&h.sum) {
			*sum += *timesOf(s)[i]
		}
		for i, busy := range s.Busy {
			h.sum.Busy[i] += busy
		}
	}
	if h.sum.Frame < meanSpan && h.mean.Frame > 0 {
		return
	}
	copyStats(&h.mean, s)
	for i, sum := range timesOf(&h.sum) {
		*timesOf(&h.mean)[i] = *sum / h.count
	}
	for i, sum := range h.sum.Busy {
		h.mean.Busy[i] = sum / h.count
	}
	h.count = 0
}

func (h *history) read(into *reading) {
	h.Lock()
	defer h.Unlock()
	copyStats(&into.mean, &h.mean)
	into.frames = h.frames
}
