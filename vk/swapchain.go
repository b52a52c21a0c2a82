package vk

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/vulkan-go/vulkan"
)

// SwapchainConfig describes a swapchain, in terms that [SurfaceInfo] allows. It is a plain value.
type SwapchainConfig struct {
	Size     image.Point
	Format   Format
	Mode     PresentMode
	Replaces *Swapchain // It can then only be destroyed, even if NewSwapchain fails.
}

// Swapchain is the images that a window shows in turn. One goroutine at a time may use it.
type Swapchain struct {
	object
	images []*Image
	free   *Fence // Signals when the display has let go of the acquired image.
}

// Fit says how well a swapchain still suits its window.
type Fit int

// The fits, from best to worst.
const (
	Optimal    Fit = iota
	Suboptimal     // The call worked, but a new swapchain would be better.
	OutOfDate      // The call did not work, and a new swapchain is needed.
)

// ErrOutOfDate is NewSwapchain's error when the window has changed size since SurfaceInfo.
var ErrOutOfDate = errors.New("the window changed size")

// NewSwapchain creates a swapchain for the device's surface.
func (d *Device) NewSwapchain(config SwapchainConfig) (*Swapchain, error) {
	c, err := d.surfaceCapabilities()
	if err != nil {
		return nil, err
	}
	least, most := sizeRange(point(c.currentExtent), point(c.minImageExtent), point(c.maxImageExtent))
	if !config.Size.In(image.Rectangle{least, most.Add(image.Pt(1, 1))}) {
		return nil, ErrOutOfDate
	}
	info := C.VkSwapchainCreateInfoKHR{
		minImageCount:    imageCount(config.Mode, c.minImageCount),
		imageFormat:      C.u32(config.Format),
		imageColorSpace:  C.u32(vulkan.ColorSpaceSrgbNonlinear),
		imageExtent:      C.VkExtent2D{C.u32(config.Size.X), C.u32(config.Size.Y)},
		imageArrayLayers: 1,
		imageUsage:       c.supportedUsageFlags & C.u32((UseTarget | UseCopyFrom).imageUsage(config.Format)),
		preTransform:     c.currentTransform,
		compositeAlpha:   c.supportedCompositeAlpha & -c.supportedCompositeAlpha, // Opaque is the lowest bit.
		presentMode:      C.u32(presentModes[config.Mode]),
		// Not clipped, or covered pixels could not be read back.
	}
	if c.maxImageCount != 0 {
		info.minImageCount = min(info.minImageCount, c.maxImageCount)
	}
	if identity := C.u32(vulkan.SurfaceTransformIdentityBit); c.supportedTransforms&identity != 0 {
		info.preTransform = identity // The compositor turns the picture.
	}
	if config.Replaces != nil {
		info.oldSwapchain = config.Replaces.handle
	}
	var handle C.Handle
	d.enter()
	result := C.weft_create_swapchain(d.bridge, info, &handle)
	err = d.finish("vkCreateSwapchainKHR", result)
	if vulkan.Result(result) == vulkan.ErrorOutOfDate {
		return nil, ErrOutOfDate
	}
	if err != nil {
		return nil, err
	}
	s := &Swapchain{object: object{handle: handle}}
	d.adopt(&s.object, "swapchain", "window", func() {
		for _, m := range s.images {
			m.destroyViews()
		}
		d.enter()
		C.weft_destroy_swapchain(d.bridge, handle)
		d.leave()
	})
	if s.free, err = d.NewFence("window image"); err == nil {
		err = s.wrapImages(config)
	}
	if err != nil {
		s.Destroy()
		return nil, err
	}
	return s, nil
}

// imageCount is three where it can be: one shown, one waiting and one being drawn. In a queue each further image is
// a refresh of delay. A mailbox has no queue, and needs a spare image so as never to block.
func imageCount(mode PresentMode, least C.u32) C.u32 {
	if mode == Mailbox || mode == Immediate {
		least++
	}
	return max(3, least)
}

func (s *Swapchain) wrapImages(config SwapchainConfig) error {
	d := s.device
	d.enter()
	handles, err := enumerate("vkGetSwapchainImagesKHR", func(count *C.u32, out *C.Handle) C.Result {
		return C.weft_swapchain_images(d.bridge, s.handle, count, out)
	})
	d.leave()
	if err != nil {
		return err
	}
	for i, handle := range handles {
		m := newImage(ImageConfig{Size: config.Size, Format: config.Format, Use: UseTarget})
		m.object = object{device: d, handle: handle, name: fmt.Sprintf("window image %d", i)} // Not adopted: the swapchain owns it.
		s.images = append(s.images, m)
	}
	return nil
}

// Images returns the swapchain's images, which last as long as it does.
func (s *Swapchain) Images() []*Image { return s.images }

// Acquire returns the index of the next image, which may be drawn to once the semaphore signals.
// The index is -1, and the semaphore untouched, if the swapchain is OutOfDate or no image came
// in time, as when the window is hidden. It returns once the display has let go of the image, which some drivers
// don't wait for, so a caller that acquires before it draws keeps step with the display.
func (s *Swapchain) Acquire(signal *Semaphore, timeout time.Duration) (int, Fit, error) {
	if signal == nil {
		return -1, Optimal, errors.New("the semaphore for Acquire to signal is nil")
	}
	s.device.enter()
	got := C.weft_acquire(s.device.bridge, s.handle, C.uint64_t(timeout), signal.handle, s.free.handle)
	if result := vulkan.Result(got.result); result == vulkan.Timeout || result == vulkan.NotReady {
		s.device.leave()
		return -1, Optimal, nil
	}
	fit, err := s.finish("vkAcquireNextImageKHR", got.result)
	if fit == OutOfDate || err != nil {
		return -1, fit, err
	}
	s.free.pending = true
	if err := s.free.Wait(); err != nil {
		return -1, fit, err
	}
	s.device.enter()
	return int(got.image), fit, s.device.finish("vkResetFences", C.weft_reset_fence(s.device.bridge, s.free.handle))
}

// Present shows an acquired image, which is ready for UsePresent, once the semaphore signals.
// It consumes the signal whatever the fit.
func (s *Swapchain) Present(index int, wait *Semaphore) (Fit, error) {
	if wait == nil {
		return Optimal, errors.New("the semaphore for Present to wait for is nil")
	}
	d := s.device
	d.queueMutex.Lock()
	defer d.queueMutex.Unlock()
	d.enter()
	return s.finish("vkQueuePresentKHR", C.weft_present(d.bridge, d.present, s.handle, C.u32(index), wait.handle))
}

func (s *Swapchain) finish(call string, result C.Result) (fit Fit, err error) {
	switch vulkan.Result(result) {
	case vulkan.Suboptimal:
		fit, result = Suboptimal, C.VK_SUCCESS
	case vulkan.ErrorOutOfDate:
		fit, result = OutOfDate, C.VK_SUCCESS
	}
	return fit, s.device.finish(call, result)
}

// Destroy frees the swapchain and its images.
func (s *Swapchain) Destroy() {
	if s != nil {
		s.free.Destroy()
		s.destroy()
	}
}
