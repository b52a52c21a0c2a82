package vk

// #include "bridge.h"
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// LayoutConfig describes a pipeline layout. It is a plain value.
type LayoutConfig struct {
	Name      string
	Sets      []*SetLayout // Numbered from 0. Every device allows four.
	PushWords int          // The 32-bit push constants that its stages may read. At most 32.
	Compute   bool         // It is for compute pipelines, not graphics ones.
}

// PipelineLayout lists the set layouts that pipelines use. Any goroutine may use it.
type PipelineLayout struct {
	object
	compute bool
}

// NewPipelineLayout creates a graphics layout whose sets are numbered from 0. Every device allows four.
func (d *Device) NewPipelineLayout(name string, sets ...*SetLayout) (*PipelineLayout, error) {
	return d.NewLayout(LayoutConfig{Name: name, Sets: sets})
}

// NewLayout is NewPipelineLayout with every choice.
func (d *Device) NewLayout(config LayoutConfig) (*PipelineLayout, error) {
	if config.PushWords < 0 || config.PushWords > C.MAX_PUSH_WORDS {
		err := fmt.Errorf("it has %d push constants, and the limit is %d", config.PushWords, C.MAX_PUSH_WORDS)
		return nil, cannotCreate("pipeline layout", config.Name, err)
	}
	sets := make([]C.Handle, len(config.Sets))
	for i, set := range config.Sets {
		if set == nil {
			return nil, cannotCreate("pipeline layout", config.Name, fmt.Errorf("the layout of set %d is nil", i))
		}
		sets[i] = set.handle
	}
	l := &PipelineLayout{compute: config.Compute}
	push := C.VkPushConstantRange{stageFlags: C.u32(l.stages()), size: C.u32(4 * config.PushWords)}
	var handle C.Handle
	d.enter()
	result := C.weft_create_pipeline_layout(d.bridge, unsafe.SliceData(sets), C.u32(len(sets)), push, &handle)
	if err := d.finish("vkCreatePipelineLayout", result); err != nil {
		return nil, cannotCreate("pipeline layout", config.Name, err)
	}
	l.handle = handle
	d.adopt(&l.object, "pipeline layout", config.Name, func() { destroy(d, handle, vulkan.DestroyPipelineLayout) })
	d.label(vulkan.ObjectTypePipelineLayout, handle, config.Name)
	return l, nil
}

func (l *PipelineLayout) stages() Stages {
	if l.compute {
		return ComputeStage
	}
	return VertexStage | FragmentStage
}

// Destroy frees the layout.
func (l *PipelineLayout) Destroy() {
	if l != nil {
		l.destroy()
	}
}

// Push sets push constants, from the first on, for the draws or dispatches that follow.
func (s *Stream) Push(layout *PipelineLayout, words ...uint32) {
	if len(words) > C.MAX_PUSH_WORDS {
		panic("vk: more push constants than Vulkan guarantees")
	}
	if len(words) == 0 {
		return
	}
	s.words = append(s.words, header(opPush, 2+len(words)), layout.word(), uint64(layout.stages()))
	for _, word := range words {
		s.words = append(s.words, uint64(word))
	}
}
