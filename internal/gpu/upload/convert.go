package upload

import (
	"image"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

// makers convert textures, on goroutines of their own, for a device that lacks their format.
type makers struct {
	started []*making
	turns   chan struct{} // Holds a token for each that is at work.
}

// making is one conversion. Its levels belong to its goroutine until done is closed.
type making struct {
	ticket    *Ticket
	levels    [][]byte
	cancelled atomic.Bool
	done      chan struct{}
}

// ConvertedImage is Image for levels in a format that falls back to the image's. They are converted in the background,
// and join the queue when they are ready, so Send never waits for one. SendAll does.
func (q *Queue) ConvertedImage(to *vk.Image, levels [][]byte, from texel.Format) *Ticket {
	format, size, layers := texel.Format(to.Format()), to.Size(), to.Layers()
	m := &making{done: make(chan struct{})}
	m.ticket = &Ticket{queue: q, image: to, layout: format.Layout(), making: m}
	m.ticket.left = layers * int(format.Layout().ChainBytes(size, len(levels)))
	q.pending += m.ticket.left
	if q.makers.turns == nil {
		// The other cores are left to the frames.
		q.makers.turns = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))
	}
	q.makers.started = append(q.makers.started, m)
	go func(turns chan struct{}) {
		defer close(m.done)
		turns <- struct{}{}
		defer func() { <-turns }()
		for level, texels := range levels {
			m.levels = append(m.levels, m.convert(format, texels, from, texel.LevelSize(size, level), layers))
		}
	}(q.makers.turns)
	return m.ticket
}

// convert goes a band at a time, to notice soon if it is cancelled.
func (m *making) convert(to texel.Format, source []byte, from texel.Format, size image.Point, layers int) []byte {
	const bandRows = 64
	if m.cancelled.Load() {
		return nil
	}
	level := make([]byte, layers*to.Layout().Bytes(size))
	out := level
	for range layers {
		for y := 0; y < size.Y && !m.cancelled.Load(); y += bandRows {
			band := image.Pt(size.X, min(bandRows, size.Y-y))
			texel.Convert(out, to, source, from, band)
			out, source = out[to.Layout().Bytes(band):], source[from.Layout().Bytes(band):]
			runtime.Gosched() // The frame's workers may be waiting for this core.
		}
	}
	return level
}

// takeMade queues the conversions that have ended, or waits for them all.
func (q *Queue) takeMade(wait bool) {
	q.makers.started = slices.DeleteFunc(q.makers.started, func(m *making) bool {
		if wait {
			<-m.done
		}
		select {
		case <-m.done:
		default:
			return false
		}
		if !m.cancelled.Load() {
			m.ticket.levels, m.ticket.making = m.levels, nil
			q.link(m.ticket)
		}
		return true
	})
}
