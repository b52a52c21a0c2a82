package vk

// #include "bridge.h"
import "C"

import (
	"fmt"
	"image"
	"math/bits"
	"slices"
	"sync"

	"github.com/vulkan-go/vulkan"
)

// ImageConfig describes a two-dimensional image. It is a plain value.
type ImageConfig struct {
	Name    string
	Size    image.Point
	Format  Format
	Levels  int // Mip levels. Default 1.
	Layers  int // If not 0, shaders see an array of this many.
	Samples int // Default 1.
	// Use is every way in which the image will be used: any of UseTarget, UseShader, UseComputeRead,
	// UseComputeWrite, UseCopyTo and UseCopyFrom. Default: UseShader|UseCopyTo, a texture.
	Use Use
	// Cube shows shaders a cube map. It needs a square size, and six layers: +X, -X, +Y, -Y, +Z and -Z.
	Cube bool
	// Transient is for an attachment that no pass loads or stores. A tiled GPU then gives it no memory.
	Transient bool
}

// Image is a texture or a render target in device memory. Any goroutine may use it.
type Image struct {
	object
	size           image.Point
	format         Format
	levels, layers int
	memory         allocation
	use            Use
	viewType       vulkan.ImageViewType // Of a view of all its layers.
	sampled        C.Handle             // A view of everything.

	mutex sync.Mutex
	views map[viewKey]C.Handle // Of parts, made when first asked for.
}

// NewImage creates an image. Its contents are undefined.
func (d *Device) NewImage(config ImageConfig) (*Image, error) {
	config.Levels, config.Samples = max(1, config.Levels), max(1, config.Samples)
	if config.Use == 0 {
		config.Use = UseShader | UseCopyTo
	}
	m := newImage(config)
	d.adopt(&m.object, "image", config.Name, func() {
		m.destroyViews()
		destroy(d, m.handle, vulkan.DestroyImage)
		d.free(m.memory)
	})
	err := d.info.checkImage(config)
	if err == nil {
		err = m.build(config)
	}
	if err == nil && config.Use&sampling != 0 {
		m.sampled, err = Subimage{Image: m}.view(m.viewType)
	}
	if err != nil {
		m.Destroy()
		return nil, cannotCreate("image", config.Name, err)
	}
	return m, nil
}

func newImage(config ImageConfig) *Image {
	m := &Image{
		size: config.Size, format: config.Format, levels: max(1, config.Levels), layers: max(1, config.Layers),
		use: config.Use, viewType: vulkan.ImageViewType2d,
	}
	if config.Cube {
		m.viewType = vulkan.ImageViewTypeCube
	} else if config.Layers > 0 {
		m.viewType = vulkan.ImageViewType2dArray
	}
	return m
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
	case c.Cube && (c.Layers != 6 || c.Size.X != c.Size.Y):
		return fmt.Errorf("it is %dx%d with %d layers, and a cube is square with 6", c.Size.X, c.Size.Y, c.Layers)
	case c.Transient && c.Use != UseTarget:
		return fmt.Errorf("it is transient, and so can have no use but UseTarget")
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
	d, usage, memory := m.device, config.Use.imageUsage(m.format), DeviceMemory
	if config.Transient {
		usage, memory = usage|vulkan.ImageUsageTransientAttachmentBit, tileMemory
	}
	var flags vulkan.ImageCreateFlagBits
	if config.Cube {
		flags = vulkan.ImageCreateCubeCompatibleBit
	}
	m.handle, err = create(d, "vkCreateImage", &vulkan.ImageCreateInfo{
		SType:       vulkan.StructureTypeImageCreateInfo,
		Flags:       vulkan.ImageCreateFlags(flags),
		ImageType:   vulkan.ImageType2d,
		Format:      vulkan.Format(m.format),
		Extent:      vulkan.Extent3D{Width: uint32(m.size.X), Height: uint32(m.size.Y), Depth: 1},
		MipLevels:   uint32(m.levels),
		ArrayLayers: uint32(m.layers),
		Samples:     vulkan.SampleCountFlagBits(config.Samples),
		Tiling:      vulkan.ImageTilingOptimal,
		Usage:       vulkan.ImageUsageFlags(usage),
	}, vulkan.CreateImage)
	if err != nil {
		return err
	}
	d.label(vulkan.ObjectTypeImage, m.handle, config.Name)
	var needs vulkan.MemoryRequirements
	d.enter()
	vulkan.GetImageMemoryRequirements(d.handle, as[vulkan.Image](m.handle), &needs)
	d.leave()
	if m.memory, err = d.allocate(&needs, memory, true); err != nil {
		return err
	}
	d.enter()
	result := vulkan.BindImageMemory(d.handle, as[vulkan.Image](m.handle), as[vulkan.DeviceMemory](m.memory.block.handle), vulkan.DeviceSize(m.memory.offset))
	return d.finish("vkBindImageMemory", C.Result(result))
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

// Layers returns the number of layers, which is at least 1.
func (m *Image) Layers() int { return m.layers }

// CanSample reports whether textures may have a format, and be filtered.
func (d *Device) CanSample(format Format) bool {
	const needs = vulkan.FormatFeatureSampledImageBit | vulkan.FormatFeatureSampledImageFilterLinearBit
	d.enter()
	defer d.leave()
	return d.formatFeatures(format)&needs == needs
}

// Destroy frees the image. It does nothing to a swapchain's.
func (m *Image) Destroy() {
	if m != nil {
		m.destroy()
	}
}
