package vk

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"

	"github.com/vulkan-go/vulkan"
)

// Queue is one of a device's queues.
type Queue int

// The queues.
const (
	GraphicsQueue Queue = iota
	TransferQueue       // For copies only. Without Info.TransferQueue, it is the graphics queue.
)

// Submission is one lot of work. Every part is optional. It is a plain value, but copies share its lists.
type Submission struct {
	Queue    Queue
	Commands CommandBuffer // A primary.
	Waits    []Wait        // At most 4.
	Signal   *Semaphore
	Fence    *Fence // Submit resets it first.
}

// Wait holds some of a submission's work back until a semaphore is signalled. It is a plain value.
type Wait struct {
	Semaphore *Semaphore
	Before    Use
}

// Submit hands work to the GPU.
func (d *Device) Submit(s Submission) error {
	const limit = C.MAX_WAITS - 1 // One is kept for takeTurn.
	if len(s.Waits) > limit {
		return fmt.Errorf("a submission waits for %d semaphores, and the limit is %d", len(s.Waits), limit)
	}
	submit := C.Submit{queue: d.graphics, commands: C.Handle(s.Commands), wait_count: C.u32(len(s.Waits))}
	if s.Queue == TransferQueue {
		submit.queue = d.transfer
	}
	for i, wait := range s.Waits {
		if wait.Semaphore == nil {
			return errors.New("a semaphore that a submission waits for is nil")
		}
		submit.waits[i], submit.wait_stages[i] = wait.Semaphore.handle, C.u32(wait.Before.after().stages)
	}
	if s.Signal != nil {
		submit.signal = s.Signal.handle
	}
	if s.Fence != nil {
		if err := s.Fence.reset(); err != nil {
			return err
		}
		submit.fence = s.Fence.handle
	}
	d.queueMutex.Lock()
	defer d.queueMutex.Unlock()
	if s.Queue == TransferQueue && d.turn != 0 {
		if err := d.takeTurn(&submit); err != nil {
			return err
		}
	}
	d.enter()
	err := d.finish("vkQueueSubmit", C.weft_submit(d.bridge, submit))
	if s.Fence != nil {
		s.Fence.pending = err == nil
	}
	return err
}

// takeTurn puts a transfer after all earlier graphics work, for the sake of older validation
// layers. They take an indexed draw to read its whole vertex buffer, and a transfer queue's own
// earlier work to be another queue's, so they see races in any upload that overlaps a frame.
func (d *Device) takeTurn(transfer *C.Submit) error {
	transfer.waits[transfer.wait_count], transfer.wait_stages[transfer.wait_count] = d.turn, C.u32(vulkan.PipelineStageAllCommandsBit)
	transfer.wait_count++
	d.enter()
	return d.finish("vkQueueSubmit", C.weft_submit(d.bridge, C.Submit{queue: d.graphics, signal: d.turn}))
}

// Fence tells the CPU that a submission has finished. One goroutine at a time may use it.
type Fence struct {
	object
	pending bool // Submitted, and not yet seen to signal.
}

// NewFence creates a fence.
func (d *Device) NewFence(name string) (*Fence, error) {
	handle, err := create(d, "vkCreateFence", &vulkan.FenceCreateInfo{SType: vulkan.StructureTypeFenceCreateInfo}, vulkan.CreateFence)
	if err != nil {
		return nil, cannotCreate("fence", name, err)
	}
	f := &Fence{object: object{handle: handle}}
	d.adopt(&f.object, "fence", name, func() { destroy(d, handle, vulkan.DestroyFence) })
	d.label(vulkan.ObjectTypeFence, handle, name)
	return f, nil
}

// Wait returns once the fence's last submission has finished, and at once if there was none or
// Submit failed.
func (f *Fence) Wait() error {
	if !f.pending {
		return nil
	}
	f.device.enter()
	err := f.device.finish("vkWaitForFences", C.weft_wait_fence(f.device.bridge, f.handle))
	f.pending = err != nil
	return err
}

func (f *Fence) reset() error {
	if err := f.Wait(); err != nil {
		return err
	}
	f.device.enter()
	return f.device.finish("vkResetFences", C.weft_reset_fence(f.device.bridge, f.handle))
}

// Destroy frees the fence.
func (f *Fence) Destroy() {
	if f != nil {
		f.destroy()
	}
}

// Semaphore orders work between queues, and around presentation. Each signal needs one wait.
// One goroutine at a time may use it.
type Semaphore struct{ object }

// NewSemaphore creates a semaphore.
func (d *Device) NewSemaphore(name string) (*Semaphore, error) {
	handle, err := d.createSemaphore()
	if err != nil {
		return nil, cannotCreate("semaphore", name, err)
	}
	s := &Semaphore{object{handle: handle}}
	d.adopt(&s.object, "semaphore", name, func() { destroy(d, handle, vulkan.DestroySemaphore) })
	d.label(vulkan.ObjectTypeSemaphore, handle, name)
	return s, nil
}

func (d *Device) createSemaphore() (C.Handle, error) {
	return create(d, "vkCreateSemaphore", &vulkan.SemaphoreCreateInfo{SType: vulkan.StructureTypeSemaphoreCreateInfo}, vulkan.CreateSemaphore)
}

// Destroy frees the semaphore.
func (s *Semaphore) Destroy() {
	if s != nil {
		s.destroy()
	}
}
