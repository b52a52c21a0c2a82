package vk

// #include "bridge.h"
import "C"

import "github.com/vulkan-go/vulkan"

// RecordNaive gives the same secondary as Record, with one call through vulkan-go for each
// Vulkan command, as a plain Go renderer would. It is the comparison for benchmarks and tests.
func (p *CommandPool) RecordNaive(pass *Pass, s *Stream) (CommandBuffer, error) {
	if pass == nil || s == nil {
		return 0, errNilRecording
	}
	commands, err := p.next(vulkan.CommandBufferLevelSecondary)
	if err != nil {
		return 0, err
	}
	d := p.device
	d.enter()
	results := C.Recorded{begin: C.weft_begin(d.bridge, commands, pass.handle)}
	if results.begin == C.VK_SUCCESS {
		at := 0
		for kind, arguments := range s.commands() {
			length := 1 + len(arguments)
			if !replayNaively(as[vulkan.CommandBuffer](commands), kind, arguments) {
				C.weft_replay(d.bridge, commands, (*C.uint64_t)(&s.words[at]), C.size_t(length))
			}
			at += length
		}
		results.end = C.weft_end(d.bridge, commands)
	}
	return d.recorded(commands, results)
}

// replayNaively declines the commands that take structs, which vulkan-go may free mid-call.
func replayNaively(c vulkan.CommandBuffer, kind op, a []uint64) bool {
	const graphics = vulkan.PipelineBindPointGraphics
	switch kind {
	case opBindPipeline:
		vulkan.CmdBindPipeline(c, graphics, as[vulkan.Pipeline](a[0]))
	case opBindSet:
		offsets := make([]uint32, len(a)-3)
		for i := range offsets {
			offsets[i] = uint32(a[3+i])
		}
		sets := []vulkan.DescriptorSet{as[vulkan.DescriptorSet](a[2])}
		vulkan.CmdBindDescriptorSets(c, graphics, as[vulkan.PipelineLayout](a[0]), uint32(a[1]), 1, sets, uint32(len(offsets)), offsets)
	case opBindVertices:
		vulkan.CmdBindVertexBuffers(c, uint32(a[0]), 1, []vulkan.Buffer{as[vulkan.Buffer](a[1])}, []vulkan.DeviceSize{vulkan.DeviceSize(a[2])})
	case opBindIndices:
		vulkan.CmdBindIndexBuffer(c, as[vulkan.Buffer](a[0]), vulkan.DeviceSize(a[1]), vulkan.IndexType(a[2]))
	case opDraw:
		vulkan.CmdDraw(c, uint32(a[0]), uint32(a[1]), uint32(a[2]), uint32(a[3]))
	case opDrawIndexed:
		vulkan.CmdDrawIndexed(c, uint32(a[0]), uint32(a[1]), uint32(a[2]), int32(a[3]), uint32(a[4]))
	case opDrawIndexedEach:
		for i := range uint32(a[1]) {
			vulkan.CmdDrawIndexed(c, uint32(a[0]), 1, uint32(a[2]), int32(a[3]), uint32(a[4])+i)
		}
	case opDrawIndexedIndirect:
		vulkan.CmdDrawIndexedIndirect(c, as[vulkan.Buffer](a[0]), vulkan.DeviceSize(a[1]), uint32(a[2]), uint32(a[3]))
	default:
		return false
	}
	return true
}
