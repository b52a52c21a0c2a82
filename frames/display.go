package frames

import (
	"image"
	"time"

	"github.com/weft/weft/vk"
)

// display is the window system, which tests replace with one that misbehaves on demand.
type display interface {
	framebufferSize() image.Point
	SurfaceInfo() (vk.SurfaceInfo, error)
	newSwapchain(config vk.SwapchainConfig, replaces swapchain) (swapchain, error)
	// shows returns what an image must be ready for, to be presented.
	shows() vk.Use
}

type swapchain interface {
	Images() []*vk.Image
	Acquire(signal *vk.Semaphore, timeout time.Duration) (int, vk.Fit, error)
	Present(index int, wait *vk.Semaphore) (vk.Fit, error)
	Destroy()
}

// surface is the real display.
type surface struct{ *vk.Device }

func (s surface) framebufferSize() image.Point { return image.Pt(s.Surface().FramebufferSize()) }

func (s surface) shows() vk.Use { return vk.UsePresent }

func (s surface) newSwapchain(config vk.SwapchainConfig, replaces swapchain) (swapchain, error) {
	config.Replaces, _ = replaces.(*vk.Swapchain)
	chain, err := s.NewSwapchain(config)
	if err != nil {
		return nil, err
	}
	return chain, nil
}
