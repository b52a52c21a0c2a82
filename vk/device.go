package vk

// #include "bridge.h"
import "C"

import (
	"log/slog"
	"slices"
	"sync"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// Config says which device to open, and how. The zero value opens the best one, with no window. It is a plain value.
type Config struct {
	// Validate turns on core, synchronization and thread-safety validation. See [Device.Findings].
	Validate bool
	// Device is an index from [Devices], or part of a name in any letter case.
	Device string
	// Surface is the window to present to. It must outlive the device.
	Surface Surface
	// Logger hears of the choice of device (at debug level), of fallbacks and of findings.
	Logger *slog.Logger
	// PipelineCache is a file that keeps compiled pipelines between runs. Close writes it.
	PipelineCache string
}

// Surface is a window. Its methods are called on the goroutine that opens the device or makes
// the swapchain, and must not call this package.
type Surface interface {
	// InstanceExtensions names the extensions that CreateSurface needs.
	InstanceExtensions() []string
	// CreateSurface makes a VkSurfaceKHR for a VkInstance. The device destroys it.
	CreateSurface(instance unsafe.Pointer) (uint64, error)
	// FramebufferSize is in pixels, and zero while the window is minimised.
	FramebufferSize() (width, height int)
}

// Device is an open Vulkan device with an instance of its own. Any goroutine may use it, but
// nothing may run beside Close, and only Close, Findings and Info may follow it.
type Device struct {
	instance
	adapter
	handle  vulkan.Device
	surface Surface

	queueMutex                  sync.Mutex // Vulkan wants one caller at a time on a queue.
	graphics, transfer, present C.Handle
	turn                        C.Handle // A semaphore, if takeTurn is needed.

	objects   registry
	allocator allocator
	cache     pipelineCache
	closeOnce sync.Once
}

// Open opens the best device that matches the config: one that can present to the surface, and
// discrete before integrated before software.
func Open(config Config) (*Device, error) {
	d := &Device{surface: config.Surface}
	err := d.create(config)
	if err == nil && d.oldLayer && d.info.TransferQueue {
		d.turn, err = d.createSemaphore()
	}
	if err == nil {
		err = d.openCache(config.PipelineCache)
	}
	if err != nil {
		destroy(d, d.turn, vulkan.DestroySemaphore)
		d.close()
		return nil, err
	}
	d.logger.Debug("opened device", "name", d.info.Name, "kind", d.info.Kind, "driver", d.info.Driver)
	return d, nil
}

func (d *Device) create(config Config) error {
	gate.Lock()
	defer gate.Unlock()
	adapters, picked, err := d.survey(config)
	if err != nil {
		return err
	}
	d.adapter = adapters[picked]
	var extensions []string
	if d.surface != nil {
		extensions = append(extensions, swapchainExtension)
	}
	if slices.Contains(d.extensions, budgetExtension) {
		extensions = append(extensions, budgetExtension)
	}
	const portabilitySubset = "VK_KHR_portability_subset"
	portability := slices.Contains(d.extensions, portabilitySubset)
	if portability {
		extensions = append(extensions, portabilitySubset)
	}
	names, free := cStrings(extensions)
	defer free()
	b := d.bridge
	b.graphics_family, b.transfer_family, b.present_family = C.u32(d.families.graphics), C.u32(d.families.transfer), C.u32(d.families.present)
	if err := check("vkCreateDevice", C.weft_create_device(b, d.physical, names, C.u32(len(extensions)), C.bool(portability))); err != nil {
		return err
	}
	d.handle = as[vulkan.Device](b.device)
	queue := func(family C.u32) C.Handle {
		var queue vulkan.Queue
		vulkan.GetDeviceQueue(d.handle, uint32(family), 0, &queue)
		return as[C.Handle](queue)
	}
	d.graphics, d.transfer, d.present = queue(b.graphics_family), queue(b.transfer_family), queue(b.present_family)
	return nil
}

// Info describes the device. Its slices are shared: do not change them.
func (d *Device) Info() Info { return d.info }

// Logger returns the config's logger, or one that discards.
func (d *Device) Logger() *slog.Logger { return d.logger }

// Surface returns the config's surface.
func (d *Device) Surface() Surface { return d.surface }

// WaitIdle waits until every queue is empty. It is for shutting down and resizing, not for frames.
func (d *Device) WaitIdle() error {
	d.queueMutex.Lock()
	defer d.queueMutex.Unlock()
	d.enter()
	return d.finish("vkDeviceWaitIdle", C.Result(vulkan.DeviceWaitIdle(d.handle)))
}

// finish is leave and check together.
func (d *Device) finish(call string, result C.Result) error {
	d.leave()
	if vulkan.Result(result) == vulkan.ErrorDeviceLost {
		d.findings.muted.Store(true)
	}
	return check(call, result)
}

// Close waits for the device and destroys everything, even if the device is lost. Objects that
// were still alive are named in an [ErrLeak], its only error. Later calls do nothing.
func (d *Device) Close() (err error) {
	d.closeOnce.Do(func() {
		healthy := d.WaitIdle() == nil
		err = d.objects.destroyLeaked()
		d.closeCache(healthy)
		d.freeBlocks()
		destroy(d, d.turn, vulkan.DestroySemaphore)
		d.close()
	})
	return err
}
