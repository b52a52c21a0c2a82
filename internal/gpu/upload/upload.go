// Package upload moves meshes and textures into device memory, in order, a few megabytes a frame.
//
// Where the device has a transfer queue, a frame's copies are submitted there as soon as they are
// staged, and run while the GPU is still drawing earlier frames. The frame then waits for them.
// So on any device, data can be drawn in the very frame that stages its last byte, and a frame's
// fence covers its uploads: a destination is retired like anything else that the frame used.
package upload

import (
	"cmp"
	"fmt"

	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

// DefaultBudget is the bytes staged in a frame, unless New is told otherwise.
const DefaultBudget = 4 << 20

// Queue is the uploads that are waiting. It and its tickets belong to the goroutine that runs
// the frames.
type Queue struct {
	device *vk.Device
	budget int
	// dedicated says that copies go to a transfer queue, and rows is then vk.Info.TransferRows.
	dedicated bool
	rows      int

	first, last *Ticket
	pending     int // Bytes not yet staged.
	makers      makers

	lanes  [limits.FramesInFlight]lane // By slot.
	copier copier
	fills  fills
}

// New returns an empty queue. It takes no device memory until something is staged.
func New(device *vk.Device, budget int) *Queue {
	info := device.Info()
	q := &Queue{device: device, budget: cmp.Or(max(0, budget), DefaultBudget), dedicated: info.TransferQueue, rows: 1}
	if q.dedicated {
		q.rows = info.TransferRows
	}
	return q
}

// Ticket is one upload.
type Ticket struct {
	queue *Queue // Nil once it is staged or cancelled.
	next  *Ticket
	frame uint64 // The first that may draw the data, or 0 until its last byte is staged.
	left  int    // Bytes.

	buffer *vk.Buffer
	offset int    // Where data goes.
	data   []byte // What is left.

	image             *vk.Image
	levels            [][]byte
	layout            texel.Layout
	level, layer, row int     // The next row of blocks to go.
	making            *making // While its levels are being made.
}

// Ready reports whether the frame last staged, and every later one, may draw the data.
func (t *Ticket) Ready() bool { return t.frame != 0 }

// Cancel drops what has not been staged. Frames already begun may still write the destination,
// so retire it. Cancel is safe on nil, and does nothing to a ticket that is ready.
func (t *Ticket) Cancel() {
	if t != nil && t.queue != nil {
		t.queue.pending -= t.left
		if t.making != nil {
			t.making.cancelled.Store(true)
		}
		t.release()
	}
}

func (t *Ticket) release() { *t = Ticket{next: t.next, frame: t.frame} }

// Buffer queues bytes for a range of a buffer. They must not change until the ticket is ready.
// No frame in flight may use the range, and until it is ready no command may touch it: on a
// transfer queue, a frame's uploads come before all of that frame's own commands.
func (q *Queue) Buffer(to *vk.Buffer, offset int, data []byte) *Ticket {
	if offset < 0 || offset+len(data) > to.Size() {
		panic(fmt.Sprintf("upload: %d bytes at %d do not fit a buffer of %d", len(data), offset, to.Size()))
	}
	return q.push(&Ticket{buffer: to, offset: offset, data: data, left: len(data)})
}

// Image queues every mip level of a new image, largest first and each with its layers tightly packed,
// and leaves it ready for sampling. They must not change until the ticket is ready.
func (q *Queue) Image(to *vk.Image, levels [][]byte) *Ticket {
	if len(levels) != to.Levels() {
		panic(fmt.Sprintf("upload: %d levels for an image that has %d", len(levels), to.Levels()))
	}
	t := &Ticket{image: to, levels: levels, layout: texel.Format(to.Format()).Layout()}
	for level, texels := range levels {
		size := texel.LevelSize(to.Size(), level)
		if len(texels) != t.layout.Bytes(size)*to.Layers() {
			panic(fmt.Sprintf("upload: %d bytes for level %d, which is %dx%d", len(texels), level, size.X, size.Y))
		}
		t.left += len(texels)
	}
	return q.push(t)
}

func (q *Queue) push(t *Ticket) *Ticket {
	t.queue = q
	q.pending += t.left
	q.link(t)
	return t
}

func (q *Queue) link(t *Ticket) {
	if q.first == nil {
		q.first = t
	} else {
		q.last.next = t
	}
	q.last = t
}

// front returns the oldest live ticket, and unlinks those before it.
func (q *Queue) front() *Ticket {
	for q.first != nil && q.first.queue == nil {
		done := q.first
		q.first, done.next = done.next, nil
	}
	return q.first
}

// Pending returns the bytes that are not yet staged.
func (q *Queue) Pending() int { return q.pending }

// Destroy cancels every upload and frees the staging memory. No frame may be in flight.
func (q *Queue) Destroy() {
	for _, m := range q.makers.started {
		m.ticket.Cancel()
	}
	q.takeMade(true)
	for q.front() != nil {
		q.first.Cancel()
	}
	for i := range q.lanes {
		q.lanes[i].destroy()
	}
}
