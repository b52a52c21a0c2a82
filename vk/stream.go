package vk

// #include "bridge.h"
import "C"

import (
	"image"
	"iter"
	"math"
)

// Op is the kind of a command.
type Op uint32

// Each Op comes from the Stream method of that name.
const (
	OpBindPipeline        Op = C.OP_BIND_PIPELINE
	OpBindSet             Op = C.OP_BIND_SET
	OpBindVertices        Op = C.OP_BIND_VERTICES
	OpBindIndices         Op = C.OP_BIND_INDICES
	OpViewport            Op = C.OP_VIEWPORT
	OpScissor             Op = C.OP_SCISSOR
	OpDraw                Op = C.OP_DRAW
	OpDrawIndexed         Op = C.OP_DRAW_INDEXED
	OpDrawIndexedEach     Op = C.OP_DRAW_INDEXED_EACH
	OpDrawIndexedIndirect Op = C.OP_DRAW_INDEXED_INDIRECT
	OpBeginPass           Op = C.OP_BEGIN_PASS
	OpEndPass             Op = C.OP_END_PASS
	OpExecute             Op = C.OP_EXECUTE
	OpCopyBuffer          Op = C.OP_COPY_BUFFER
	OpCopyToImage         Op = C.OP_COPY_TO_IMAGE
	OpCopyFromImage       Op = C.OP_COPY_FROM_IMAGE
	OpBarrier             Op = C.OP_BARRIER
	OpBufferBarrier       Op = C.OP_BUFFER_BARRIER
	OpImageBarrier        Op = C.OP_IMAGE_BARRIER
	OpResetTimestamps     Op = C.OP_RESET_TIMESTAMPS
	OpTimestamp           Op = C.OP_TIMESTAMP
	OpCopyTimestamps      Op = C.OP_COPY_TIMESTAMPS
)

// Stream is a list of commands in memory that holds no pointers. The zero value is empty and
// ready. It does not keep the objects that it names alive. One goroutine at a time may use it.
//
// The methods from BindPipeline to DrawIndexedIndirect are for secondaries, which inherit no
// state. The rest are for primaries.
type Stream struct{ words []uint64 }

// Command is one entry of a stream. For binds and draws, Args begins with the method's arguments
// in order, with an object as its Handle. Other commands' Args may change.
type Command struct {
	Op   Op
	Args []uint64
}

// Reset empties the stream and keeps its capacity.
func (s *Stream) Reset() { s.words = s.words[:0] }

// Empty reports whether the stream has no commands.
func (s *Stream) Empty() bool { return len(s.words) == 0 }

// Append adds another stream's commands.
func (s *Stream) Append(other *Stream) { s.words = append(s.words, other.words...) }

// Commands yields the commands in order. Their Args alias the stream.
func (s *Stream) Commands() iter.Seq[Command] {
	return func(yield func(Command) bool) {
		for words := s.words; len(words) > 0; {
			end := 1 + words[0]>>32
			if !yield(Command{Op(words[0]), words[1:end:end]}) {
				return
			}
			words = words[end:]
		}
	}
}

func header(op Op, arguments int) uint64 { return uint64(op) | uint64(arguments)<<32 }

func (s *Stream) put(op Op, arguments ...uint64) {
	s.words = append(append(s.words, header(op, len(arguments))), arguments...)
}

func number(f float32) uint64 { return uint64(math.Float32bits(f)) }

// BindPipeline chooses the pipeline for the draws that follow.
func (s *Stream) BindPipeline(pipeline *Pipeline) { s.put(OpBindPipeline, pipeline.Handle()) }

// BindSet binds a descriptor set, with an offset for each dynamic buffer in binding order.
func (s *Stream) BindSet(layout *PipelineLayout, index int, set *Set, offsets ...uint32) {
	if len(offsets) > C.MAX_DYNAMIC_OFFSETS {
		panic("vk: more dynamic offsets than Vulkan guarantees")
	}
	s.words = append(s.words, header(OpBindSet, 3+len(offsets)), layout.Handle(), uint64(index), set.Handle())
	for _, offset := range offsets {
		s.words = append(s.words, uint64(offset))
	}
}

// BindVertices binds a vertex buffer.
func (s *Stream) BindVertices(binding int, buffer *Buffer, offset int) {
	s.put(OpBindVertices, uint64(binding), buffer.Handle(), uint64(offset))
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
	s.put(OpBindIndices, buffer.Handle(), uint64(offset), uint64(kind))
}

// Viewport maps clip space to pixels, with y = -1 at the top. To flip that, start at the bottom
// and give a negative height.
func (s *Stream) Viewport(x, y, width, height float32) {
	s.put(OpViewport, number(x), number(y), number(width), number(height))
}

// Scissor limits drawing to an area, which has no negative coordinate.
func (s *Stream) Scissor(area image.Rectangle) {
	s.put(OpScissor, uint64(area.Min.X), uint64(area.Min.Y), uint64(area.Dx()), uint64(area.Dy()))
}

// Draw is vkCmdDraw.
func (s *Stream) Draw(vertices, instances, firstVertex, firstInstance uint32) {
	s.words = append(s.words, header(OpDraw, 4), uint64(vertices), uint64(instances), uint64(firstVertex), uint64(firstInstance))
}

// DrawIndexed is vkCmdDrawIndexed.
func (s *Stream) DrawIndexed(indices, instances, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
	s.words = append(s.words, header(OpDrawIndexed, 5),
		uint64(indices), uint64(instances), uint64(firstIndex), uint64(vertexOffset), uint64(firstInstance))
}

// DrawIndexedEach draws what DrawIndexed would, with a vkCmdDrawIndexed for each instance.
// It is one entry in the stream, however many there are.
func (s *Stream) DrawIndexedEach(indices, instances, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
	s.words = append(s.words, header(OpDrawIndexedEach, 5),
		uint64(indices), uint64(instances), uint64(firstIndex), uint64(vertexOffset), uint64(firstInstance))
}

// IndirectDraw is one draw as the GPU reads it from a buffer.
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
	s.put(OpDrawIndexedIndirect, buffer.Handle(), uint64(offset), uint64(draws), IndirectDrawSize)
}

// BeginPass starts a pass over a whole framebuffer, clearing colour to the given linear value
// and depth to the far plane. Only Execute may come before EndPass.
func (s *Stream) BeginPass(pass *Pass, target *Framebuffer, color [4]float32) {
	if pass.config.Color == 0 {
		color = [4]float32{} // The first clear value is then the depth's.
	}
	s.put(OpBeginPass, pass.Handle(), target.Handle(), uint64(target.size.X), uint64(target.size.Y),
		number(color[0]), number(color[1]), number(color[2]), number(color[3]))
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
		s.words[start] = header(OpExecute, count)
	} else {
		s.words = s.words[:start]
	}
}

// EndPass ends the pass.
func (s *Stream) EndPass() { s.put(OpEndPass) }
