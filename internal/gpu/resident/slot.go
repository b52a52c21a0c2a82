package resident

import (
	"cmp"
	"fmt"
	"math"
	"unsafe"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/vk"
)

// Slot is the buffers that one frame in flight reads, and the sets that name them. Workers write host memory.
// Where that is slow for the GPU, each buffer has a twin in device memory, to which the changes are copied.
type Slot struct {
	// Lit is the FrameSet of views. Casting is that of shadow passes, which must not name the maps that they draw.
	Lit, Casting *vk.Set

	store        *Store
	staged       bool
	buffers      [drawlist.Buffers]struct{ host, device *vk.Buffer }
	moved        bool // A buffer is not the one that the sets name.
	shadows, sky *vk.Image
	regions      []vk.Region
}

var usages = [drawlist.Buffers]vk.BufferUsage{
	drawlist.Views: vk.UniformUsage, drawlist.Instances: vk.VertexUsage, drawlist.DebugDraw: vk.VertexUsage, drawlist.Indirect: vk.IndirectUsage,
}

// Slot returns the buffers of a frame slot.
func (s *Store) Slot(index int) *Slot { return s.slots[index] }

func (s *Store) newSlot() (_ *Slot, err error) {
	slot := &Slot{store: s, staged: !s.device.Info().UnifiedMemory}
	if slot.Lit, err = s.layouts.Frame.NewSet("frame"); err != nil {
		return nil, err
	}
	if slot.Casting, err = s.layouts.Frame.NewSet("frame, for shadows"); err != nil {
		slot.destroy()
		return nil, err
	}
	return slot, nil
}

// Staged serves drawlist.Memory.
func (s *Slot) Staged() bool { return s.staged }

// Reserve serves drawlist.Memory. The slot's fence has passed, so a buffer that is too small can go at once.
func (s *Slot) Reserve(which drawlist.Buffer, size int) (memory []byte, fresh bool, err error) {
	b := &s.buffers[which]
	if b.host != nil && size <= b.host.Size() {
		return b.host.Bytes(), false, nil
	}
	config, limit := vk.BufferConfig{Name: which.String(), Usage: cmp.Or(usages[which], vk.StorageUsage)}, math.MaxInt32
	if config.Usage == vk.StorageUsage {
		limit = s.store.device.Info().MaxStorageRange
	}
	if which == drawlist.Objects && size > limit {
		return nil, false, fmt.Errorf("the scene has too many objects: this device can draw %d", limit/int(unsafe.Sizeof(drawlist.ObjectPage{}))*state.PageObjects)
	} else if size > limit {
		return nil, false, fmt.Errorf("the frame's %s take %d MiB, and this device's limit is %d", which, size>>20, limit>>20)
	}
	// A first size is often the last, so only a buffer that has grown gets room to grow again.
	if config.Size = max(size, 4096); b.host != nil {
		config.Size = min(max(size, b.host.Size()*3/2&^255), limit)
	}
	b.host.Destroy()
	b.device.Destroy()
	b.host, b.device, s.moved = nil, nil, true
	if s.staged {
		if b.device, err = s.store.device.NewBuffer(config); err != nil {
			return nil, false, err
		}
	}
	config.Memory = vk.HostMemory
	if b.host, err = s.store.device.NewBuffer(config); err != nil {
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
	if !s.staged {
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

func (s *Slot) writeSets() {
	p := &s.store.pictures
	shadows, sky := cmp.Or(p.shadows, p.noShadows).image, cmp.Or(p.sky, s.store.white)
	if !s.moved && shadows == s.shadows && sky == s.sky {
		return
	}
	s.moved, s.shadows, s.sky = false, shadows, sky
	for _, set := range [...]*vk.Set{s.Lit, s.Casting} {
		set.WriteBuffer(pipelines.ViewBinding, s.Buffer(drawlist.Views), 0, drawlist.UniformsStride)
		set.WriteBuffer(pipelines.ObjectsBinding, s.Buffer(drawlist.Objects), 0, 0)
		set.WriteBuffer(pipelines.MaterialsBinding, s.Buffer(drawlist.Materials), 0, 0)
		set.WriteBuffer(pipelines.DeformsBinding, s.Buffer(drawlist.Deforms), 0, 0)
		set.WriteBuffer(pipelines.LightsBinding, s.Buffer(drawlist.Lights), 0, 0)
		set.WriteBuffer(pipelines.BinsBinding, s.Buffer(drawlist.Bins), 0, 0)
		set.WriteImage(pipelines.SkyBinding, sky, p.skySampler)
	}
	s.Lit.WriteImage(pipelines.ShadowsBinding, shadows, p.shadowSampler)
	s.Casting.WriteImage(pipelines.ShadowsBinding, p.noShadows.image, p.shadowSampler)
}

func (s *Slot) destroy() {
	s.Lit.Destroy()
	s.Casting.Destroy()
	for _, b := range s.buffers {
		b.host.Destroy()
		b.device.Destroy()
	}
}
