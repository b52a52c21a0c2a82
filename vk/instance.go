package vk

/*
#cgo linux LDFLAGS: -ldl
#cgo darwin LDFLAGS: -L/opt/homebrew/lib -L/usr/local/lib -Wl,-rpath,/opt/homebrew/lib -Wl,-rpath,/usr/local/lib
#include <stdlib.h>
#include "bridge.h"
*/
import "C"

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// gate is held exclusively while an instance or device is created or destroyed, and shared by
// each call into a validated device: older validation layers keep their per-device state in a
// table with no lock.
var gate sync.RWMutex

var load = sync.OnceValue(func() error {
	lookup := C.weft_load()
	if lookup == nil {
		return fmt.Errorf("%w: the Vulkan loader (libvulkan1) is missing; install it and a driver", ErrNoDriver)
	}
	vulkan.SetGetInstanceProcAddr(lookup)
	return nil
})

// bindCore fills vulkan-go's global function table from the first instance only. Refilling it
// would race with other devices' calls, and is needless: the loader's core entry points serve
// every instance. Extensions are called through the bridge.
var bindCore sync.Once

// instance is a Vulkan instance, with its surface and its findings if it has them.
type instance struct {
	bridge    *C.Bridge
	logger    *slog.Logger
	validated bool
	oldLayer  bool // The validation layer dates from before it checked across submissions by default.
	findings  findings
}

// open needs the gate. Whether or not it fails, close is due.
func (in *instance) open(config Config) error {
	in.bridge = (*C.Bridge)(C.calloc(1, C.sizeof_Bridge))
	in.logger, in.validated = config.Logger, config.Validate
	if in.logger == nil {
		in.logger = slog.New(slog.DiscardHandler)
	}
	if in.bridge == nil {
		return failure("calloc", vulkan.ErrorOutOfHostMemory)
	}
	if err := load(); err != nil {
		return err
	}
	offered, err := instanceExtensions(nil)
	if err != nil {
		return err
	}
	var extensions []string
	if config.Surface != nil {
		extensions = slices.Clone(config.Surface.InstanceExtensions())
		for _, name := range extensions {
			if !slices.Contains(offered, name) {
				return fmt.Errorf("%w can draw in a window (%s is missing): %s", ErrNoDriver, name, installDriver)
			}
		}
	}
	const portabilityEnumeration = "VK_KHR_portability_enumeration"
	portability := slices.Contains(offered, portabilityEnumeration)
	if portability {
		extensions = append(extensions, portabilityEnumeration)
	}
	in.bridge.labels = C.bool(config.Validate || slices.Contains(offered, debugUtils))
	if in.bridge.labels {
		extensions = append(extensions, debugUtils)
	}
	var layer *C.char
	if config.Validate {
		layer = C.CString(validationLayer)
		defer C.free(unsafe.Pointer(layer))
		more, restore, err := in.prepareValidation(layer)
		if err != nil {
			return err
		}
		defer restore()
		extensions = append(extensions, more...)
	}
	names, free := cStrings(extensions)
	defer free()
	result := C.weft_create_instance(in.bridge, layer, names, C.u32(len(extensions)), C.bool(portability))
	if err := check("vkCreateInstance", result); err != nil {
		return err
	}
	bindCore.Do(func() {
		_ = vulkan.InitInstance(as[vulkan.Instance](in.bridge.instance)) // Fails only before load.
	})
	if config.Surface != nil {
		surface, err := config.Surface.CreateSurface(as[unsafe.Pointer](in.bridge.instance))
		if err != nil {
			return fmt.Errorf("cannot draw in the window: %w", err)
		}
		in.bridge.surface = C.Handle(surface)
	}
	return nil
}

// close destroys the device, if there is one, and the instance. It takes the gate.
func (in *instance) close() {
	if in.bridge == nil {
		return
	}
	gate.Lock()
	if in.bridge.device != 0 {
		vulkan.DestroyDevice(as[vulkan.Device](in.bridge.device), nil)
	}
	C.weft_destroy_instance(in.bridge)
	gate.Unlock()
	in.collect()
	in.findings.mutex.Lock()
	defer in.findings.mutex.Unlock()
	C.free(unsafe.Pointer(in.bridge))
	in.bridge = nil
}

// enter and leave bracket every call into a device. They do not nest.
func (in *instance) enter() {
	if in.validated {
		gate.RLock()
	}
}

func (in *instance) leave() {
	if !in.validated {
		return
	}
	gate.RUnlock()
	// A lock here would order the workers, and so hide their races from Go's detector.
	if atomic.LoadPointer((*unsafe.Pointer)(unsafe.Pointer(&in.bridge.reports))) != nil {
		in.collect()
	}
}

func instanceExtensions(layer *C.char) ([]string, error) {
	return extensionNames(enumerate("vkEnumerateInstanceExtensionProperties", func(count *C.u32, out *C.VkExtensionProperties) C.Result {
		return C.weft_instance_extensions(layer, count, out)
	}))
}

func extensionNames(extensions []C.VkExtensionProperties, err error) ([]string, error) {
	names := make([]string, len(extensions))
	for i := range extensions {
		names[i] = C.GoString(&extensions[i].extensionName[0])
	}
	return names, err
}

func cStrings(texts []string) (array **C.char, free func()) {
	copies := make([]*C.char, len(texts))
	for i, text := range texts {
		copies[i] = C.CString(text)
	}
	return unsafe.SliceData(copies), func() {
		for _, text := range copies {
			C.free(unsafe.Pointer(text))
		}
	}
}

// as converts between vulkan-go's handle types and integers. All are 64 bits wide.
func as[To, From any](handle From) To { return *(*To)(unsafe.Pointer(&handle)) }
