package vk

// #include "bridge.h"
import "C"

import "image"

// Stream is a list of commands in memory that holds no pointers. The zero value is empty and
// ready. It does not keep the objects that it names alive. One goroutine at a time may use it.
//
// The methods from BindPipeline to DrawIndexedIndirect are for secondaries, which inherit no
// state. The rest are for primaries. Binds for compute, Push, labels and Timestamp suit both.
type Stream struct{ words []uint64 }

// Reset empties the stream and keeps its capacity.
func (s *Stream) Reset() { s.words = s.words[:0] }

// Empty reports whether the stream has no commands.
func (s *Stream) Empty() bool { return len(s.words) == 0 }

// Append adds another stream's commands.
func (s *Stream) Append(other *Stream) { s.words = append(s.words, other.words...) }

// BindPipeline chooses the pipeline for the draws or the dispatches that follow.
func (s *Stream) BindPipeline(pipeline *Pipeline) {
	if pipeline.compute {
		s.put(opBindComputePipeline, pipeline.word())
	} else {
		s.put(opBindPipeline, pipeline.word())
	}
}

// BindSet binds a descriptor set, with an offset for each dynamic buffer in binding order.
func (s *Stream) BindSet(layout *PipelineLayout, index int, set *Set, offsets ...uint32) {
	if len(offsets) > C.MAX_DYNAMIC_OFFSETS {
		panic("vk: more dynamic offsets than Vulkan guarantees")
	}
	kind := opBindSet
	if layout.compute {
		kind = opBindComputeSet
	}
	s.words = append(s.words, header(kind, 3+len(offsets)), layout.word(), uint64(index), set.word())
	for _, offset := range offsets {
		s.words = append(s.words, uint64(offset))
	}
}

// BindVertices binds a vertex buffer.
func (s *Stream) BindVertices(binding int, buffer *Buffer, offset int) {
	s.put(opBindVertices, uint64(binding), buffer.word(), uint64(offset))
}

// IndexType is the width of an index.
type IndexType uint32

// The widths of an index.
const (
	Index16 IndexType = iota
	Index32
)

// BindIndices binds the index buffer. For indirect draws keep the offset 0: lavapipe 22.3 ignores it.
func (s *Stream) BindIndices(buffer *Buffer, offset int, kind IndexType) {
	s.put(opBindIndices, buffer.word(), uint64(offset), uint64(kind))
}

// Viewport maps clip space to pixels, with y = -1 at the top. To flip that, start at the bottom
// and give a negative height.
func (s *Stream) Viewport(x, y, width, height float32) {
	s.put(opViewport, number(x), number(y), number(width), number(height))
}

// Scissor limits drawing to an area, which has no negative coordinate.
func (s *Stream) Scissor(area image.Rectangle) {
	s.put(opScissor, uint64(area.Min.X), uint64(area.Min.Y), uint64(area.Dx()), uint64(area.Dy()))
}

// Draw is vkCmdDraw.
func (s *Stream) Draw(vertices, instances, firstVertex, firstInstance uint32) {
	s.words = append(s.words, header(opDraw, 4), uint64(vertices), uint64(instances), uint64(firstVertex), uint64(firstInstance))
}

// DrawIndexed is vkCmdDrawIndexed.
func (s *Stream) DrawIndexed(indices, instances, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
	s.words = append(s.words, header(opDrawIndexed, 5),
		uint64(indices), uint64(instances), uint64(firstIndex), uint64(vertexOffset), uint64(firstInstance))
}

// DrawIndexedEach draws what DrawIndexed would, with a vkCmdDrawIndexed for each instance.
// It is one entry in the stream, however many there are.
func (s *Stream) DrawIndexedEach(indices, instances, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
	s.words = append(s.words, header(opDrawIndexedEach, 5),
		uint64(indices), uint64(instances), uint64(firstIndex), uint64(vertexOffset), uint64(firstInstance))
}

// IndirectDraw is one draw as the GPU reads it from a buffer. It is a plain value.
type IndirectDraw struct {
	Indices, Instances, FirstIndex uint32
	VertexOffset                   int32
	FirstInstance                  uint32
}

// IndirectDrawSize is the size of an IndirectDraw, and the stride between two.
const IndirectDrawSize = 20

// DrawIndexedIndirect makes the draws that a buffer holds. See Info.MultiDrawIndirect and
// Info.MaxIndirectDraws.
func (s *Stream) DrawIndexedIndirect(buffer *Buffer, offset, draws int) {
	s.put(opDrawIndexedIndirect, buffer.word(), uint64(offset), uint64(draws), IndirectDrawSize)
}

// BeginPass starts a pass over a whole framebuffer. Colour attachments that it clears get the given linear value,
// and depth the far plane. Only Execute may come before EndPass.
func (s *Stream) BeginPass(pass *Pass, target *Framebuffer, color [4]float32) {
	s.BeginPassClearing(pass, target, [MaxColors][4]float32{color, color, color, color})
}

// BeginPassClearing is BeginPass with a value for each colour attachment.
func (s *Stream) BeginPassClearing(pass *Pass, target *Framebuffer, colors [MaxColors][4]float32) {
	s.beginPass(opBeginPass, pass, target, colors)
}

// BeginInlinePass is BeginPassClearing for a pass whose draws follow in this stream. It cannot Execute secondaries.
func (s *Stream) BeginInlinePass(pass *Pass, target *Framebuffer, colors [MaxColors][4]float32) {
	s.beginPass(opBeginInlinePass, pass, target, colors)
}

func (s *Stream) beginPass(kind op, pass *Pass, target *Framebuffer, colors [MaxColors][4]float32) {
	s.words = append(s.words, header(kind, 4+4*pass.colors), pass.word(), target.word(), uint64(target.size.X), uint64(target.size.Y))
	for _, color := range colors[:pass.colors] {
		s.words = append(s.words, number(color[0]), number(color[1]), number(color[2]), number(color[3]))
	}
}

// Execute runs secondaries in order. It skips those that are 0.
func (s *Stream) Execute(secondaries ...CommandBuffer) {
	start := len(s.words)
	s.words = append(s.words, 0)
	for _, secondary := range secondaries {
		if secondary != 0 {
			s.words = append(s.words, uint64(secondary))
		}
	}
	if count := len(s.words) - start - 1; count > 0 {
		s.words[start] = header(opExecute, count)
	} else {
		s.words = s.words[:start]
	}
}

// EndPass ends the pass.
func (s *Stream) EndPass() { s.put(opEndPass) }
