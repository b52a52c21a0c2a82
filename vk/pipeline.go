package vk

// #include "bridge.h"
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/vulkan-go/vulkan"
)

// Topology is what vertices form.
type Topology int

// The topologies. All are lists. A shader that draws points must write gl_PointSize.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Cull says which faces are not drawn.
type Cull int

// The choices of faces.
const (
	CullNone Cull = iota
	CullFront
	CullBack
)

// DepthMode says what a pipeline does with the depth attachment.
type DepthMode int

// The depth modes. A fragment passes when it is at least as near as what is there.
const (
	DepthNone    DepthMode = iota
	DepthTest              // Test only.
	DepthWrite             // Test and write.
	DepthReplace           // Write, whatever is there.
)

// VertexBuffer describes the vertices in one bound buffer. It is a plain value, but copies share its lists.
type VertexBuffer struct {
	Stride      int
	PerInstance bool
	Attributes  []Attribute
}

// Attribute is one input of a vertex shader. It is a plain value.
type Attribute struct {
	Location int
	Format   Format
	Offset   int
}

// PipelineConfig describes a graphics pipeline. Its viewport and scissor are set by commands.
// It is a plain value, but copies share its lists.
type PipelineConfig struct {
	Name   string
	Layout *PipelineLayout
	Pass   *Pass // Gives the attachments and the number of samples.

	Vertex    []byte   // SPIR-V, entered at main.
	Fragment  []byte   // Without it, only depth is written.
	Constants []uint32 // For both stages, by constant_id. At most 32.

	Buffers   []VertexBuffer // By binding. At most 16, with 16 attributes in all.
	Topology  Topology
	Cull      Cull
	Clockwise bool // Front faces wind clockwise as the picture shows them, not anticlockwise.

	Depth                DepthMode
	DepthBias, SlopeBias float32 // Negative values push away.
	Blend                bool    // The shader's colour is premultiplied by its alpha.
	Additive             bool    // With Blend: it is added to the colour that is there, whose alpha stays.
}

// Pipeline is a graphics or compute pipeline. Any goroutine may use it.
type Pipeline struct {
	object
	compute bool
}

// NewPipeline compiles a pipeline. It is slow, and blocks nothing else on the device.
func (d *Device) NewPipeline(config PipelineConfig) (*Pipeline, error) {
	handle, err := d.compile(&config)
	if err != nil {
		return nil, cannotCreate("pipeline", config.Name, err)
	}
	return d.adoptPipeline(handle, config.Name, false), nil
}

func (d *Device) adoptPipeline(handle C.Handle, name string, compute bool) *Pipeline {
	p := &Pipeline{object{handle: handle}, compute}
	d.adopt(&p.object, "pipeline", name, func() { destroy(d, handle, vulkan.DestroyPipeline) })
	d.label(vulkan.ObjectTypePipeline, handle, name)
	return p
}

func (d *Device) compile(config *PipelineConfig) (C.Handle, error) {
	state, err := config.state(&d.info)
	if err != nil {
		return 0, err
	}
	if state.vertex, err = d.shaderModule("vertex", config.Vertex); err != nil {
		return 0, err
	}
	defer destroy(d, state.vertex, vulkan.DestroyShaderModule)
	if len(config.Fragment) > 0 {
		if state.fragment, err = d.shaderModule("fragment", config.Fragment); err != nil {
			return 0, err
		}
		defer destroy(d, state.fragment, vulkan.DestroyShaderModule)
	}
	state.cache = d.cache.handle
	var handle C.Handle
	d.enter()
	err = d.finish("vkCreateGraphicsPipelines", C.weft_create_pipeline(d.bridge, state, &handle))
	return handle, err
}

func (c *PipelineConfig) state(info *Info) (*C.PipelineState, error) {
	switch {
	case c.Layout == nil || c.Pass == nil:
		return nil, errors.New("it needs a layout and a pass")
	case len(c.Constants) > C.MAX_CONSTANTS:
		return nil, fmt.Errorf("it has %d constants, and the limit is %d", len(c.Constants), C.MAX_CONSTANTS)
	case len(c.Buffers) > C.MAX_VERTEX_INPUTS:
		return nil, fmt.Errorf("it has %d vertex buffers, and the limit is %d", len(c.Buffers), C.MAX_VERTEX_INPUTS)
	}
	topologies := [...]vulkan.PrimitiveTopology{
		Triangles: vulkan.PrimitiveTopologyTriangleList, Lines: vulkan.PrimitiveTopologyLineList, Points: vulkan.PrimitiveTopologyPointList,
	}
	s := &C.PipelineState{
		layout: c.Layout.handle, pass: c.Pass.handle,
		samples: C.u32(c.Pass.samples), color_count: C.u32(c.Pass.colors),
		topology: C.u32(topologies[c.Topology]), cull: C.u32(c.Cull), front_face: C.u32(bool32(c.Clockwise)),
		depth_test: c.Depth != DepthNone, depth_write: c.Depth >= DepthWrite, depth_always: c.Depth == DepthReplace,
		bias_constant: C.float(c.DepthBias), bias_slope: C.float(c.SlopeBias), blend: C.bool(c.Blend), additive: C.bool(c.Additive),
		constant_count: C.u32(len(c.Constants)), binding_count: C.u32(len(c.Buffers)),
	}
	for i, value := range c.Constants {
		s.constants[i] = C.u32(value)
	}
	for i, buffer := range c.Buffers {
		s.bindings[i] = C.VkVertexInputBindingDescription{binding: C.u32(i), stride: C.u32(buffer.Stride), inputRate: C.u32(bool32(buffer.PerInstance))}
		for _, a := range buffer.Attributes {
			if s.attribute_count == C.MAX_VERTEX_INPUTS {
				return nil, fmt.Errorf("it has more than %d vertex attributes", C.MAX_VERTEX_INPUTS)
			}
			s.attributes[s.attribute_count] = C.VkVertexInputAttributeDescription{
				location: C.u32(a.Location), binding: C.u32(i), format: C.u32(a.Format), offset: C.u32(a.Offset),
			}
			s.attribute_count++
		}
	}
	return s, nil
}

func (d *Device) shaderModule(stage string, code []byte) (C.Handle, error) {
	const magic, headerSize = 0x07230203, 20
	if len(code) < headerSize || len(code)%4 != 0 || binary.LittleEndian.Uint32(code) != magic {
		return 0, fmt.Errorf("its %s shader is not SPIR-V: compile it with glslc", stage)
	}
	words := make([]uint32, len(code)/4) // Embedded bytes need not be aligned.
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	return create(d, "vkCreateShaderModule", &vulkan.ShaderModuleCreateInfo{
		SType:    vulkan.StructureTypeShaderModuleCreateInfo,
		CodeSize: uint(len(code)),
		PCode:    words,
	}, vulkan.CreateShaderModule)
}

// Destroy frees the pipeline.
func (p *Pipeline) Destroy() {
	if p != nil {
		p.destroy()
	}
}
