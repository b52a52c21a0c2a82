package vk

// #include "bridge.h"
import "C"

import (
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/vulkan-go/vulkan"
)

// Descriptor is the kind of resource at a binding.
type Descriptor uint32

// The kinds of resource. A dynamic buffer takes a further offset when its set is bound.
const (
	SampledImage   Descriptor = 1 // With its sampler.
	StorageImage   Descriptor = 3 // For compute shaders.
	Uniform        Descriptor = 6
	Storage        Descriptor = 7 // Only compute shaders may write it.
	DynamicUniform Descriptor = 8
)

// Stages is a set of shader stages.
type Stages uint32

// The shader stages.
const (
	VertexStage   Stages = 0x01
	FragmentStage Stages = 0x10
	ComputeStage  Stages = 0x20
)

// Binding describes one resource in a set. It is a plain value.
type Binding struct {
	Kind Descriptor // 0 leaves the binding's number unused.
	// Stages may read it. Default: vertex and fragment. A device may allow a stage as few as 4 storage buffers,
	// 12 uniform buffers and 16 images.
	Stages Stages
}

// SetLayout is the shape of a descriptor set, and the source of such sets. Any goroutine may use it.
type SetLayout struct {
	object
	bindings []Binding

	mutex sync.Mutex
	pools []C.Handle // Each holds sets of this layout only, so it cannot fragment.
	room  int        // Sets left in the last pool.
	spare []C.Handle // Destroyed sets, for reuse.
}

// NewSetLayout creates a layout whose bindings are numbered from 0.
func (d *Device) NewSetLayout(name string, bindings ...Binding) (*SetLayout, error) {
	var described []C.VkDescriptorSetLayoutBinding
	for i, b := range bindings {
		if b.Stages == 0 {
			b.Stages = VertexStage | FragmentStage
		}
		if b.Kind != 0 {
			described = append(described, C.VkDescriptorSetLayoutBinding{
				binding: C.u32(i), descriptorType: C.u32(b.Kind), descriptorCount: 1, stageFlags: C.u32(b.Stages),
			})
		}
	}
	if len(described) == 0 {
		return nil, cannotCreate("set layout", name, errors.New("it needs a binding"))
	}
	var handle C.Handle
	d.enter()
	result := C.weft_create_set_layout(d.bridge, &described[0], C.u32(len(described)), &handle)
	if err := d.finish("vkCreateDescriptorSetLayout", result); err != nil {
		return nil, cannotCreate("set layout", name, err)
	}
	l := &SetLayout{object: object{handle: handle}, bindings: slices.Clone(bindings)}
	d.adopt(&l.object, "set layout", name, func() {
		for _, pool := range l.pools {
			destroy(d, pool, vulkan.DestroyDescriptorPool)
		}
		destroy(d, handle, vulkan.DestroyDescriptorSetLayout)
	})
	d.label(vulkan.ObjectTypeDescriptorSetLayout, handle, name)
	return l, nil
}

// Destroy frees the layout. Its sets can then only be destroyed.
func (l *SetLayout) Destroy() {
	if l != nil {
		l.destroy()
	}
}

// Set is a descriptor set. One goroutine at a time may write it, and only while no command
// buffer that binds it is recorded or pending.
type Set struct {
	object
	layout *SetLayout
}

// NewSet creates a set. Write each binding that a shader uses before drawing with it.
func (l *SetLayout) NewSet(name string) (*Set, error) {
	handle, err := l.take()
	if err != nil {
		return nil, cannotCreate("descriptor set", name, err)
	}
	s := &Set{object{handle: handle}, l}
	l.device.adopt(&s.object, "descriptor set", name, func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.spare = append(l.spare, handle)
	})
	l.device.label(vulkan.ObjectTypeDescriptorSet, handle, name)
	return s, nil
}

func (l *SetLayout) take() (C.Handle, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if last := len(l.spare) - 1; last >= 0 {
		handle := l.spare[last]
		l.spare = l.spare[:last]
		return handle, nil
	}
	if l.room == 0 {
		if err := l.addPool(); err != nil {
			return 0, err
		}
	}
	info := &vulkan.DescriptorSetAllocateInfo{
		SType:              vulkan.StructureTypeDescriptorSetAllocateInfo,
		DescriptorPool:     as[vulkan.DescriptorPool](l.pools[len(l.pools)-1]),
		DescriptorSetCount: 1,
		PSetLayouts:        []vulkan.DescriptorSetLayout{as[vulkan.DescriptorSetLayout](l.handle)},
	}
	var set vulkan.DescriptorSet
	l.device.enter()
	result := vulkan.AllocateDescriptorSets(l.device.handle, info, &set)
	info.Free()
	runtime.KeepAlive(info)
	l.room--
	return as[C.Handle](set), l.device.finish("vkAllocateDescriptorSets", C.Result(result))
}

// addPool doubles the size of each pool, from 16 sets to 1,024.
func (l *SetLayout) addPool() error {
	sets := 16 << min(len(l.pools), 6)
	var sizes []C.VkDescriptorPoolSize
	for _, b := range l.bindings {
		if b.Kind != 0 {
			sizes = append(sizes, C.VkDescriptorPoolSize{_type: C.u32(b.Kind), descriptorCount: C.u32(sets)})
		}
	}
	var pool C.Handle
	l.device.enter()
	result := C.weft_create_set_pool(l.device.bridge, C.u32(sets), &sizes[0], C.u32(len(sizes)), &pool)
	if err := l.device.finish("vkCreateDescriptorPool", result); err != nil {
		return err
	}
	l.pools, l.room = append(l.pools, pool), sets
	return nil
}

// WriteBuffer points a binding at a range of a buffer. A size of 0 means the rest of it.
func (s *Set) WriteBuffer(binding int, buffer *Buffer, offset, size int) {
	if size == 0 {
		size = buffer.size - offset
	}
	kind := s.layout.bindings[binding].Kind
	if kind == 0 || kind == SampledImage || kind == StorageImage {
		panic("vk: WriteBuffer to a binding that is not a buffer")
	}
	handle := buffer.handle
	s.device.enter()
	C.weft_write_buffer(s.device.bridge, s.handle, C.u32(binding), C.u32(kind), handle, C.uint64_t(offset), C.uint64_t(size))
	s.device.leave()
}

// WriteImage points a binding at an image, which must be ready for UseShader when it is drawn with.
func (s *Set) WriteImage(binding int, image *Image, sampler *Sampler) {
	if s.layout.bindings[binding].Kind != SampledImage || image.sampled == 0 {
		panic("vk: WriteImage needs a SampledImage binding and an image made with UseShader")
	}
	s.writeView(binding, image.sampled, UseShader, sampler.handle)
}

// WriteSubimage is WriteImage for part of an image. Shaders see all its layers as the image was described, one
// of several as a plain image, and any others as an array. A StorageImage binding takes one level, which must be
// ready for UseComputeWrite, and no sampler; it sees a cube as an array.
func (s *Set) WriteSubimage(binding int, part Subimage, sampler *Sampler) error {
	kind := s.layout.bindings[binding].Kind
	if kind != SampledImage && kind != StorageImage {
		panic("vk: WriteSubimage to a binding that is not an image")
	}
	if part.Image == nil || kind == SampledImage && sampler == nil {
		return errors.New("the image to write to a set, or its sampler, is nil")
	}
	view, err := part.shaderView(kind == StorageImage)
	if err != nil {
		return err
	}
	if kind == StorageImage {
		s.writeView(binding, view, UseComputeWrite, 0)
	} else {
		s.writeView(binding, view, UseShader, sampler.handle)
	}
	return nil
}

func (s *Set) writeView(binding int, view C.Handle, use Use, sampler C.Handle) {
	kind := s.layout.bindings[binding].Kind
	s.device.enter()
	C.weft_write_image(s.device.bridge, s.handle, C.u32(binding), C.u32(kind), view, C.u32(use.layout(0)), sampler)
	s.device.leave()
}

// Destroy returns the set to its layout.
func (s *Set) Destroy() {
	if s != nil {
		s.destroy()
	}
}
