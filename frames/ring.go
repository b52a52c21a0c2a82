// Package frames keeps one to three frames in flight, on a window's swapchain or an offscreen
// image, and destroys resources once no frame can be using them.
//
//	slot, err := ring.Begin()       // Waits for the frame that last used this slot.
//	slot.Commands.CopyBuffer(...)   // Transfers and offscreen passes.
//	err = ring.End(secondaries...)  // The screen pass, one submission, and presentation.
//
// Once warm, a frame makes no garbage and never waits for an idle device.
package frames

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/vk"
)

// ErrNoArea is Begin's answer while there is nothing to draw on, as when the window is
// minimised. It is not a failure: handle events, and try again.
var ErrNoArea = errors.New("the window has no area to draw on")

var errClosed = errors.New("the frame ring is closed")

// MaxInFlight is the most frames that a ring keeps in flight.
const MaxInFlight = limits.FramesInFlight

// Config describes a ring. The zero value is two 1280x720 frames in flight, with vsync. It is a plain value.
type Config struct {
	InFlight    int            // 1 to 3.
	Size        image.Point    // Offscreen only. A window gives its own.
	PresentMode vk.PresentMode // For a window. One that it lacks falls back, with a log line.
}

// Ring is the frames in flight. One goroutine at a time may use it, and for a window that must
// be the window's. After a failure, such as [vk.ErrDeviceLost], every call returns that error.
type Ring struct {
	device *vk.Device
	target target
	slots  []*Slot
	open   *Slot // Between Begin and End.

	begun, submitted, completed uint64 // Frame numbers.

	retired []retiree
	err     error
	closed  bool
}

// New creates a ring that presents to the device's surface, or draws offscreen if it has none.
func New(device *vk.Device, config Config) (*Ring, error) {
	if device == nil {
		return nil, errors.New("the device is nil: get one from vk.Open")
	}
	if device.Surface() == nil {
		return newRing(device, config, nil)
	}
	return newRing(device, config, surface{device})
}

func newRing(device *vk.Device, config Config, system display) (*Ring, error) {
	count := cmp.Or(config.InFlight, 2)
	if count < 1 || count > MaxInFlight {
		return nil, fmt.Errorf("%d frames in flight: choose 1, 2 or 3", count)
	}
	r := &Ring{device: device}
	var err error
	if system != nil {
		r.target, err = newWindow(device, system, config)
	} else {
		r.target, err = newOffscreen(device, config, r.Retire)
	}
	if err != nil {
		return nil, err
	}
	for index := range count {
		slot, err := newSlot(device, index, device.Info().Timestamps)
		if err != nil {
			r.destroy()
			return nil, err
		}
		r.slots = append(r.slots, slot)
	}
	return r, nil
}

// InFlight returns the number of slots.
func (r *Ring) InFlight() int { return len(r.slots) }

// Pass returns the screen pass: one 8-bit colour attachment, one sample, no depth. It lasts as
// long as the ring, through every resize.
func (r *Ring) Pass() *vk.Pass { return r.target.common().pass }

// Format returns the screen's format, which is UNORM wherever there is a choice. Unless it IsSRGB,
// shaders must encode sRGB themselves.
func (r *Ring) Format() vk.Format { return r.target.common().format }

// Resize sets the size of an offscreen target, from the next Begin.
func (r *Ring) Resize(size image.Point) error {
	target, ok := r.target.(*offscreen)
	if !ok {
		return errors.New("a window's size follows the window, and cannot be set here")
	}
	return target.resize(size)
}

// SetPresentMode changes Config.PresentMode from the next Begin, which then waits for the device to be idle.
// Offscreen it does nothing.
func (r *Ring) SetPresentMode(mode vk.PresentMode) {
	if target, ok := r.target.(*window); ok && mode != target.wanted {
		target.want(mode)
	}
}

// Begin starts the next frame. It waits until the GPU has finished the slot's previous frame,
// and destroys what was retired up to then. It returns [ErrNoArea] without waiting.
func (r *Ring) Begin() (*Slot, error) {
	if r.err != nil {
		return nil, r.err
	}
	if r.open != nil {
		return nil, errors.New("a frame has begun already: End it first")
	}
	size, err := r.target.prepare()
	if errors.Is(err, ErrNoArea) {
		return nil, err
	} else if err != nil {
		return nil, r.fail(err)
	}
	slot := r.slots[r.begun%uint64(len(r.slots))]
	start := clock.Now()
	if err := r.finish(slot); err != nil {
		return nil, err
	}
	slot.Waited = clock.Since(start)
	if err := slot.readClock(); err != nil {
		return nil, r.fail(err)
	}
	r.destroyRetired()
	r.begun++
	slot.begin(r.begun, size)
	r.open = slot
	return slot, nil
}

// Acquire returns the image that the frame will show, for a caller that draws on it with passes of its own and then
// calls Submit. It waits for the window to give one, and returns nil if none comes, so call it before reading
// input. Later calls in the frame give the same. The image's contents are undefined.
// The slot's commands must wait for the returned use before they write it, and leave it ready for that use.
func (r *Ring) Acquire() (*vk.Image, vk.Use, error) {
	slot, err := r.acquire()
	if err != nil || slot.image == nil {
		return nil, 0, err
	}
	return slot.image.image, r.target.common().then, nil
}

// acquire asks the target once in each frame.
func (r *Ring) acquire() (slot *Slot, err error) {
	if r.err != nil {
		return nil, r.err
	}
	if slot = r.open; slot == nil {
		return nil, errors.New("no frame has begun: call Begin first")
	}
	if !slot.asked {
		slot.asked = true
		start := clock.Now()
		slot.image, err = r.target.acquire(slot)
		slot.Waited += clock.Since(start)
	}
	return slot, r.fail(err)
}

// End adds the screen pass, made of secondaries recorded for [Ring.Pass], then submits the frame
// and presents it. If the window has no image to give, the slot's own commands still run, and
// Slot.Drawn is false.
func (r *Ring) End(secondaries ...vk.CommandBuffer) error {
	slot, err := r.acquire()
	if err != nil {
		return err
	}
	if slot.image != nil {
		slot.Commands.BeginPass(r.Pass(), slot.image.framebuffer, slot.Clear)
		slot.Commands.Execute(secondaries...)
		slot.Commands.EndPass()
	}
	return r.Submit()
}

// Submit is End without the screen pass. It follows Acquire.
func (r *Ring) Submit() error {
	if r.err != nil {
		return r.err
	}
	slot := r.open
	if slot == nil || !slot.asked {
		return errors.New("a frame must begin and acquire its image before it is submitted")
	}
	r.open, slot.Drawn = nil, slot.image != nil
	var drawn *vk.Semaphore
	if slot.Drawn {
		drawn = slot.image.drawn
	}
	if slot.capture != nil {
		if err := slot.capture.record(&slot.Commands, slot.image); err != nil {
			return r.fail(err)
		}
	}
	if err := slot.submit(r.device, drawn); err != nil {
		return r.fail(err)
	}
	r.submitted = slot.Frame
	if slot.Drawn {
		return r.fail(r.target.present())
	}
	return nil
}

// Err returns the failure that has ended the ring, if one has.
func (r *Ring) Err() error { return r.err }

// Wait returns once the GPU has finished a frame that has ended, and every frame before it.
func (r *Ring) Wait(frame uint64) error {
	if r.err != nil {
		return r.err
	}
	if frame > r.submitted {
		return fmt.Errorf("cannot wait for frame %d, which has not ended", frame)
	}
	for r.completed < frame {
		if err := r.finish(r.slots[r.completed%uint64(len(r.slots))]); err != nil {
			return err
		}
	}
	r.destroyRetired()
	return nil
}

// Finished returns the last frame that the GPU is known to have finished, or 0. Begin and Wait move it on.
func (r *Ring) Finished() uint64 { return r.completed }

// finish waits for the frame that a slot holds.
func (r *Ring) finish(slot *Slot) error {
	if err := slot.fence.Wait(); err != nil {
		return r.fail(err)
	}
	r.completed = max(r.completed, slot.Frame)
	slot.settleCapture(nil)
	return nil
}

func (r *Ring) fail(err error) error {
	if r.err == nil {
		r.err = err
	}
	return r.err
}

// Close waits for the device, and destroys the ring and all that was retired. After it, nothing
// that a frame used is still in use. It returns the wait's error. Later calls do nothing.
func (r *Ring) Close() error {
	if r.closed {
		return nil
	}
	err := r.device.WaitIdle()
	if r.fail(err) == nil {
		err = r.Wait(r.submitted) // Delivers pending captures.
	}
	_ = r.fail(errClosed)
	r.destroy()
	return err
}

func (r *Ring) destroy() {
	r.closed, r.completed = true, r.begun
	r.destroyRetired()
	for _, slot := range r.slots {
		slot.settleCapture(r.err)
		slot.destroy()
	}
	r.target.destroy()
}
