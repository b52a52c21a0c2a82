package vk

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// CommandBuffer is a recorded primary or secondary, to be run once. It is valid until its pool
// is reset.
type CommandBuffer uint64

// CommandPool records command buffers, and reuses them after each Reset. One goroutine at a
// time may use it, so give each worker its own for each frame in flight.
type CommandPool struct {
	object
	levels [2]struct { // By vulkan.CommandBufferLevel.
		buffers []C.Handle
		used    int
	}
}

// NewCommandPool creates a pool whose commands run on the given queue.
func (d *Device) NewCommandPool(name string, queue Queue) (*CommandPool, error) {
	family := d.families.graphics
	if queue == TransferQueue {
		family = d.families.transfer
	}
	handle, err := create(d, "vkCreateCommandPool", &vulkan.CommandPoolCreateInfo{
		SType:            vulkan.StructureTypeCommandPoolCreateInfo,
		Flags:            vulkan.CommandPoolCreateFlags(vulkan.CommandPoolCreateTransientBit),
		QueueFamilyIndex: uint32(family),
	}, vulkan.CreateCommandPool)
	if err != nil {
		return nil, cannotCreate("command pool", name, err)
	}
	p := &CommandPool{object: object{handle: handle}}
	d.adopt(&p.object, "command pool", name, func() { destroy(d, handle, vulkan.DestroyCommandPool) })
	d.label(vulkan.ObjectTypeCommandPool, handle, name)
	return p, nil
}

// Reset takes back all the pool's command buffers, which the GPU must have finished with.
// It costs nothing if none was recorded.
func (p *CommandPool) Reset() error {
	if p.levels[0].used+p.levels[1].used == 0 {
		return nil
	}
	p.levels[0].used, p.levels[1].used = 0, 0
	p.device.enter()
	return p.device.finish("vkResetCommandPool", C.weft_reset_pool(p.device.bridge, p.handle))
}

var errNilRecording = errors.New("the stream to record, or its pass, is nil")

// RecordPrimary turns a stream into a primary, in one cgo call.
func (p *CommandPool) RecordPrimary(s *Stream) (CommandBuffer, error) {
	if s == nil {
		return 0, errNilRecording
	}
	commands, err := p.next(vulkan.CommandBufferLevelPrimary)
	if err != nil {
		return 0, err
	}
	return p.device.record(commands, 0, s)
}

// Record turns a stream into a secondary that runs inside a pass, in one cgo call.
func (p *CommandPool) Record(pass *Pass, s *Stream) (CommandBuffer, error) {
	if pass == nil || s == nil {
		return 0, errNilRecording
	}
	commands, err := p.next(vulkan.CommandBufferLevelSecondary)
	if err != nil {
		return 0, err
	}
	return p.device.record(commands, pass.handle, s)
}

func (d *Device) record(commands, pass C.Handle, s *Stream) (CommandBuffer, error) {
	d.enter()
	results := C.weft_record(d.bridge, commands, pass, (*C.uint64_t)(unsafe.SliceData(s.words)), C.size_t(len(s.words)))
	return d.recorded(commands, results)
}

func (d *Device) recorded(commands C.Handle, results C.Recorded) (CommandBuffer, error) {
	call, result := "vkEndCommandBuffer", results.end
	if results.begin != C.VK_SUCCESS {
		call, result = "vkBeginCommandBuffer", results.begin
	}
	if err := d.finish(call, result); err != nil {
		return 0, err
	}
	return CommandBuffer(commands), nil
}

func (p *CommandPool) next(level vulkan.CommandBufferLevel) (C.Handle, error) {
	l := &p.levels[level]
	if l.used == len(l.buffers) {
		// Workers claim varying shares of a frame, so secondaries come in growing batches.
		count := 1
		if level == vulkan.CommandBufferLevelSecondary {
			count = max(16, len(l.buffers))
		}
		if err := p.grow(level, count); err != nil {
			return 0, err
		}
	}
	l.used++
	return l.buffers[l.used-1], nil
}

func (p *CommandPool) grow(level vulkan.CommandBufferLevel, count int) error {
	d, l := p.device, &p.levels[level]
	info := &vulkan.CommandBufferAllocateInfo{
		SType:              vulkan.StructureTypeCommandBufferAllocateInfo,
		CommandPool:        as[vulkan.CommandPool](p.handle),
		Level:              level,
		CommandBufferCount: uint32(count),
	}
	defer info.Free()
	made := make([]vulkan.CommandBuffer, count)
	d.enter()
	if err := d.finish("vkAllocateCommandBuffers", C.Result(vulkan.AllocateCommandBuffers(d.handle, info, made))); err != nil {
		return err
	}
	for _, buffer := range made {
		if d.validated {
			d.label(vulkan.ObjectTypeCommandBuffer, as[C.Handle](buffer), fmt.Sprintf("%s #%d", p.name, len(l.buffers)))
		}
		l.buffers = append(l.buffers, as[C.Handle](buffer))
	}
	return nil
}

// Destroy frees the pool and its command buffers.
func (p *CommandPool) Destroy() {
	if p != nil {
		p.destroy()
	}
}
