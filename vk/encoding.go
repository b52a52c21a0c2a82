package vk

// #include "bridge.h"
import "C"

import (
	"fmt"
	"iter"
	"math"
	"strings"
)

// op is the kind of a command. In a stream, a command is a word with its op and its length, then a word for each
// argument. replay.c reads them.
type op uint32

const (
	opBindPipeline        op = C.OP_BIND_PIPELINE
	opBindSet             op = C.OP_BIND_SET
	opBindVertices        op = C.OP_BIND_VERTICES
	opBindIndices         op = C.OP_BIND_INDICES
	opViewport            op = C.OP_VIEWPORT
	opScissor             op = C.OP_SCISSOR
	opDraw                op = C.OP_DRAW
	opDrawIndexed         op = C.OP_DRAW_INDEXED
	opDrawIndexedEach     op = C.OP_DRAW_INDEXED_EACH
	opDrawIndexedIndirect op = C.OP_DRAW_INDEXED_INDIRECT
	opBeginPass           op = C.OP_BEGIN_PASS
	opBeginInlinePass     op = C.OP_BEGIN_INLINE_PASS
	opEndPass             op = C.OP_END_PASS
	opExecute             op = C.OP_EXECUTE
	opCopyBuffer          op = C.OP_COPY_BUFFER
	opCopyToImage         op = C.OP_COPY_TO_IMAGE
	opCopyFromImage       op = C.OP_COPY_FROM_IMAGE
	opBarrier             op = C.OP_BARRIER
	opBufferBarrier       op = C.OP_BUFFER_BARRIER
	opImageBarrier        op = C.OP_IMAGE_BARRIER
	opResetTimestamps     op = C.OP_RESET_TIMESTAMPS
	opTimestamp           op = C.OP_TIMESTAMP
	opCopyTimestamps      op = C.OP_COPY_TIMESTAMPS
	opBindComputePipeline op = C.OP_BIND_COMPUTE_PIPELINE
	opBindComputeSet      op = C.OP_BIND_COMPUTE_SET
	opPush                op = C.OP_PUSH
	opDispatch            op = C.OP_DISPATCH
	opTransitions         op = C.OP_TRANSITIONS
	opBeginLabel          op = C.OP_BEGIN_LABEL
	opEndLabel            op = C.OP_END_LABEL
	opCopyImage           op = C.OP_COPY_IMAGE
)

var opNames = [...]string{
	opBindPipeline:        "BindPipeline",
	opBindSet:             "BindSet",
	opBindVertices:        "BindVertices",
	opBindIndices:         "BindIndices",
	opViewport:            "Viewport",
	opScissor:             "Scissor",
	opDraw:                "Draw",
	opDrawIndexed:         "DrawIndexed",
	opDrawIndexedEach:     "DrawIndexedEach",
	opDrawIndexedIndirect: "DrawIndexedIndirect",
	opBeginPass:           "BeginPass",
	opBeginInlinePass:     "BeginInlinePass",
	opEndPass:             "EndPass",
	opExecute:             "Execute",
	opCopyBuffer:          "CopyBuffer",
	opCopyToImage:         "CopyToImage",
	opCopyFromImage:       "CopyFromImage",
	opBarrier:             "Barrier",
	opBufferBarrier:       "BufferBarrier",
	opImageBarrier:        "ImageBarrier",
	opResetTimestamps:     "ResetTimestamps",
	opTimestamp:           "Timestamp",
	opCopyTimestamps:      "CopyTimestamps",
	opBindComputePipeline: "BindComputePipeline",
	opBindComputeSet:      "BindComputeSet",
	opPush:                "Push",
	opDispatch:            "Dispatch",
	opTransitions:         "Transitions",
	opBeginLabel:          "BeginLabel",
	opEndLabel:            "EndLabel",
	opCopyImage:           "CopyImage",
}

func header(kind op, arguments int) uint64 { return uint64(kind) | uint64(arguments)<<32 }

func (s *Stream) put(kind op, arguments ...uint64) {
	s.words = append(append(s.words, header(kind, len(arguments))), arguments...)
}

func number(f float32) uint64 { return uint64(math.Float32bits(f)) }

// commands yields each command's kind and arguments, which alias the stream.
func (s *Stream) commands() iter.Seq2[op, []uint64] {
	return func(yield func(op, []uint64) bool) {
		for words := s.words; len(words) > 0; {
			end := 1 + words[0]>>32
			if !yield(op(words[0]), words[1:end:end]) {
				return
			}
			words = words[end:]
		}
	}
}

// String lists the commands for debugging, one to a line. The form may change.
func (s *Stream) String() string {
	var text strings.Builder
	for kind, arguments := range s.commands() {
		fmt.Fprintln(&text, opNames[kind], arguments)
	}
	return text.String()
}
