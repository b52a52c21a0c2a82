package vk

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"

	"github.com/vulkan-go/vulkan"
)

// The failures that a caller may want to tell apart, with [errors.Is].
var (
	ErrNoDriver     = errors.New("no Vulkan driver")
	ErrNoValidation = errors.New("validation layer not found")
	ErrDeviceLost   = errors.New("graphics device lost")
	ErrOutOfMemory  = errors.New("out of memory")
	ErrLeak         = errors.New("GPU objects leaked")
)

const installDriver = "install your GPU's Vulkan driver, or mesa-vulkan-drivers to draw in software"

// The results that vulkan-go is too old to know.
const (
	errorUnknown       vulkan.Result = -13
	errorFragmentation vulkan.Result = -1000161000
)

var resultNames = map[vulkan.Result]string{
	vulkan.NotReady:                  "VK_NOT_READY",
	vulkan.Timeout:                   "VK_TIMEOUT",
	vulkan.Incomplete:                "VK_INCOMPLETE",
	vulkan.Suboptimal:                "VK_SUBOPTIMAL_KHR",
	vulkan.ErrorOutOfHostMemory:      "VK_ERROR_OUT_OF_HOST_MEMORY",
	vulkan.ErrorOutOfDeviceMemory:    "VK_ERROR_OUT_OF_DEVICE_MEMORY",
	vulkan.ErrorInitializationFailed: "VK_ERROR_INITIALIZATION_FAILED",
	vulkan.ErrorDeviceLost:           "VK_ERROR_DEVICE_LOST",
	vulkan.ErrorMemoryMapFailed:      "VK_ERROR_MEMORY_MAP_FAILED",
	vulkan.ErrorLayerNotPresent:      "VK_ERROR_LAYER_NOT_PRESENT",
	vulkan.ErrorExtensionNotPresent:  "VK_ERROR_EXTENSION_NOT_PRESENT",
	vulkan.ErrorFeatureNotPresent:    "VK_ERROR_FEATURE_NOT_PRESENT",
	vulkan.ErrorIncompatibleDriver:   "VK_ERROR_INCOMPATIBLE_DRIVER",
	vulkan.ErrorTooManyObjects:       "VK_ERROR_TOO_MANY_OBJECTS",
	vulkan.ErrorFormatNotSupported:   "VK_ERROR_FORMAT_NOT_SUPPORTED",
	vulkan.ErrorFragmentedPool:       "VK_ERROR_FRAGMENTED_POOL",
	vulkan.ErrorOutOfPoolMemory:      "VK_ERROR_OUT_OF_POOL_MEMORY",
	vulkan.ErrorSurfaceLost:          "VK_ERROR_SURFACE_LOST_KHR",
	vulkan.ErrorNativeWindowInUse:    "VK_ERROR_NATIVE_WINDOW_IN_USE_KHR",
	vulkan.ErrorOutOfDate:            "VK_ERROR_OUT_OF_DATE_KHR",
	vulkan.ErrorValidationFailed:     "VK_ERROR_VALIDATION_FAILED_EXT",
	errorUnknown:                     "VK_ERROR_UNKNOWN",
	errorFragmentation:               "VK_ERROR_FRAGMENTATION",
}

// check turns the result of a call into an error that names both and says what to do.
func check[R vulkan.Result | C.Result](call string, code R) error {
	if code == 0 {
		return nil
	}
	return failure(call, vulkan.Result(code))
}

func failure(call string, result vulkan.Result) error {
	name, known := resultNames[result]
	if !known {
		name = fmt.Sprintf("VkResult %d", result)
	}
	explain := func(kind error, advice string) error {
		return fmt.Errorf("%w (%s returned %s): %s", kind, call, name, advice)
	}
	switch result {
	case vulkan.ErrorDeviceLost:
		return explain(ErrDeviceLost, "restart the program, and update the driver if it happens again")
	case vulkan.ErrorOutOfHostMemory, vulkan.ErrorOutOfDeviceMemory, vulkan.ErrorMemoryMapFailed,
		vulkan.ErrorTooManyObjects, vulkan.ErrorOutOfPoolMemory, vulkan.ErrorFragmentedPool, errorFragmentation:
		return explain(ErrOutOfMemory, "close other programs, or draw a smaller scene or picture")
	case vulkan.ErrorIncompatibleDriver:
		return explain(ErrNoDriver, installDriver)
	case vulkan.ErrorLayerNotPresent:
		return explain(ErrNoValidation, installValidation)
	case vulkan.ErrorSurfaceLost:
		return explain(errors.New("window surface lost"), "check that the display is still there, and open a new window")
	}
	return explain(errors.New("the Vulkan driver failed"), "update the driver, or turn validation on to learn more")
}

// enumerate makes a Vulkan count-then-fill call, again if the list grows in between.
func enumerate[T any](call string, list func(count *C.u32, out *T) C.Result) ([]T, error) {
	for {
		var count C.u32
		if err := check(call, list(&count, nil)); err != nil || count == 0 {
			return nil, err
		}
		items := make([]T, count)
		if result := vulkan.Result(list(&count, &items[0])); result != vulkan.Incomplete {
			return items[:count], check(call, result)
		}
	}
}
