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
type Scene struct{ slots [limits.FramesInFlight]Slot }

// Slot is the buffers that one frame in flight reads.
type Slot struct {
	device  *vk.Device
	copied  bool
	buffers [drawlist.Buffers]struct{ host, device *vk.Buffer }
	regions []vk.Region
}

var usages = [drawlist.Buffers]vk.BufferUsage{
	drawlist.Views: vk.UniformUsage, drawlist.Instances: vk.VertexUsage, drawlist.DebugDraw: vk.VertexUsage, drawlist.Indirect: vk.IndirectUsage,
}

// New returns buffers that take no memory until they are reserved.
func New(device *vk.Device) *Scene {
	s := new(Scene)
	for i := range s.slots {
		s.slots[i] = Slot{device: device, copied: !device.Info().UnifiedMemory}
	}
	return s
}

// Slot returns the buffers of a frame slot.
func (s *Scene) Slot(index int) *Slot { return &s.slots[index] }

// Copied serves drawlist.Memory.
func (s *Slot) Copied() bool { return s.copied }

// Reserve serves drawlist.Memory. The slot's fence has passed, so a buffer that is too small can go at once.
func (s *Slot) Reserve(which drawlist.Buffer, size int) (memory []byte, fresh bool, err error) {
	b := &s.buffers[which]
	if b.host != nil && size <= b.host.Size() {
		return b.host.Bytes(), false, nil
	}
	config, limit := vk.BufferConfig{Name: which.String(), Usage: cmp.Or(usages[which], vk.StorageUsage)}, math.MaxInt32
	if config.Usage == vk.StorageUsage {
		limit = s.device.Info().MaxStorageRange
	}
	if which == drawlist.Objects && size > limit {
		return nil, false, fmt.Errorf("the scene has too many objects: this device can draw %d", limit/int(unsafe.Sizeof(drawlist.ObjectPage{}))*len(drawlist.ObjectPage{}.Objects))
	} else if size > limit {
		return nil, false, fmt.Errorf("the frame's %s take %d MiB, and this device's limit is %d", which, size>>20, limit>>20)
	}
	// A first size is often the last, so only a buffer that has grown gets room to grow again.
	if config.Size = max(size, 4096); b.host != nil {
		config.Size = min(max(size, b.host.Size()*3/2&^255), limit)
	}
	b.host.Destroy()
	b.device.Destroy()
	b.host, b.device = nil, nil
	if s.copied {
		if b.device, err = s.device.NewBuffer(config); err != nil {
			return nil, false, err
		}
	}
	config.Memory = vk.HostMemory
	if b.host, err = s.device.NewBuffer(config); err != nil {
		return nil, false, err
	}
	return b.host.Bytes(), true, nil
}

// Buffer returns the one that the GPU reads.
func (s *Slot) Buffer(which drawlist.Buffer) *vk.Buffer {
	return cmp.Or(s.buffers[which].device, s.buffers[which].host)
}

// Flush copies what a frame wrote to device memory, if the slot has any.
func (s *Slot) Flush(frame *drawlist.Frame, commands *vk.Stream) {
	if !s.copied {
		return
	}
	for which, ranges := range frame.Written {
		s.regions = s.regions[:0]
		for _, r := range ranges {
			s.regions = append(s.regions, vk.Region{From: r.Offset, To: r.Offset, Size: r.Size})
		}
		if len(s.regions) > 0 {
			commands.CopyBuffer(s.buffers[which].host, s.buffers[which].device, s.regions...)
		}
	}
	commands.Barrier(vk.UseCopyTo, vk.UseDrawing)
}

// Destroy frees the buffers, which no frame may be using. It is safe on nil.
func (s *Scene) Destroy() {
	if s == nil {
		return
	}
	for i := range s.slots {
		for _, b := range s.slots[i].buffers {
			b.host.Destroy()
			b.device.Destroy()
		}
	}
}
