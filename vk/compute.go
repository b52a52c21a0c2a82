package vk

// #include "bridge.h"
import "C"

import (
	"errors"

	"github.com/vulkan-go/vulkan"
)

// ComputeConfig describes a compute pipeline. It is a plain value.
type ComputeConfig struct {
	Name   string
	Layout *PipelineLayout // Made with Compute.
	Shader []byte          // SPIR-V, entered at main.
}

// NewComputePipeline is NewPipeline for a compute shader.
func (d *Device) NewComputePipeline(config ComputeConfig) (*Pipeline, error) {
	if config.Layout == nil || !config.Layout.compute {
		return nil, cannotCreate("pipeline", config.Name, errors.New("it needs a compute layout"))
	}
	shader, err := d.shaderModule("compute", config.Shader)
	if err != nil {
		return nil, cannotCreate("pipeline", config.Name, err)
	}
	defer destroy(d, shader, vulkan.DestroyShaderModule)
	var handle C.Handle
	d.enter()
	result := C.weft_create_compute_pipeline(d.bridge, d.cache.handle, config.Layout.handle, shader, &handle)
	if err := d.finish("vkCreateComputePipelines", result); err != nil {
		return nil, cannotCreate("pipeline", config.Name, err)
	}
	return d.adoptPipeline(handle, config.Name, true), nil
}

// Dispatch runs the compute pipeline on a grid of workgroups, outside any pass. Every device allows 65,535 each way.
func (s *Stream) Dispatch(x, y, z uint32) { s.put(opDispatch, uint64(x), uint64(y), uint64(z)) }
