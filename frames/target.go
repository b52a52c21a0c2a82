package frames

import (
	"cmp"
	"fmt"
	"image"

	"github.com/weft/weft/vk"
)

// target is where frames end up: a window or an offscreen image.
type target interface {
	common() *screen
	// prepare fixes the size of the next frame.
	prepare() (image.Point, error)
	// acquire returns what the slot's screen pass draws on, or nil if there is nothing this time.
	acquire(*Slot) (*screenImage, error)
	// present follows the submission that drew on the acquired image.
	present() error
	destroy()
}

// screen is the part of a target that never changes.
type screen struct {
	pass     *vk.Pass
	format   vk.Format
	then     vk.Use // What the pass leaves its image ready for.
	readable bool
}

func (s *screen) common() *screen { return s }

func (s *screen) create(device *vk.Device) (err error) {
	s.pass, err = device.NewPass(vk.PassConfig{Name: "screen", Color: s.format, Then: s.then})
	return err
}

// screenImage is one image of a target.
type screenImage struct {
	image       *vk.Image
	framebuffer *vk.Framebuffer
	// drawn is what presentation waits for. It belongs to the image, not the slot: only getting
	// the image back shows that the wait is over.
	drawn *vk.Semaphore
}

func (c *screenImage) Destroy() {
	c.drawn.Destroy()
	c.framebuffer.Destroy()
	c.image.Destroy()
}

// offscreen draws every frame on one image. The pass's dependencies keep the frames apart.
type offscreen struct {
	screen
	device  *vk.Device
	retire  func(Resource)
	size    image.Point // From the next frame.
	current *screenImage
}

func newOffscreen(device *vk.Device, config Config, retire func(Resource)) (target, error) {
	o := &offscreen{screen: screen{format: vk.RGBA8, then: vk.UseCopyFrom, readable: true}, device: device, retire: retire}
	if err := o.resize(cmp.Or(config.Size, image.Pt(1280, 720))); err != nil {
		return nil, err
	}
	return o, o.create(device)
}

func (o *offscreen) resize(size image.Point) error {
	if limit := o.device.Info().MaxImageSize; min(size.X, size.Y) < 1 || max(size.X, size.Y) > limit {
		return fmt.Errorf("cannot draw at size %dx%d: this device allows 1 to %d pixels a side", size.X, size.Y, limit)
	}
	o.size = size
	return nil
}

func (o *offscreen) prepare() (_ image.Point, err error) {
	if o.current != nil {
		if o.current.image.Size() == o.size {
			return o.size, nil
		}
		o.retire(o.current)
	}
	c := new(screenImage)
	o.current = c
	c.image, err = o.device.NewImage(vk.ImageConfig{Name: "screen", Size: o.size, Format: o.format, Use: vk.UseTarget | vk.UseCopyFrom})
	if err == nil {
		c.framebuffer, err = o.device.NewFramebuffer(vk.FramebufferConfig{Name: "screen", Pass: o.pass, Color: c.image})
	}
	return o.size, err
}

func (o *offscreen) acquire(*Slot) (*screenImage, error) { return o.current, nil }

func (o *offscreen) present() error { return nil }

func (o *offscreen) destroy() {
	if o.current != nil {
		o.current.Destroy()
	}
	o.pass.Destroy()
}
