package vk

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/vulkan-go/vulkan"
)

// PresentMode says when a finished picture reaches the screen.
type PresentMode int

// The present modes. Every surface has FIFO.
const (
	FIFO      PresentMode = iota // At a refresh, in turn.
	Mailbox                      // At a refresh, the newest only.
	Immediate                    // At once, with tearing.
	Relaxed                      // As FIFO, but at once if late.
)

var (
	presentModeNames = [...]string{"fifo", "mailbox", "immediate", "relaxed"}
	presentModes     = [...]vulkan.PresentMode{vulkan.PresentModeFifo, vulkan.PresentModeMailbox, vulkan.PresentModeImmediate, vulkan.PresentModeFifoRelaxed}
)

// String returns the mode's name in lower case.
func (m PresentMode) String() string {
	if m < 0 || int(m) >= len(presentModeNames) {
		return fmt.Sprintf("PresentMode(%d)", int(m))
	}
	return presentModeNames[m]
}

// SurfaceInfo is what the device's surface allows at the moment. It is a plain value, but copies share its lists.
type SurfaceInfo struct {
	Formats          []Format // Those of RGBA8, BGRA8 and their sRGB forms that it shows as sRGB.
	Modes            []PresentMode
	MinSize, MaxSize image.Point // Equal, unless the surface takes its size from the swapchain.
	Readable         bool        // Its images allow UseCopyFrom.
}

// SurfaceInfo queries the surface.
func (d *Device) SurfaceInfo() (SurfaceInfo, error) {
	capabilities, err := d.surfaceCapabilities()
	if err != nil {
		return SurfaceInfo{}, err
	}
	info := SurfaceInfo{Readable: capabilities.supportedUsageFlags&C.u32(vulkan.ImageUsageTransferSrcBit) != 0}
	info.MinSize, info.MaxSize = sizeRange(point(capabilities.currentExtent), point(capabilities.minImageExtent), point(capabilities.maxImageExtent))
	d.enter()
	defer d.leave()
	formats, err := enumerate("vkGetPhysicalDeviceSurfaceFormatsKHR", func(count *C.u32, out *C.VkSurfaceFormatKHR) C.Result {
		return C.weft_surface_formats(d.bridge, d.physical, count, out)
	})
	if err != nil {
		return SurfaceInfo{}, err
	}
	for _, f := range formats {
		if f.colorSpace == C.u32(vulkan.ColorSpaceSrgbNonlinear) && slices.Contains([]Format{RGBA8, RGBA8SRGB, BGRA8, BGRA8SRGB}, Format(f.format)) {
			info.Formats = append(info.Formats, Format(f.format))
		}
	}
	modes, err := enumerate("vkGetPhysicalDeviceSurfacePresentModesKHR", func(count, out *C.u32) C.Result {
		return C.weft_present_modes(d.bridge, d.physical, count, out)
	})
	for mode, code := range presentModes {
		if slices.Contains(modes, C.u32(code)) {
			info.Modes = append(info.Modes, PresentMode(mode))
		}
	}
	return info, err
}

func point(e C.VkExtent2D) image.Point { return image.Pt(int(e.width), int(e.height)) }

func sizeRange(current, least, most image.Point) (image.Point, image.Point) {
	if current.X == math.MaxUint32 { // As on Wayland: the window takes the swapchain's size.
		return least, most
	}
	return current, current
}

func (d *Device) surfaceCapabilities() (capabilities C.VkSurfaceCapabilitiesKHR, err error) {
	if d.surface == nil {
		return capabilities, errors.New("the device was opened without a surface")
	}
	d.enter()
	err = d.finish("vkGetPhysicalDeviceSurfaceCapabilitiesKHR", C.weft_surface_capabilities(d.bridge, d.physical, &capabilities))
	return capabilities, err
}
