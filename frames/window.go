package frames

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/weft/weft/vk"
)

// acquireTimeout keeps a hidden window, whose images may never come back, from stopping the loop.
const acquireTimeout = 250 * time.Millisecond

// window is a target that presents, and rebuilds its swapchain as the window changes.
type window struct {
	screen
	device  *vk.Device
	display display

	wanted, mode vk.PresentMode
	modes        []vk.PresentMode // That the display offers.

	chain  swapchain
	images []screenImage
	size   image.Point // The swapchain's.
	seen   image.Point // The framebuffer's, when the swapchain was built.
	index  int         // Of the acquired image.

	fit vk.Fit // The worst since the last prepare.
	// tolerant is set when a suboptimal swapchain has been rebuilt, until a frame goes well. Some
	// displays are never content, and rebuilding for them each frame would idle the device.
	tolerant bool
}

func newWindow(device *vk.Device, system display, config Config) (target, error) {
	info, err := system.SurfaceInfo()
	if err != nil {
		return nil, err
	}
	if len(info.Formats) == 0 {
		return nil, errors.New("the window offers no 8-bit sRGB format: set the display to 24-bit colour")
	}
	preferred := slices.IndexFunc(info.Formats, func(f vk.Format) bool { return !f.IsSRGB() })
	w := &window{
		screen: screen{format: info.Formats[max(0, preferred)], then: system.shows(), readable: info.Readable},
		device: device, display: system, modes: info.Modes,
	}
	w.want(config.PresentMode)
	return w, w.create(device)
}

func (w *window) want(wanted vk.PresentMode) {
	mode := chooseMode(wanted, w.modes)
	if mode != wanted {
		w.device.Logger().Warn("the window lacks that present mode", "wanted", wanted, "using", mode)
	}
	if mode != w.mode {
		w.fit = vk.OutOfDate
	}
	w.wanted, w.mode = wanted, mode
}

// chooseMode falls back from one unthrottled mode to the other before it accepts vsync.
func chooseMode(wanted vk.PresentMode, offered []vk.PresentMode) vk.PresentMode {
	choices := []vk.PresentMode{wanted}
	if wanted == vk.Mailbox || wanted == vk.Immediate {
		choices = append(choices, vk.Mailbox, vk.Immediate)
	}
	for _, mode := range choices {
		if slices.Contains(offered, mode) {
			return mode
		}
	}
	return vk.FIFO
}

func (w *window) prepare() (image.Point, error) {
	// A window that is being dragged can change size between the query and the creation.
	for range 4 {
		if err := w.refresh(); !errors.Is(err, vk.ErrOutOfDate) {
			return w.size, err
		}
	}
	return image.Point{}, ErrNoArea
}

// refresh watches the framebuffer's size as well as the fit, because Wayland reports no resize.
func (w *window) refresh() error {
	seen := w.display.framebufferSize()
	if seen.X <= 0 || seen.Y <= 0 {
		return ErrNoArea
	}
	if w.chain != nil && seen == w.seen && w.fit == vk.Optimal {
		w.tolerant = false
		return nil
	}
	info, err := w.display.SurfaceInfo()
	if err != nil {
		return err
	}
	size := image.Pt(min(max(seen.X, info.MinSize.X), info.MaxSize.X), min(max(seen.Y, info.MinSize.Y), info.MaxSize.Y))
	if size.X == 0 || size.Y == 0 {
		return ErrNoArea
	}
	if limit := w.device.Info().MaxImageSize; max(size.X, size.Y) > limit {
		return fmt.Errorf("cannot draw in a window of size %dx%d: this device allows %d pixels a side", size.X, size.Y, limit)
	}
	retry := w.fit == vk.OutOfDate || w.fit == vk.Suboptimal && !w.tolerant
	if w.chain == nil || size != w.size || retry {
		if err := w.rebuild(size); err != nil {
			return err
		}
	}
	w.seen, w.tolerant, w.fit = seen, w.fit == vk.Suboptimal, vk.Optimal
	return nil
}

func (w *window) rebuild(size image.Point) error {
	// No fence covers presentation, so only an idle device frees the old images and semaphores.
	if w.chain != nil {
		if err := w.device.WaitIdle(); err != nil {
			return err
		}
	}
	chain, err := w.display.newSwapchain(vk.SwapchainConfig{Size: size, Format: w.format, Mode: w.mode}, w.chain)
	w.destroyChain()
	if err != nil {
		return err
	}
	w.chain, w.size, w.images = chain, size, make([]screenImage, len(chain.Images()))
	for i, picture := range chain.Images() {
		c, name := &w.images[i], fmt.Sprintf("window image %d", i)
		c.image = picture
		if c.framebuffer, err = w.device.NewFramebuffer(vk.FramebufferConfig{Name: name, Pass: w.pass, Color: picture}); err != nil {
			return err
		}
		if c.drawn, err = w.device.NewSemaphore(name + " drawn"); err != nil {
			return err
		}
	}
	return nil
}

func (w *window) acquire(slot *Slot) (*screenImage, error) {
	index, fit, err := w.chain.Acquire(slot.acquired, acquireTimeout)
	w.index, w.fit = index, max(w.fit, fit)
	if index < 0 {
		return nil, err
	}
	slot.WaitFor(slot.acquired, vk.UsePresent) // A suboptimal image signals like any other.
	return &w.images[index], nil
}

func (w *window) present() error {
	fit, err := w.chain.Present(w.index, w.images[w.index].drawn)
	w.fit = max(w.fit, fit)
	return err
}

func (w *window) destroyChain() {
	for i := range w.images {
		w.images[i].Destroy()
	}
	if w.chain != nil {
		w.chain.Destroy()
	}
	w.chain, w.images = nil, nil
}

func (w *window) destroy() {
	w.destroyChain()
	w.pass.Destroy()
}
