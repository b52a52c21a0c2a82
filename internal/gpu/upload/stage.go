package upload

import (
	"fmt"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/vk"
)

const (
	// laterUses is all that a frame may do with an uploaded range.
	laterUses = vk.UseDrawing | vk.UseCopyFrom | vk.UseCopyTo

	// overflowSize is the most that StageAll asks for at once.
	overflowSize = 64 << 20
)

// lane is what one slot's uploads use. The slot's fence guards it.
type lane struct {
	frame    uint64       // The last that staged here.
	staging  *vk.Buffer   // As large as the budget.
	overflow []*vk.Buffer // Kept for one frame only.

	pool   *vk.CommandPool // These two are for a transfer queue.
	copied *vk.Semaphore
}

// Stage puts up to a budget of uploads into a frame, and goes over only for an image's row, or
// level, that cannot be cut any smaller. Call it or StageAll once in every frame, before adding
// commands that use the data. After an error, the frame must not be submitted.
func (q *Queue) Stage(slot *frames.Slot) error { return q.stage(slot, false) }

// StageAll puts every upload into a frame, whatever the budget. The extra staging memory is
// freed when the slot next comes round.
func (q *Queue) StageAll(slot *frames.Slot) error { return q.stage(slot, true) }

func (q *Queue) stage(slot *frames.Slot, all bool) error {
	l := &q.lanes[slot.Index]
	if l.frame == slot.Frame {
		return fmt.Errorf("uploads were staged twice in frame %d", slot.Frame)
	}
	l.frame = slot.Frame
	l.shrink()
	if q.front() == nil {
		return nil
	}
	if err := q.fill(l, slot, all); err != nil {
		return err
	}
	if !q.dedicated {
		slot.Commands.Append(&q.batch.copies)
		return nil
	}
	return q.submit(l, slot)
}

// fill writes the frame's copies to the batch, and their hand-overs to the slot.
func (q *Queue) fill(l *lane, slot *frames.Slot, all bool) (err error) {
	if l.staging == nil {
		if l.staging, err = q.newStaging(q.budget); err != nil {
			return err
		}
	}
	q.batch.begin(q.dedicated, &slot.Commands)
	before := q.pending
	q.drain(l.staging, slot.Frame)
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
		q.drain(extra, slot.Frame)
	}
	q.batch.end()
	return nil
}

func (q *Queue) newStaging(size int) (*vk.Buffer, error) {
	return q.device.NewBuffer(vk.BufferConfig{Name: "upload staging", Size: size, Memory: vk.HostMemory})
}

// drain stages uploads in order, until one does not fit whole.
func (q *Queue) drain(staging *vk.Buffer, frame uint64) {
	q.batch.use(staging)
	for t := q.front(); t != nil; t = q.front() {
		left := t.left
		if t.image != nil {
			q.batch.stageImage(t, q.rows)
		} else {
			q.batch.stageBuffer(t)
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
	size := levelSize(t.image, t.level)
	rows := size.Y - t.row
	if q.rows > 0 {
		rows = min(rows, q.rows)
	}
	return rows * size.X * t.image.Format().Size()
}

func (q *Queue) submit(l *lane, slot *frames.Slot) (err error) {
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
	commands, err := l.pool.RecordPrimary(&q.batch.copies)
	if err != nil {
		return err
	}
	if err := q.device.Submit(vk.Submission{Queue: vk.TransferQueue, Commands: commands, Signal: l.copied}); err != nil {
		return err
	}
	slot.WaitFor(l.copied, laterUses)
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
	l.staging.Destroy()
	l.pool.Destroy()
	l.copied.Destroy()
	*l = lane{}
}
