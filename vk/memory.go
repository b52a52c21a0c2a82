package vk

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/vulkan-go/vulkan"

	"github.com/weft/weft/internal/arena"
)

// Memory is where a buffer lives.
type Memory int

// The places for a buffer. The last two are mapped and coherent: they need no flush.
const (
	DeviceMemory   Memory = iota // Fastest for the GPU. Filled by copies.
	HostMemory                   // The CPU writes it and the GPU reads it. Reading it back may be slow.
	ReadbackMemory               // The GPU writes it and the CPU reads it.

	tileMemory // DeviceMemory that a tiled GPU need never provide.
)

const (
	deviceLocal = vulkan.MemoryPropertyDeviceLocalBit
	lazy        = vulkan.MemoryPropertyLazilyAllocatedBit
	hostCached  = vulkan.MemoryPropertyHostCachedBit
	hostShared  = vulkan.MemoryPropertyHostVisibleBit | vulkan.MemoryPropertyHostCoherentBit

	// Anything over half a block gets an allocation of its own.
	deviceBlockSize = 64 << 20
	hostBlockSize   = 16 << 20
)

type memoryType struct {
	index          int
	flags          vulkan.MemoryPropertyFlagBits
	heap, heapSize int
}

// mappable reports whether the CPU can map every device-local heap.
func mappable(types []memoryType) bool {
	for _, t := range types {
		shared := func(other memoryType) bool { return other.heap == t.heap && other.flags&hostShared == hostShared }
		if t.flags&deviceLocal != 0 && !slices.ContainsFunc(types, shared) {
			return false
		}
	}
	return true
}

// rankMemory returns the types that will do, best first. Later ones take over when a heap is full.
func rankMemory(types []memoryType, allowed uint32, memory Memory, unified bool) []memoryType {
	var required, wanted, avoided vulkan.MemoryPropertyFlagBits
	switch {
	case memory == DeviceMemory:
		wanted, avoided = deviceLocal, hostShared
	case memory == tileMemory:
		wanted, avoided = deviceLocal|lazy, hostShared
	case memory == ReadbackMemory:
		required, wanted = hostShared, hostCached
	case unified:
		required, wanted = hostShared, deviceLocal
	default: // A discrete card's mappable window is small. Cached memory suits workers, which don't write in order.
		required, wanted, avoided = hostShared, hostCached, deviceLocal
	}
	ranked := slices.DeleteFunc(slices.Clone(types), func(t memoryType) bool {
		exotic := t.flags&^(deviceLocal|hostShared|hostCached|wanted) != 0 // Protected, say.
		return allowed>>t.index&1 == 0 || t.flags&required != required || exotic
	})
	cost := func(t memoryType) int {
		return 4*bits.OnesCount(uint(wanted&^t.flags)) + bits.OnesCount(uint(avoided&t.flags))
	}
	slices.SortStableFunc(ranked, func(a, b memoryType) int { return cmp.Compare(cost(a), cost(b)) })
	return ranked
}

// blockClass says what may share a block. Images and buffers never do, which makes
// bufferImageGranularity moot.
type blockClass struct {
	memoryType     int
	images, mapped bool
}

// block is one vkAllocateMemory.
type block struct {
	class  blockClass
	handle C.Handle
	bytes  []byte
	ranges *arena.Arena
	single bool // It was cut to fit one resource.
}

type allocator struct {
	mutex  sync.Mutex
	blocks []*block
}

type allocation struct {
	block        *block
	offset, size int
}

// MemoryUse is how much a device has taken from the driver. It is a plain value.
type MemoryUse struct {
	Allocations int // Live results of vkAllocateMemory.
	Reserved    int // Their size.
	Used        int // The part that buffers and images occupy.
}

// MemoryUse returns the current totals.
func (d *Device) MemoryUse() MemoryUse {
	d.allocator.mutex.Lock()
	defer d.allocator.mutex.Unlock()
	use := MemoryUse{Allocations: len(d.allocator.blocks)}
	for _, b := range d.allocator.blocks {
		use.Reserved += b.ranges.Size()
		use.Used += b.ranges.Used()
	}
	return use
}

// allocate takes the requirements as vulkan-go filled them in, and frees them.
func (d *Device) allocate(needs *vulkan.MemoryRequirements, memory Memory, images bool) (allocation, error) {
	needs.Deref()
	needs.Free()
	size, alignment := int(needs.Size), int(needs.Alignment)
	mapped := memory == HostMemory || memory == ReadbackMemory
	if mapped {
		alignment = max(alignment, 64) // Workers that fill different buffers never share a cache line.
	}
	d.allocator.mutex.Lock()
	defer d.allocator.mutex.Unlock()
	err := fmt.Errorf("%w: the device has no heap for %d bytes; draw a smaller scene or picture", ErrOutOfMemory, size)
	for _, t := range rankMemory(d.memoryTypes, needs.MemoryTypeBits, memory, d.info.UnifiedMemory) {
		if size > t.heapSize {
			continue
		}
		var got allocation
		got, err = d.allocateFrom(blockClass{t.index, images, mapped}, t.heapSize, size, alignment)
		if !errors.Is(err, ErrOutOfMemory) {
			return got, err
		}
	}
	return allocation{}, err
}

func (d *Device) allocateFrom(class blockClass, heapSize, size, alignment int) (allocation, error) {
	blockSize := min(deviceBlockSize, heapSize/8)
	if class.mapped {
		blockSize = min(hostBlockSize, blockSize)
	}
	var fresh *block
	var err error
	if size <= blockSize/2 {
		for _, b := range d.allocator.blocks {
			if b.class != class || b.single {
				continue
			}
			if offset, ok := b.ranges.Alloc(size, alignment); ok {
				return allocation{b, offset, size}, nil
			}
		}
		fresh, err = d.newBlock(class, blockSize, false)
	}
	if size > blockSize/2 || errors.Is(err, ErrOutOfMemory) {
		fresh, err = d.newBlock(class, size, true)
	}
	if err != nil {
		return allocation{}, err
	}
	offset, _ := fresh.ranges.Alloc(size, alignment) // An empty block has room at 0.
	return allocation{fresh, offset, size}, nil
}

func (d *Device) newBlock(class blockClass, size int, single bool) (*block, error) {
	handle, err := create(d, "vkAllocateMemory", &vulkan.MemoryAllocateInfo{
		SType:           vulkan.StructureTypeMemoryAllocateInfo,
		AllocationSize:  vulkan.DeviceSize(size),
		MemoryTypeIndex: uint32(class.memoryType),
	}, vulkan.AllocateMemory)
	if err != nil {
		return nil, err
	}
	b := &block{class: class, handle: handle, ranges: arena.New(size), single: single}
	if class.mapped {
		var address unsafe.Pointer
		d.enter()
		result := vulkan.MapMemory(d.handle, as[vulkan.DeviceMemory](handle), 0, vulkan.DeviceSize(size), 0, &address)
		if err := d.finish("vkMapMemory", C.Result(result)); err != nil {
			destroy(d, handle, vulkan.FreeMemory)
			return nil, err
		}
		b.bytes = unsafe.Slice((*byte)(address), size)
	}
	d.allocator.blocks = append(d.allocator.blocks, b)
	return b, nil
}

// free keeps one empty block of each class, so that use which hovers at a block's edge does not
// allocate over and over.
func (d *Device) free(a allocation) {
	if a.block == nil {
		return
	}
	d.allocator.mutex.Lock()
	defer d.allocator.mutex.Unlock()
	a.block.ranges.Free(a.offset, a.size)
	if a.block.ranges.Used() > 0 {
		return
	}
	spare := func(b *block) bool { return b != a.block && b.class == a.block.class && b.ranges.Used() == 0 }
	if a.block.single || slices.ContainsFunc(d.allocator.blocks, spare) {
		destroy(d, a.block.handle, vulkan.FreeMemory)
		d.allocator.blocks = slices.DeleteFunc(d.allocator.blocks, func(b *block) bool { return b == a.block })
	}
}

func (d *Device) freeBlocks() {
	for _, b := range d.allocator.blocks {
		destroy(d, b.handle, vulkan.FreeMemory)
	}
	d.allocator.blocks = nil
}
