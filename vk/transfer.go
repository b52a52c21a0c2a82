package vk

import (
	"image"
	"slices"
)

// Region is one range of a copy between buffers: its two offsets and its size.
type Region struct{ From, To, Size int }

// CopyBuffer copies ranges that are not empty and do not overlap.
func (s *Stream) CopyBuffer(from, to *Buffer, regions ...Region) {
	const most = 64 // The validation layer compares every region of a command with every other.
	for part := range slices.Chunk(regions, most) {
		s.words = append(s.words, header(opCopyBuffer, 2+3*len(part)), from.word(), to.word())
		for _, r := range part {
			s.words = append(s.words, uint64(r.From), uint64(r.To), uint64(r.Size))
		}
	}
}

// CopyToImage fills an area of a mip level, in the first layer, from tightly packed rows.
// The image must be ready for UseCopyTo, and the offset a multiple of 4 and of a texel.
func (s *Stream) CopyToImage(from *Buffer, offset int, to *Image, level int, area image.Rectangle) {
	s.copyImage(opCopyToImage, from, offset, to, level, area)
}

// CopyFromImage is the reverse of CopyToImage. The image must be ready for UseCopyFrom.
func (s *Stream) CopyFromImage(from *Image, level int, area image.Rectangle, to *Buffer, offset int) {
	s.copyImage(opCopyFromImage, to, offset, from, level, area)
}

func (s *Stream) copyImage(kind op, buffer *Buffer, offset int, m *Image, level int, area image.Rectangle) {
	s.put(kind, buffer.word(), m.word(), uint64(offset), m.aspect(), uint64(level),
		uint64(area.Min.X), uint64(area.Min.Y), uint64(area.Dx()), uint64(area.Dy()))
}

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
