package upload

import (
	"fmt"
	"slices"

	"github.com/weft/weft/vk"
)

const (
	// laterUses is all that a frame may do with an uploaded range.
	laterUses = vk.UseDrawing | vk.UseCopyFrom | vk.UseCopyTo

	// overflowSize is the most that SendAll asks for at once.
	overflowSize = 64 << 20
)

// lane is what one slot's uploads use. The slot's fence guards it.
type lane struct {
	frame    uint64       // The last that staged here.
	staging  *vk.Buffer   // As large as the budget.
	overflow []*vk.Buffer // Kept for one frame only.

	patches, vertices patches

	pool   *vk.CommandPool // These two are for a transfer queue.
	copied *vk.Semaphore
}

// Frame is the frame that has begun.
type Frame struct {
	Slot     int
	Number   uint64 // From 1.
	Commands *vk.Stream
	Waiter
}

// Waiter holds some of a frame's work back until a semaphore is signalled.
type Waiter interface {
	WaitFor(semaphore *vk.Semaphore, before vk.Use)
}

// Send puts up to a budget of uploads into a frame, and goes over only for an image's row, or
// level, that cannot be cut any smaller. Call it or SendAll once in every frame, before adding
// commands that use the data. After an error, the frame must not be submitted.
func (q *Queue) Send(frame Frame) error { return q.send(frame, false) }

// SendAll puts every upload into a frame, whatever the budget. The extra staging memory is
// freed when the slot next comes round.
func (q *Queue) SendAll(frame Frame) error { return q.send(frame, true) }

func (q *Queue) send(frame Frame, all bool) error {
	l := &q.lanes[frame.Slot]
	if l.frame == frame.Number {
		return fmt.Errorf("uploads were staged twice in frame %d", frame.Number)
	}
	l.frame = frame.Number
	l.shrink()
	l.patches.begin()
	l.vertices.begin()
	q.takeMade(all)
	if q.front() == nil {
		return nil
	}
	if err := q.fill(l, frame, all); err != nil {
		return err
	}
	if !q.dedicated {
		frame.Commands.Append(&q.copier.copies)
		return nil
	}
	return q.submit(l, frame)
}

// fill writes the frame's copies to the copier, and their hand-overs to its commands.
func (q *Queue) fill(l *lane, frame Frame, all bool) (err error) {
	if l.staging == nil {
		if l.staging, err = q.newStaging(q.budget); err != nil {
			return err
		}
	}
	q.copier.begin(q.dedicated, frame.Commands)
	before := q.pending
	q.drain(l.staging, frame.Number)
	for q.front() != nil && (all || q.pending == before) {
		size := q.smallestPiece(q.first)
		if all {
			size = max(size, min(overflowSize, q.pending+q.pending/8)) // The eighth is for alignment.
		}
		extra, err := q.newStaging(size)
		if err != nil {
			return err
		}
		l.overflow = append(l.overflow, extra)
		q.drain(extra, frame.Number)
	}
	q.copier.end()
	return nil
}

func (q *Queue) newStaging(size int) (*vk.Buffer, error) {
	return q.device.NewBuffer(vk.BufferConfig{Name: "upload staging", Size: size, Memory: vk.HostMemory})
}

// drain stages uploads in order, until one does not fit whole.
func (q *Queue) drain(staging *vk.Buffer, frame uint64) {
	q.copier.use(staging)
	for t := q.front(); t != nil; t = q.front() {
		left := t.left
		if t.image != nil {
			q.copier.copyImage(t, q.rows)
		} else {
			q.copier.copyBuffer(t)
		}
		q.pending -= left - t.left
		if t.left > 0 {
			return
		}
		t.frame = frame
		t.release()
	}
}

func (q *Queue) smallestPiece(t *Ticket) int {
	if t.image == nil {
		return 1
	}
	height, pitch := t.rows()
	rows := height - t.row
	if q.rows > 0 {
		rows = min(rows, q.rows)
	}
	return rows * pitch
}

func (q *Queue) submit(l *lane, frame Frame) (err error) {
	if l.pool == nil {
		if l.pool, err = q.device.NewCommandPool("uploads", vk.TransferQueue); err != nil {
			return err
		}
	}
	if l.copied == nil {
		if l.copied, err = q.device.NewSemaphore("uploads copied"); err != nil {
			return err
		}
	}
	if err := l.pool.Reset(); err != nil {
		return err
	}
	commands, err := l.pool.RecordPrimary(&q.copier.copies)
	if err != nil {
		return err
	}
	if err := q.device.Submit(vk.Submission{Queue: vk.TransferQueue, Commands: commands, Signal: l.copied}); err != nil {
		return err
	}
	frame.WaitFor(l.copied, laterUses)
	return nil
}

func (l *lane) shrink() {
	for _, buffer := range l.overflow {
		buffer.Destroy()
	}
	l.overflow = nil
}

func (l *lane) destroy() {
	l.shrink()
	for _, buffer := range slices.Concat(l.patches.buffers, l.vertices.buffers) {
		buffer.Destroy()
	}
	l.staging.Destroy()
	l.pool.Destroy()
	l.copied.Destroy()
	*l = lane{}
}
