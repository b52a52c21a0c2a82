package vk

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// PassConfig describes a render pass with one subpass. Its result is its colour, resolved if
// multisampled, or its depth if it has no colour. The other attachments are scratch. It is a plain value.
type PassConfig struct {
	Name         string
	Color, Depth Format // Either may be 0.
	Samples      int    // Default 1.
	// Then is what the result is left ready for: UseShader (the default), UseCopyFrom or UsePresent.
	Then Use
}

// Pass is a render pass. Any goroutine may use it. Passes with the same formats and samples can share pipelines,
// framebuffers and secondaries, if all come from NewPass or all from NewRenderPass.
type Pass struct {
	object
	colors, samples int
	depth, resolves bool
}

func (c PassConfig) resolves() bool { return c.Color != 0 && c.Samples > 1 }

// NewPass creates a render pass that clears its attachments. It waits for all earlier drawing, sampling and copying
// before it writes, and later ones wait for it, so its attachments need no barriers, within a frame or between frames.
func (d *Device) NewPass(config PassConfig) (*Pass, error) {
	config.Samples, config.Then = max(1, config.Samples), cmp.Or(config.Then, UseShader)
	err := d.info.checkSamples(config.Samples)
	if config.Color == 0 && config.Depth == 0 {
		err = errors.New("it needs a colour or a depth format")
	}
	if err != nil {
		return nil, cannotCreate("pass", config.Name, err)
	}
	// Every pass has the same dependencies, since passes that differ in them are not compatible.
	const outside, others = C.u32(vulkan.SubpassExternal), UseTarget | UseShader | UseCopyFrom
	dependencies := []C.VkSubpassDependency{
		dependency(outside, 0, (others | UseCopyTo).before(), UseTarget.after()),
		dependency(0, outside, UseTarget.before(), others.after()),
	}
	p := &Pass{colors: int(bool32(config.Color != 0)), samples: config.Samples, depth: config.Depth != 0, resolves: config.resolves()}
	return d.createPass(p, config.Name, config.attachments(), dependencies)
}

func (d *Device) createPass(p *Pass, name string, attachments []C.VkAttachmentDescription, dependencies []C.VkSubpassDependency) (*Pass, error) {
	var handle C.Handle
	d.enter()
	result := C.weft_create_pass(d.bridge, &attachments[0], C.u32(p.colors), C.bool(p.depth), C.bool(p.resolves),
		unsafe.SliceData(dependencies), C.u32(len(dependencies)), &handle)
	if err := d.finish("vkCreateRenderPass", result); err != nil {
		return nil, cannotCreate("pass", name, err)
	}
	p.handle = handle
	d.adopt(&p.object, "pass", name, func() { destroy(d, handle, vulkan.DestroyRenderPass) })
	d.label(vulkan.ObjectTypeRenderPass, handle, name)
	return p, nil
}

func dependency(from, to C.u32, before, after scope) C.VkSubpassDependency {
	return C.VkSubpassDependency{
		srcSubpass: from, srcStageMask: C.u32(before.stages), srcAccessMask: C.u32(before.access),
		dstSubpass: to, dstStageMask: C.u32(after.stages), dstAccessMask: C.u32(after.access),
	}
}

// attachments lists those that the pass has, of colour, depth and resolve.
func (c PassConfig) attachments() (list []C.VkAttachmentDescription) {
	add := func(format Format, samples int, load vulkan.AttachmentLoadOp, isResult bool) {
		a := C.VkAttachmentDescription{
			format: C.u32(format), samples: C.u32(samples),
			loadOp: C.u32(load), storeOp: C.u32(vulkan.AttachmentStoreOpDontCare),
			stencilLoadOp: C.u32(vulkan.AttachmentLoadOpDontCare), stencilStoreOp: C.u32(vulkan.AttachmentStoreOpDontCare),
			finalLayout: C.u32(UseTarget.layout(format)),
		}
		if isResult {
			a.storeOp, a.finalLayout = C.u32(vulkan.AttachmentStoreOpStore), C.u32(c.Then.layout(format))
		}
		list = append(list, a)
	}
	if c.Color != 0 {
		add(c.Color, c.Samples, vulkan.AttachmentLoadOpClear, !c.resolves())
	}
	if c.Depth != 0 {
		add(c.Depth, c.Samples, vulkan.AttachmentLoadOpClear, c.Color == 0)
	}
	if c.resolves() {
		add(c.Color, 1, vulkan.AttachmentLoadOpDontCare, true)
	}
	return list
}

// Destroy frees the pass.
func (p *Pass) Destroy() {
	if p != nil {
		p.destroy()
	}
}
