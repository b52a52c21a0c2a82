package vk

// #include "bridge.h"
import "C"

import (
	"cmp"
	"fmt"
	"image"

	"github.com/vulkan-go/vulkan"

	"github.com/weft/weft/internal/texel"
)

// Subimage is some levels and layers of an image. A count of 0 means all the rest. It is a plain value.
type Subimage struct {
	Image         *Image
	Level, Levels int
	Layer, Layers int
}

type viewKey struct {
	part Subimage
	kind vulkan.ImageViewType
}

func (s Subimage) counted() Subimage {
	s.Levels, s.Layers = cmp.Or(s.Levels, s.Image.levels-s.Level), cmp.Or(s.Layers, s.Image.layers-s.Layer)
	return s
}

func (s Subimage) size() image.Point { return texel.LevelSize(s.Image.size, s.Level) }

// shaderView shows all the layers as the image was described, one of them as a plain image, and others as an array.
func (s Subimage) shaderView(stored bool) (C.Handle, error) {
	kind := s.Image.viewType
	switch layers := s.counted().Layers; {
	case layers == 1 && s.Image.layers > 1:
		kind = vulkan.ImageViewType2d
	case layers < s.Image.layers, stored && kind == vulkan.ImageViewTypeCube:
		kind = vulkan.ImageViewType2dArray
	}
	return s.view(kind)
}

// view lasts as long as the image.
func (s Subimage) view(kind vulkan.ImageViewType) (C.Handle, error) {
	s, m := s.counted(), s.Image
	if min(s.Level, s.Layer) < 0 || min(s.Levels, s.Layers) < 1 || s.Level+s.Levels > m.levels || s.Layer+s.Layers > m.layers {
		return 0, fmt.Errorf("image %q has %d levels and %d layers, and not the level or the layer that is asked for", m.name, m.levels, m.layers)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if handle, made := m.views[viewKey{s, kind}]; made {
		return handle, nil
	}
	handle, err := create(m.device, "vkCreateImageView", &vulkan.ImageViewCreateInfo{
		SType:    vulkan.StructureTypeImageViewCreateInfo,
		Image:    as[vulkan.Image](m.handle),
		ViewType: kind,
		Format:   vulkan.Format(m.format),
		SubresourceRange: vulkan.ImageSubresourceRange{
			AspectMask:   vulkan.ImageAspectFlags(m.aspect()),
			BaseMipLevel: uint32(s.Level), LevelCount: uint32(s.Levels),
			BaseArrayLayer: uint32(s.Layer), LayerCount: uint32(s.Layers),
		},
	}, vulkan.CreateImageView)
	if err != nil {
		return 0, err
	}
	m.device.label(vulkan.ObjectTypeImageView, handle, m.name)
	if m.views == nil {
		m.views = map[viewKey]C.Handle{}
	}
	m.views[viewKey{s, kind}] = handle
	return handle, nil
}

func (m *Image) destroyViews() {
	for _, view := range m.views {
		destroy(m.device, view, vulkan.DestroyImageView)
	}
	m.views = nil
}
