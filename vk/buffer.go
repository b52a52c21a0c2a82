package vk

// #include "bridge.h"
import "C"

import (
	"fmt"

	"github.com/vulkan-go/vulkan"
)

// BufferUsage is a set of ways to bind a buffer. Any buffer can be copied to and from.
type BufferUsage uint32

// The ways to bind a buffer.
const (
	UniformUsage  BufferUsage = 0x10
	StorageUsage  BufferUsage = 0x20
	IndexUsage    BufferUsage = 0x40
	VertexUsage   BufferUsage = 0x80
	IndirectUsage BufferUsage = 0x100
)

// BufferConfig describes a buffer. It is a plain value.
type BufferConfig struct {
	Name   string
	Size   int
	Usage  BufferUsage
	Memory Memory
}

// Buffer is a range of a large block of memory. Any goroutine may use it.
type Buffer struct {
	object
	size   int
	memory allocation
	bytes  []byte
}

// NewBuffer creates a buffer. Its contents are undefined.
func (d *Device) NewBuffer(config BufferConfig) (*Buffer, error) {
	b := &Buffer{size: config.Size}
	d.adopt(&b.object, "buffer", config.Name, func() {
		b.bytes = nil
		destroy(d, b.handle, vulkan.DestroyBuffer)
		d.free(b.memory)
	})
	if err := b.build(config); err != nil {
		b.Destroy()
		return nil, cannotCreate("buffer", config.Name, err)
	}
	return b, nil
}

func (b *Buffer) build(config BufferConfig) (err error) {
	d := b.device
	if config.Size <= 0 {
		return fmt.Errorf("its size is %d, and must be positive", config.Size)
	}
	const copies = vulkan.BufferUsageFlags(vulkan.BufferUsageTransferSrcBit | vulkan.BufferUsageTransferDstBit)
	b.handle, err = create(d, "vkCreateBuffer", &vulkan.BufferCreateInfo{
		SType: vulkan.StructureTypeBufferCreateInfo,
		Size:  vulkan.DeviceSize(config.Size),
		Usage: vulkan.BufferUsageFlags(config.Usage) | copies,
	}, vulkan.CreateBuffer)
	if err != nil {
		return err
	}
	d.label(vulkan.ObjectTypeBuffer, b.handle, config.Name)
	var needs vulkan.MemoryRequirements
	d.enter()
	vulkan.GetBufferMemoryRequirements(d.handle, as[vulkan.Buffer](b.handle), &needs)
	d.leave()
	if b.memory, err = d.allocate(&needs, config.Memory, false); err != nil {
		return err
	}
	block, offset := b.memory.block, b.memory.offset
	if block.bytes != nil {
		b.bytes = block.bytes[offset : offset+b.size : offset+b.size]
	}
	d.enter()
	result := vulkan.BindBufferMemory(d.handle, as[vulkan.Buffer](b.handle), as[vulkan.DeviceMemory](block.handle), vulkan.DeviceSize(offset))
	return d.finish("vkBindBufferMemory", C.Result(result))
}

// Size returns the size that was asked for.
func (b *Buffer) Size() int { return b.size }

// Bytes returns the buffer's memory, aligned to 64 bytes and valid until Destroy, or nil if it
// is in DeviceMemory.
func (b *Buffer) Bytes() []byte { return b.bytes }

// Destroy frees the buffer.
func (b *Buffer) Destroy() {
	if b != nil {
		b.destroy()
	}
}
