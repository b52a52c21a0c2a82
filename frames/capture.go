package frames

import (
	"errors"
	"image"

	"github.com/weft/weft/vk"
)

// ErrNotDrawn is the error of a capture whose frame was dropped, as in a resize. Ask again.
var ErrNotDrawn = errors.New("the frame was not drawn")

// Capture is a request for one frame's picture. Only the ring's goroutine may use it.
type Capture struct {
	ring    *Ring
	frame   uint64
	size    image.Point
	buffer  *vk.Buffer
	picture *image.RGBA
	err     error
}

// Capture asks for the picture of the frame that has begun.
func (r *Ring) Capture() *Capture {
	switch slot := r.open; {
	case r.err != nil:
		return &Capture{err: r.err}
	case slot == nil:
		return &Capture{err: errors.New("a picture must be asked for between Begin and End")}
	case !r.target.common().readable:
		return &Capture{err: errors.New("this window's pictures cannot be read back: draw offscreen instead")}
	case slot.capture == nil:
		slot.capture = &Capture{ring: r, frame: slot.Frame, size: slot.Size}
	}
	return r.open.capture
}

// Ready reports whether Image would return without waiting. It becomes true by the time that the
// frame's slot is next begun.
func (c *Capture) Ready() bool { return c.picture != nil || c.err != nil }

// Image waits for the frame, which must have ended, and returns its sRGB pixels.
func (c *Capture) Image() (*image.RGBA, error) {
	if !c.Ready() {
		if err := c.ring.Wait(c.frame); err != nil {
			return nil, err
		}
	}
	return c.picture, c.err
}

func (c *Capture) record(commands *vk.Stream, from *screenImage) (err error) {
	if from == nil {
		c.err = ErrNotDrawn
		return nil
	}
	c.buffer, err = c.ring.device.NewBuffer(vk.BufferConfig{Name: "capture", Size: 4 * c.size.X * c.size.Y, Memory: vk.ReadbackMemory})
	if err != nil {
		return err
	}
	rests := c.ring.target.common().then
	if rests != vk.UseCopyFrom {
		commands.ImageBarrier(from.image, rests, vk.UseCopyFrom)
	}
	commands.CopyFromImage(from.image, 0, image.Rectangle{Max: c.size}, c.buffer, 0)
	commands.Barrier(vk.UseCopyTo, vk.UseHost)
	if rests != vk.UseCopyFrom {
		commands.ImageBarrier(from.image, vk.UseCopyFrom, rests)
	}
	return nil
}

// settleCapture ends the slot's capture, if it has one: with the picture, or else the failure.
func (s *Slot) settleCapture(failure error) {
	c := s.capture
	if c == nil {
		return
	}
	s.capture = nil
	defer c.buffer.Destroy()
	if c.err == nil {
		c.err = failure
	}
	if c.err != nil {
		return
	}
	c.picture = image.NewRGBA(image.Rectangle{Max: c.size})
	pixels := c.picture.Pix
	copy(pixels, c.buffer.Bytes())
	if format := c.ring.Format(); format == vk.BGRA8 || format == vk.BGRA8SRGB {
		for i := 0; i < len(pixels); i += 4 {
			pixels[i], pixels[i+2] = pixels[i+2], pixels[i]
		}
	}
}
