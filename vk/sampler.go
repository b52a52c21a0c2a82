package vk

import "github.com/vulkan-go/vulkan"

// Filter is a way to sample between texels, or between mip levels.
type Filter int

// The filters.
const (
	Linear Filter = iota
	Nearest
)

// Wrap says what lies beyond a texture's edge.
type Wrap int

// The wraps.
const (
	Repeat Wrap = iota
	MirroredRepeat
	ClampToEdge
)

// SamplerConfig describes a sampler. The zero value is trilinear and repeats. It is a plain value.
type SamplerConfig struct {
	Name            string
	Magnify, Minify Filter
	Mip             Filter
	NoMips          bool // Sample the first level only.
	WrapU, WrapV    Wrap
	Anisotropy      float32 // Lowered to what the device has. 1 or less is none.
	// Compare makes a shadow sampler, which gives 1 where the reference is at least as near as the texel.
	Compare bool
}

// Sampler says how shaders read an image. Any goroutine may use it.
type Sampler struct{ object }

// NewSampler creates a sampler. A device may allow as few as 4,000, so share them.
func (d *Device) NewSampler(config SamplerConfig) (*Sampler, error) {
	filters := [...]vulkan.Filter{Linear: vulkan.FilterLinear, Nearest: vulkan.FilterNearest}
	anisotropy := min(config.Anisotropy, d.info.MaxAnisotropy)
	info := &vulkan.SamplerCreateInfo{
		SType:            vulkan.StructureTypeSamplerCreateInfo,
		MagFilter:        filters[config.Magnify],
		MinFilter:        filters[config.Minify],
		MipmapMode:       vulkan.SamplerMipmapModeLinear,
		AddressModeU:     vulkan.SamplerAddressMode(config.WrapU),
		AddressModeV:     vulkan.SamplerAddressMode(config.WrapV),
		AddressModeW:     vulkan.SamplerAddressModeClampToEdge,
		AnisotropyEnable: bool32(anisotropy > 1),
		MaxAnisotropy:    max(1, anisotropy),
		CompareEnable:    bool32(config.Compare),
		CompareOp:        vulkan.CompareOpGreaterOrEqual,
		MaxLod:           vulkan.LodClampNone,
	}
	if config.Mip == Nearest || config.NoMips {
		info.MipmapMode = vulkan.SamplerMipmapModeNearest
	}
	if config.NoMips {
		info.MaxLod = 0.25 // At 0, the magnifying filter would always be chosen.
	}
	handle, err := create(d, "vkCreateSampler", info, vulkan.CreateSampler)
	if err != nil {
		return nil, cannotCreate("sampler", config.Name, err)
	}
	s := &Sampler{object{handle: handle}}
	d.adopt(&s.object, "sampler", config.Name, func() { destroy(d, handle, vulkan.DestroySampler) })
	d.label(vulkan.ObjectTypeSampler, handle, config.Name)
	return s, nil
}

// Destroy frees the sampler.
func (s *Sampler) Destroy() {
	if s != nil {
		s.destroy()
	}
}
