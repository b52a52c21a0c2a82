package vk

// #include "bridge.h"
import "C"

// Barrier makes the later uses of all buffers wait for the earlier ones, those of earlier
// submissions to the queue included.
func (s *Stream) Barrier(earlier, later Use) {
	before, after := earlier.before(), later.after()
	s.put(opBarrier, uint64(before.stages), uint64(after.stages), uint64(before.access), uint64(after.access))
}

// ImageBarrier readies a whole image for another use. If the earlier use is 0, the contents are
// discarded, and only an image that is to be copied to waits for anything: for earlier copies.
func (s *Stream) ImageBarrier(m *Image, earlier, later Use) {
	before := earlier.before()
	if earlier == 0 && later == UseCopyTo {
		// Its memory may have held an image whose upload was cancelled. Older validation layers
		// don't see that a frame's fence has covered that copy on the transfer queue.
		before = UseCopyTo.before()
	}
	s.imageBarrier(m, earlier, later, before, later.after(), false)
}

func (s *Stream) imageBarrier(m *Image, earlier, later Use, before, after scope, handOver bool) {
	s.put(opImageBarrier, uint64(before.stages), uint64(after.stages), uint64(before.access), uint64(after.access), uint64(bool32(handOver)),
		m.word(), uint64(earlier.layout(m.format)), uint64(later.layout(m.format)), m.aspect(), uint64(m.levels), uint64(m.layers))
}

// HandOverBuffer passes a range that the transfer queue has copied to over to the graphics
// queue, by writing the release to one's stream and the acquisition to the other's. The graphics
// submission must wait, before the later use, for a semaphore that the transfer signals.
func HandOverBuffer(transfer, graphics *Stream, buffer *Buffer, offset, size int, later Use) {
	put := func(s *Stream, before, after scope) {
		s.put(opBufferBarrier, uint64(before.stages), uint64(after.stages), uint64(before.access), uint64(after.access), 1,
			buffer.word(), uint64(offset), uint64(size))
	}
	put(transfer, UseCopyTo.before(), Use(0).after())
	put(graphics, scope{stages: later.after().stages}, later.after())
}

// HandOverImage is HandOverBuffer for a whole image, which it also readies for the later use.
func HandOverImage(transfer, graphics *Stream, m *Image, later Use) {
	transfer.imageBarrier(m, UseCopyTo, later, UseCopyTo.before(), Use(0).after(), true)
	graphics.imageBarrier(m, UseCopyTo, later, scope{stages: later.after().stages}, later.after(), true)
}

// Transition readies part of an image for another use. It is a plain value.
type Transition struct {
	Subimage
	Earlier Use // All that the later use must wait for.
	From    Use // The use that it is ready for now. With 0, its contents are discarded.
	Later   Use
}

// awaited adds copies for an image that is discarded, for the reason that ImageBarrier has.
func (t Transition) awaited() Use {
	if t.From == 0 {
		return t.Earlier | UseCopyTo
	}
	return t.Earlier
}

// Transitions is Barrier, unless later is 0, together with some transitions. It makes as few commands as it can.
func (s *Stream) Transitions(earlier, later Use, images ...Transition) {
	for later != 0 || len(images) > 0 {
		some := images[:min(len(images), C.MAX_TRANSITIONS)]
		allEarlier, allLater := earlier, later
		for _, t := range some {
			allEarlier, allLater = allEarlier|t.awaited(), allLater|t.Later
		}
		s.words = append(s.words, header(opTransitions, 4+C.TRANSITION_WORDS*len(some)),
			uint64(allEarlier.before().stages), uint64(allLater.after().stages), uint64(earlier.before().access), uint64(later.after().access))
		for _, t := range some {
			m, part := t.Image, t.counted()
			s.words = append(s.words, uint64(t.awaited().before().access), uint64(t.Later.after().access),
				uint64(t.From.layout(m.format)), uint64(t.Later.layout(m.format)), m.word(), m.aspect(),
				uint64(part.Level), uint64(part.Levels), uint64(part.Layer), uint64(part.Layers))
		}
		earlier, later, images = 0, 0, images[len(some):]
	}
}
