package frames

import (
	"fmt"
	"image"
	"time"

	"github.com/weft/weft/vk"
)

// Slot is one frame in flight. From Begin to End, the GPU is using nothing that belongs to its
// Index. Only the ring's goroutine may change it.
type Slot struct {
	Index int         // Below Ring.InFlight.
	Frame uint64      // The frame's number, from 1.
	Size  image.Point // Of the screen, for the whole frame.

	// Commands run before the screen pass. Append transfers and offscreen passes to them.
	Commands vk.Stream
	// Clear is the screen's colour at the start of its pass, as a shader would write it.
	// Begin sets it to opaque black.
	Clear [4]float32

	Waited   time.Duration // How long Begin waited for the GPU, and then Acquire for the display.
	Previous GPUTime       // Of the frame that last used the slot. Zero if there is none, or no clock.
	Drawn    bool          // Set by End and Submit: the frame had an image to draw on.

	fence    *vk.Fence
	acquired *vk.Semaphore
	pool     *vk.CommandPool
	clock    *vk.Timestamps
	waits    []vk.Wait
	capture  *Capture
	asked    bool         // For its image,
	image    *screenImage // which may be nil.
}

// GPUTime is when the GPU worked on a frame, by its own clock, whose zero is arbitrary. It is a plain value.
type GPUTime struct {
	Frame      uint64
	Start, End time.Duration
}

func newSlot(device *vk.Device, index int, timed bool) (*Slot, error) {
	s := &Slot{Index: index}
	name := fmt.Sprintf("frame slot %d", index)
	var err error
	s.fence, err = device.NewFence(name)
	if err == nil {
		s.acquired, err = device.NewSemaphore(name + " acquired")
	}
	if err == nil {
		s.pool, err = device.NewCommandPool(name, vk.GraphicsQueue)
	}
	if err == nil && timed {
		s.clock, err = device.NewTimestamps(name, 2)
	}
	if err != nil {
		s.destroy()
		return nil, err
	}
	return s, nil
}

// WaitFor holds some of the frame's work back until another queue signals a semaphore. A frame
// may wait for three.
func (s *Slot) WaitFor(semaphore *vk.Semaphore, before vk.Use) {
	s.waits = append(s.waits, vk.Wait{Semaphore: semaphore, Before: before})
}

// readClock follows the wait for the slot's fence.
func (s *Slot) readClock() error {
	if s.clock == nil || s.Frame == 0 {
		return nil
	}
	err := s.clock.Collect(1)
	s.Previous = GPUTime{s.Frame, s.clock.At(0), s.clock.At(1)}
	return err
}

func (s *Slot) begin(frame uint64, size image.Point) {
	s.Commands.Reset()
	if s.clock != nil {
		s.Commands.ResetTimestamps(s.clock)
		s.Commands.Timestamp(s.clock, 0)
	}
	s.Frame, s.Size, s.Clear = frame, size, [4]float32{3: 1}
	s.Drawn, s.asked, s.image = false, false, nil
	s.waits = s.waits[:0]
}

func (s *Slot) submit(device *vk.Device, signal *vk.Semaphore) error {
	if s.clock != nil {
		s.Commands.Timestamp(s.clock, 1)
		s.Commands.EndTimestamps(s.clock, 1)
	}
	if err := s.pool.Reset(); err != nil {
		return err
	}
	primary, err := s.pool.RecordPrimary(&s.Commands)
	if err != nil {
		return err
	}
	return device.Submit(vk.Submission{Commands: primary, Waits: s.waits, Signal: signal, Fence: s.fence})
}

func (s *Slot) destroy() {
	s.clock.Destroy()
	s.pool.Destroy()
	s.acquired.Destroy()
	s.fence.Destroy()
}
