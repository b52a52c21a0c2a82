package vk

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"image"

	"github.com/vulkan-go/vulkan"
)

// PassConfig describes a render pass with one subpass. Its result is its colour, resolved if
// multisampled, or its depth if it has no colour. The other attachments are scratch.
type PassConfig struct {
	Name         string
	Color, Depth Format // Either may be 0.
	Samples      int    // Default 1.
	// Then is what the result is left ready for: UseShader (the default), UseCopyFrom or UsePresent.
	Then Use
}

// Pass is a render pass. It waits for all earlier drawing, sampling and copying before it writes,
// and later ones wait for it, so its attachments need no barriers, within a frame or between
// frames. Passes with the same formats and samples can share pipelines, framebuffers and
// secondaries. Any goroutine may use it.
type Pass struct {
	object
	config PassConfig
}

func (c PassConfig) resolves() bool { return c.Color != 0 && c.Samples > 1 }

// NewPass creates a render pass.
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
	dependencies := [2]C.VkSubpassDependency{
		dependency(outside, 0, (others | UseCopyTo).before(), UseTarget.after()),
		dependency(0, outside, UseTarget.before(), others.after()),
	}
	var handle C.Handle
	d.enter()
	result := C.weft_create_pass(d.bridge, &config.attachments()[0], config.Color != 0, config.Depth != 0, C.bool(config.resolves()), &dependencies[0], &handle)
	if err := d.finish("vkCreateRenderPass", result); err != nil {
		return nil, cannotCreate("pass", config.Name, err)
	}
	p := &Pass{object{handle: handle}, config}
	d.adopt(&p.object, "pass", config.Name, func() { destroy(d, handle, vulkan.DestroyRenderPass) })
	d.label(vulkan.ObjectTypeRenderPass, handle, config.Name)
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

// FramebufferConfig gives a pass its images, each made with UseTarget.
type FramebufferConfig struct {
	Name         string
	Pass         *Pass
	Color, Depth *Image // As the pass has them, with its number of samples.
	Resolve      *Image // For multisampled colour: the result, with one sample.
	Layer        int    // Of each image that has several.
}

// Framebuffer is the images that a pass draws to. Any goroutine may use it.
type Framebuffer struct {
	object
	size image.Point
}

// NewFramebuffer creates a framebuffer as large as the smallest of its images.
func (d *Device) NewFramebuffer(config FramebufferConfig) (*Framebuffer, error) {
	refuse := func(err error) (*Framebuffer, error) { return nil, cannotCreate("framebuffer", config.Name, err) }
	if p := config.Pass; p == nil || (config.Color != nil) != (p.config.Color != 0) ||
		(config.Depth != nil) != (p.config.Depth != 0) || (config.Resolve != nil) != p.config.resolves() {
		return refuse(errors.New("it needs a pass, and an image for each of that pass's attachments"))
	}
	size := image.Pt(d.info.MaxImageSize, d.info.MaxImageSize)
	var views []vulkan.ImageView
	for _, m := range []*Image{config.Color, config.Depth, config.Resolve} {
		if m == nil {
			continue
		}
		layer := config.Layer
		if m.layers == 1 {
			layer = 0
		}
		if layer < 0 || layer >= len(m.targets) {
			return refuse(errors.New("each image needs UseTarget, and the layer that is asked for"))
		}
		views = append(views, as[vulkan.ImageView](m.targets[layer]))
		size = image.Pt(min(size.X, m.size.X), min(size.Y, m.size.Y))
	}
	handle, err := create(d, "vkCreateFramebuffer", &vulkan.FramebufferCreateInfo{
		SType:           vulkan.StructureTypeFramebufferCreateInfo,
		RenderPass:      as[vulkan.RenderPass](config.Pass.handle),
		AttachmentCount: uint32(len(views)),
		PAttachments:    views,
		Width:           uint32(size.X), Height: uint32(size.Y), Layers: 1,
	}, vulkan.CreateFramebuffer)
	if err != nil {
		return refuse(err)
	}
	f := &Framebuffer{object{handle: handle}, size}
	d.adopt(&f.object, "framebuffer", config.Name, func() { destroy(d, handle, vulkan.DestroyFramebuffer) })
	d.label(vulkan.ObjectTypeFramebuffer, handle, config.Name)
	return f, nil
}

// Size returns the size in pixels.
func (f *Framebuffer) Size() image.Point { return f.size }

// Destroy frees the framebuffer, and not its images.
func (f *Framebuffer) Destroy() {
	if f != nil {
		f.destroy()
	}
}
