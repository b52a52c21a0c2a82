package vk

import (
	"errors"
	"image"

	"github.com/vulkan-go/vulkan"
)

// FramebufferConfig gives a pass its images, each made with UseTarget. It is a plain value.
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

var errAttachments = errors.New("it needs a pass, and an image for each of that pass's attachments")

// NewFramebuffer creates a framebuffer as large as the smallest of its images.
func (d *Device) NewFramebuffer(config FramebufferConfig) (*Framebuffer, error) {
	if p := config.Pass; p == nil || (config.Color != nil) != (p.colors > 0) || (config.Depth != nil) != p.depth {
		return nil, cannotCreate("framebuffer", config.Name, errAttachments)
	}
	var parts []Subimage
	for _, m := range []*Image{config.Color, config.Depth, config.Resolve} {
		if m != nil && m.layers > 1 {
			parts = append(parts, Subimage{Image: m, Layer: config.Layer})
		} else if m != nil {
			parts = append(parts, Subimage{Image: m})
		}
	}
	return d.NewFramebufferOf(config.Name, config.Pass, parts...)
}

// NewFramebufferOf is NewFramebuffer for the first level and layer of each of some subimages: the pass's colours,
// then its depth, then what the colours are resolved into.
func (d *Device) NewFramebufferOf(name string, pass *Pass, parts ...Subimage) (*Framebuffer, error) {
	refuse := func(err error) (*Framebuffer, error) { return nil, cannotCreate("framebuffer", name, err) }
	if pass == nil || len(parts) != pass.attachments() {
		return refuse(errAttachments)
	}
	size := image.Pt(d.info.MaxImageSize, d.info.MaxImageSize)
	var views []vulkan.ImageView
	for _, part := range parts {
		if part.Image == nil {
			return refuse(errAttachments)
		}
		if part.Image.use&UseTarget == 0 || part.Layer < 0 || part.Layer >= part.Image.layers {
			return refuse(errors.New("each image needs UseTarget, and the layer that is asked for"))
		}
		part.Levels, part.Layers = 1, 1
		view, err := part.view(vulkan.ImageViewType2d)
		if err != nil {
			return refuse(err)
		}
		views = append(views, as[vulkan.ImageView](view))
		size = image.Pt(min(size.X, part.size().X), min(size.Y, part.size().Y))
	}
	handle, err := create(d, "vkCreateFramebuffer", &vulkan.FramebufferCreateInfo{
		SType:           vulkan.StructureTypeFramebufferCreateInfo,
		RenderPass:      as[vulkan.RenderPass](pass.handle),
		AttachmentCount: uint32(len(views)),
		PAttachments:    views,
		Width:           uint32(size.X), Height: uint32(size.Y), Layers: 1,
	}, vulkan.CreateFramebuffer)
	if err != nil {
		return refuse(err)
	}
	f := &Framebuffer{object{handle: handle}, size}
	d.adopt(&f.object, "framebuffer", name, func() { destroy(d, handle, vulkan.DestroyFramebuffer) })
	d.label(vulkan.ObjectTypeFramebuffer, handle, name)
	return f, nil
}

func (p *Pass) attachments() int {
	return p.colors + int(bool32(p.depth)) + p.colors*int(bool32(p.resolves))
}

// Size returns the size in pixels.
func (f *Framebuffer) Size() image.Point { return f.size }

// Destroy frees the framebuffer, and not its images.
func (f *Framebuffer) Destroy() {
	if f != nil {
		f.destroy()
	}
}
