package vk

// #include "bridge.h"
import "C"

import (
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/vulkan-go/vulkan"
)

// ImageConfig describes a two-dimensional image.
type ImageConfig struct {
	Name    string
	Size    image.Point
	Format  Format
	Levels  int // Mip levels. Default 1.
	Layers  int // If not 0, shaders see an array of this many.
	Samples int // Default 1.
	// Use is every way in which the image will be used: any of UseTarget, UseShader, UseCopyTo
	// and UseCopyFrom. Default: UseShader|UseCopyTo, a texture.
	Use Use
}

// Image is a texture or a render target in device memory. Any goroutine may use it.
type Image struct {
	object
	size           image.Point
	format         Format
	levels, layers int
	memory         allocation
	sampled        C.Handle   // A view of everything.
	targets        []C.Handle // A view of each layer's first level.
}

// NewImage creates an image. Its contents are undefined.
func (d *Device) NewImage(config ImageConfig) (*Image, error) {
	config.Levels, config.Samples = max(1, config.Levels), max(1, config.Samples)
	if config.Use == 0 {
		config.Use = UseShader | UseCopyTo
	}
	m := &Image{size: config.Size, format: config.Format, levels: config.Levels, layers: max(1, config.Layers)}
	d.adopt(&m.object, "image", config.Name, func() {
		m.destroyViews(d)
		destroy(d, m.handle, vulkan.DestroyImage)
		d.free(m.memory)
	})
	err := d.info.checkImage(config)
	if err == nil {
		err = m.build(config)
	}
	if err == nil {
		err = m.createViews(d, config)
	}
	if err != nil {
		m.Destroy()
		return nil, cannotCreate("image", config.Name, err)
	}
	return m, nil
}

func (info *Info) checkImage(c ImageConfig) error {
	longest := max(c.Size.X, c.Size.Y)
	switch {
	case min(c.Size.X, c.Size.Y) < 1 || longest > info.MaxImageSize:
		return fmt.Errorf("its size is %dx%d, and this device allows 1 to %d pixels a side", c.Size.X, c.Size.Y, info.MaxImageSize)
	case c.Format == 0:
		return fmt.Errorf("it has no format")
	case c.Levels > bits.Len(uint(longest)):
		return fmt.Errorf("it has %d levels, and its size allows %d", c.Levels, bits.Len(uint(longest)))
	case c.Layers > info.MaxImageLayers:
		return fmt.Errorf("it has %d layers, and this device allows %d", c.Layers, info.MaxImageLayers)
	}
	return info.checkSamples(c.Samples)
}

func (info *Info) checkSamples(samples int) error {
	if !slices.Contains(info.SampleCounts, samples) {
		return fmt.Errorf("it has %d samples a pixel, and this device allows %v", samples, info.SampleCounts)
	}
	return nil
}

func (m *Image) build(config ImageConfig) (err error) {
	d := m.device
	m.handle, err = create(d, "vkCreateImage", &vulkan.ImageCreateInfo{
		SType:       vulkan.StructureTypeImageCreateInfo,
		ImageType:   vulkan.ImageType2d,
		Format:      vulkan.Format(m.format),
		Extent:      vulkan.Extent3D{Width: uint32(m.size.X), Height: uint32(m.size.Y), Depth: 1},
		MipLevels:   uint32(m.levels),
		ArrayLayers: uint32(m.layers),
		Samples:     vulkan.SampleCountFlagBits(config.Samples),
		Tiling:      vulkan.ImageTilingOptimal,
		Usage:       vulkan.ImageUsageFlags(config.Use.imageUsage(m.format)),
	}, vulkan.CreateImage)
	if err != nil {
		return err
	}
	d.label(vulkan.ObjectTypeImage, m.handle, config.Name)
	var needs vulkan.MemoryRequirements
	d.enter()
	vulkan.GetImageMemoryRequirements(d.handle, as[vulkan.Image](m.handle), &needs)
	d.leave()
	if m.memory, err = d.allocate(&needs, DeviceMemory, true); err != nil {
		return err
	}
	d.enter()
	result := vulkan.BindImageMemory(d.handle, as[vulkan.Image](m.handle), as[vulkan.DeviceMemory](m.memory.block.handle), vulkan.DeviceSize(m.memory.offset))
	return d.finish("vkBindImageMemory", C.Result(result))
}

func (m *Image) createViews(d *Device, config ImageConfig) (err error) {
	view := func(kind vulkan.ImageViewType, levels, firstLayer, layers int) (C.Handle, error) {
		handle, err := create(d, "vkCreateImageView", &vulkan.ImageViewCreateInfo{
			SType:    vulkan.StructureTypeImageViewCreateInfo,
			Image:    as[vulkan.Image](m.handle),
			ViewType: kind,
			Format:   vulkan.Format(m.format),
			SubresourceRange: vulkan.ImageSubresourceRange{
				AspectMask: vulkan.ImageAspectFlags(m.aspect()),
				LevelCount: uint32(levels), BaseArrayLayer: uint32(firstLayer), LayerCount: uint32(layers),
			},
		}, vulkan.CreateImageView)
		if err == nil {
			d.label(vulkan.ObjectTypeImageView, handle, config.Name)
		}
		return handle, err
	}
	if config.Use&UseShader != 0 {
		kind := vulkan.ImageViewType2d
		if config.Layers > 0 {
			kind = vulkan.ImageViewType2dArray
		}
		if m.sampled, err = view(kind, m.levels, 0, m.layers); err != nil {
			return err
		}
	}
	if config.Use&UseTarget != 0 {
		m.targets = make([]C.Handle, m.layers)
		for layer := range m.targets {
			if m.targets[layer], err = view(vulkan.ImageViewType2d, 1, layer, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Image) destroyViews(d *Device) {
	destroy(d, m.sampled, vulkan.DestroyImageView)
	for _, view := range m.targets {
		destroy(d, view, vulkan.DestroyImageView)
	}
}

func (m *Image) aspect() uint64 {
	if m.format.isDepth() {
		return C.VK_IMAGE_ASPECT_DEPTH_BIT
	}
	return C.VK_IMAGE_ASPECT_COLOR_BIT
}

// Size returns the size of the first level, in pixels.
func (m *Image) Size() image.Point { return m.size }

// Format returns the format of the texels.
func (m *Image) Format() Format { return m.format }

// Levels returns the number of mip levels.
func (m *Image) Levels() int { return m.levels }

// Destroy frees the image. It does nothing to a swapchain's.
func (m *Image) Destroy() {
	if m != nil {
		m.destroy()
	}
}
