// Package buffers holds what each frame slot's shaders read of a scene: objects, joints, lights and lists.
// Workers write host memory. Where that is slow for the GPU, each buffer has a twin in device memory, to which the
// changes are copied. Everything belongs to the goroutine that runs the frames.
package buffers

import (
	"cmp"
	"fmt"
	"math"
	"unsafe"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/vk"
)

// Scene is the buffers of every frame slot.
type Scene struct {
	device *vk.Device
	retire func(interface{ Destroy() })
	copied bool
	slots  [limits.FramesInFlight]Slot

	// The one twin of all slots' Objects, and the Poses. With one each, a change would cross the bus once for each slot.
	shared  [drawlist.Buffers]*vk.Buffer
	regions []vk.Region
}

// Slot is the buffers that one frame in flight reads.
type Slot struct {
	*Scene
	buffers [drawlist.Buffers]struct{ host, twin *vk.Buffer }
}

// The default is storage. Culling on the GPU reads some of the others so too.
var usages = [drawlist.Buffers]vk.BufferUsage{
	drawlist.Views: vk.UniformUsage | vk.StorageUsage, drawlist.Instances: vk.VertexUsage | vk.StorageUsage, drawlist.Sorted: vk.VertexUsage,
	drawlist.DebugDraw: vk.VertexUsage, drawlist.Indirect: vk.IndirectUsage,
	drawlist.Effects: vk.VertexUsage | vk.StorageUsage,
}

// Reading is every way in which a frame reads the buffers.
const Reading = vk.UseDrawing | vk.UseComputeRead

// New returns buffers that take no memory until they are reserved.
// retire destroys a resource once the frames so far have finished.
func New(device *vk.Device, retire func(interface{ Destroy() })) *Scene {
	s := &Scene{device: device, retire: retire, copied: !device.Info().UnifiedMemory}
	for i := range s.slots {
		s.slots[i].Scene = s
	}
	return s
}

// Slot returns the buffers of a frame slot.
func (s *Scene) Slot(index int) *Slot { return &s.slots[index] }

// Copied serves drawlist.Memory.
func (s *Slot) Copied() bool { return s.copied }

// Reserve serves drawlist.Memory.
func (s *Slot) Reserve(which drawlist.Buffer, size int) (memory []byte, fresh bool, err error) {
	if which == drawlist.Poses {
		fresh, err = s.reserveShared(which, size)
		return nil, fresh, err
	}
	b := &s.buffers[which]
	if !fits(b.host, size) {
		fresh, err = true, s.grow(which, size)
	}
	if err == nil && s.copied && which == drawlist.Objects {
		fresh, err = s.reserveShared(which, size)
	}
	if err != nil {
		return nil, false, err
	}
	return b.host.Bytes(), fresh, nil
}

func fits(buffer *vk.Buffer, size int) bool { return buffer != nil && size <= buffer.Size() }

// grow replaces a buffer at once, since the slot's fence has passed.
func (s *Slot) grow(which drawlist.Buffer, size int) error {
	b := &s.buffers[which]
	config, err := s.config(which, size, b.host)
	if err != nil {
		return err
	}
	b.host.Destroy()
	b.twin.Destroy()
	b.host, b.twin = nil, nil
	if s.copied && which != drawlist.Objects && which != drawlist.Patches {
		if b.twin, err = s.device.NewBuffer(config); err != nil {
			return err
		}
	}
	config.Memory = vk.HostMemory
	b.host, err = s.device.NewBuffer(config)
	return err
}

func (s *Scene) reserveShared(which drawlist.Buffer, size int) (fresh bool, err error) {
	old := s.shared[which]
	if fits(old, size) {
		return false, nil
	}
	config, err := s.config(which, size, old)
	if err != nil {
		return false, err
	}
	s.retire(old)
	s.shared[which], err = s.device.NewBuffer(config)
	return true, err
}

// config describes the buffer that replaces one that is too small, or nil.
func (s *Scene) config(which drawlist.Buffer, size int, old *vk.Buffer) (vk.BufferConfig, error) {
	config := vk.BufferConfig{Name: which.String(), Size: max(size, 4096), Usage: cmp.Or(usages[which], vk.StorageUsage)}
	limit := math.MaxInt32
	if config.Usage == vk.StorageUsage {
		limit = s.device.Info().MaxStorageRange
	}
	switch {
	case size > limit && which == drawlist.Objects:
		pages := limit / int(unsafe.Sizeof(drawlist.ObjectPage{}))
		return config, fmt.Errorf("the scene has too many objects: this device can draw %d", pages*len(drawlist.ObjectPage{}.Objects))
	case size > limit:
		return config, fmt.Errorf("the frame's %s take %d MiB, and this device's limit is %d: use fewer objects, lights or views", which, size>>20, limit>>20)
	case old != nil: // A first size is often the last, so only a buffer that has grown gets room to grow again.
		config.Size = min(max(size, old.Size()*3/2&^255), limit)
	}
	return config, nil
}

// Buffer returns the one that draws read.
func (s *Slot) Buffer(which drawlist.Buffer) *vk.Buffer {
	return cmp.Or(s.shared[which], s.buffers[which].twin, s.buffers[which].host)
}

// Host returns the one that workers write.
func (s *Slot) Host(which drawlist.Buffer) *vk.Buffer { return s.buffers[which].host }

// Flush copies what a frame wrote to the twins, if there are any.
func (s *Slot) Flush(frame *drawlist.Frame, commands *vk.Stream) {
	if !s.copied {
		return
	}
	for which, ranges := range frame.Written {
		if len(ranges) > 0 {
			s.regions = cover(s.regions[:0], ranges)
			commands.CopyBuffer(s.buffers[which].host, s.buffers[which].twin, s.regions...)
		}
	}
	commands.Barrier(vk.UseCopyTo, Reading)
}

// Destroy frees the buffers, which no frame may be using. It is safe on nil.
func (s *Scene) Destroy() {
	if s == nil {
		return
	}
	for _, buffer := range s.shared {
		buffer.Destroy()
	}
	for i := range s.slots {
		for _, b := range s.slots[i].buffers {
			b.host.Destroy()
			b.twin.Destroy()
		}
	}
}
