package vk

// #include "bridge.h"
import "C"

import (
	"errors"

	"github.com/vulkan-go/vulkan"
)

// MaxColors is the most colour attachments of a pass, which every device allows.
const MaxColors = 4

// Load is what an attachment holds when its pass begins.
type Load uint8

// The choices of contents.
const (
	LoadNothing Load = iota // Whatever is cheapest.
	LoadClear
	LoadContents
)

// Attachment says what a pass does with one of its images. It is a plain value.
type Attachment struct {
	Format Format // 0 for none.
	Load   Load
	Store  bool // Its contents are wanted afterwards.
}

// RenderPassConfig describes a render pass with one subpass, and leaves the rest to barriers: each attachment must be
// ready for UseTarget when the pass begins, and stays so. It is a plain value.
type RenderPassConfig struct {
	Name    string
	Colors  [MaxColors]Attachment // Up to the first that has no format.
	Depth   Attachment
	Samples int  // Default 1.
	Resolve bool // Each colour is resolved into a further image, which has one sample.
}

// NewRenderPass creates a render pass.
func (d *Device) NewRenderPass(config RenderPassConfig) (*Pass, error) {
	p := &Pass{samples: max(1, config.Samples), depth: config.Depth.Format != 0, resolves: config.Resolve}
	for p.colors < MaxColors && config.Colors[p.colors].Format != 0 {
		p.colors++
	}
	err := d.info.checkSamples(p.samples)
	if p.colors == 0 && !p.depth {
		err = errors.New("it needs a colour or a depth format")
	} else if p.resolves && (p.samples == 1 || p.colors == 0) {
		err = errors.New("only multisampled colour can be resolved")
	}
	if err != nil {
		return nil, cannotCreate("pass", config.Name, err)
	}
	var attachments []C.VkAttachmentDescription
	for _, color := range config.Colors[:p.colors] {
		attachments = append(attachments, color.describe(p.samples))
	}
	if p.depth {
		attachments = append(attachments, config.Depth.describe(p.samples))
	}
	for i := 0; p.resolves && i < p.colors; i++ {
		attachments = append(attachments, Attachment{Format: config.Colors[i].Format, Store: true}.describe(1))
	}
	return d.createPass(p, config.Name, attachments, nil)
}

func (a Attachment) describe(samples int) C.VkAttachmentDescription {
	loads := [...]vulkan.AttachmentLoadOp{
		LoadNothing: vulkan.AttachmentLoadOpDontCare, LoadClear: vulkan.AttachmentLoadOpClear, LoadContents: vulkan.AttachmentLoadOpLoad,
	}
	store, layout := vulkan.AttachmentStoreOpDontCare, C.u32(UseTarget.layout(a.Format))
	if a.Store {
		store = vulkan.AttachmentStoreOpStore
	}
	return C.VkAttachmentDescription{
		format: C.u32(a.Format), samples: C.u32(samples), loadOp: C.u32(loads[a.Load]), storeOp: C.u32(store),
		stencilLoadOp: C.u32(vulkan.AttachmentLoadOpDontCare), stencilStoreOp: C.u32(vulkan.AttachmentStoreOpDontCare),
		initialLayout: layout, finalLayout: layout,
	}
}
