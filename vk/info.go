package vk

// #include "bridge.h"
import "C"

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vulkan-go/vulkan"
)

// Kind is a class of device. A greater one is preferred.
type Kind int

// The kinds of device.
const (
	KindSoftware Kind = iota
	KindOther
	KindVirtual
	KindIntegrated
	KindDiscrete
)

// String returns the kind as one lower-case word.
func (k Kind) String() string {
	names := [...]string{"software", "other", "virtual", "integrated", "discrete"}
	if k < 0 || int(k) >= len(names) {
		return fmt.Sprintf("Kind(%d)", int(k))
	}
	return names[k]
}

// Info describes a device. It is a plain value, but copies share its lists.
type Info struct {
	Index    int // Its place in the list from [Devices].
	Name     string
	Driver   string // Name and version.
	Version  string // Of Vulkan.
	Kind     Kind
	Software bool   // It runs on the CPU.
	Picked   bool   // Open takes this one.
	Unusable string // Why Open cannot take it, or nothing.

	UnifiedMemory bool // HostMemory is as fast for the device as DeviceMemory.
	TransferQueue bool // It has a queue only for copies.
	// TransferRows is what the first row and the height of a partial image copy on the transfer
	// queue must be multiples of, unless it reaches the last row. 0 allows whole levels only.
	TransferRows int

	MaxImageSize      int // Each side, as a texture and as a target.
	MaxImageLayers    int
	SampleCounts      []int   // Ascending from 1. Each suits colour and depth together.
	MaxAnisotropy     float32 // 1 where there is no anisotropic filtering.
	MaxPointSize      float32 // In pixels. 1 where there are no large points.
	MaxUniformRange   int
	MaxStorageRange   int
	UniformAlignment  int // Of offsets.
	StorageAlignment  int
	MaxIndirectDraws  int // In one DrawIndexedIndirect.
	MaxStorageBuffers int // In one shader.

	MultiDrawIndirect bool // With a non-zero FirstInstance, too.
	ClipDistance      bool // Shaders may write gl_ClipDistance.
	BlockCompression  bool // Textures may have the BC formats.
	Timestamps        bool
	TimestampPeriod   float32 // Nanoseconds a tick.

	DepthFormat  Format // The most precise for a depth attachment.
	ShadowFormat Format // The most precise that can also be sampled, with filtering if any allows it.
	ShadowFilter bool   // ShadowFormat may be sampled with Linear filters.
	// ReadableSampleCounts are those of SampleCounts with which shaders can read colour, and DepthFormat.
	ReadableSampleCounts []int
}

// adapter is a physical device, and what opening it needs.
type adapter struct {
	info          Info
	physical      C.Handle
	extensions    []string
	families      families
	memoryTypes   []memoryType
	timestampBits int
	identity      []byte // Changes when a pipeline cache goes stale.
}

const swapchainExtension = "VK_KHR_swapchain"

var kinds = map[vulkan.PhysicalDeviceType]Kind{
	vulkan.PhysicalDeviceTypeCpu:           KindSoftware,
	vulkan.PhysicalDeviceTypeOther:         KindOther,
	vulkan.PhysicalDeviceTypeVirtualGpu:    KindVirtual,
	vulkan.PhysicalDeviceTypeIntegratedGpu: KindIntegrated,
	vulkan.PhysicalDeviceTypeDiscreteGpu:   KindDiscrete,
}

func (in *instance) adapters() ([]adapter, error) {
	handles, err := enumerate("vkEnumeratePhysicalDevices", func(count *C.u32, out *C.Handle) C.Result {
		result := C.weft_physical_devices(in.bridge, count, out)
		if vulkan.Result(result) == vulkan.ErrorInitializationFailed { // The loader's way to say "none".
			*count, result = 0, C.VK_SUCCESS
		}
		return result
	})
	if err != nil {
		return nil, err
	}
	if len(handles) == 0 {
		return nil, fmt.Errorf("%w has a device here: %s", ErrNoDriver, installDriver)
	}
	adapters := make([]adapter, len(handles))
	for i, handle := range handles {
		adapters[i] = adapter{physical: handle, info: Info{Index: i}}
		if err := adapters[i].describe(in.bridge); err != nil {
			return nil, err
		}
	}
	return adapters, nil
}

func (a *adapter) describe(bridge *C.Bridge) (err error) {
	var p vulkan.PhysicalDeviceProperties
	vulkan.GetPhysicalDeviceProperties(as[vulkan.PhysicalDevice](a.physical), &p)
	defer p.Free()
	p.Deref()
	p.Limits.Deref()
	info := &a.info
	info.Name, info.Kind = vulkan.ToString(p.DeviceName[:]), kinds[p.DeviceType]
	info.Software = info.Kind == KindSoftware
	info.Version, info.Driver = vulkan.Version(p.ApiVersion).String(), vulkan.Version(p.DriverVersion).String()
	if p.ApiVersion < C.VK_API_VERSION_1_1 {
		info.Unusable = "its driver is older than Vulkan 1.1"
		return nil
	}
	a.extensions, err = extensionNames(enumerate("vkEnumerateDeviceExtensionProperties", func(count *C.u32, out *C.VkExtensionProperties) C.Result {
		return C.weft_device_extensions(bridge, a.physical, count, out)
	}))
	if err != nil {
		return err
	}
	if slices.Contains(a.extensions, "VK_KHR_driver_properties") {
		var driver C.VkPhysicalDeviceDriverProperties
		C.weft_driver(bridge, a.physical, &driver)
		info.Driver = strings.TrimSpace(C.GoString(&driver.driverName[0]) + " " + C.GoString(&driver.driverInfo[0]))
	}
	a.identity = fmt.Appendf(nil, "%x %x %x %x %s", p.VendorID, p.DeviceID, p.DriverVersion, p.PipelineCacheUUID, info.Driver)
	info.setLimits(&p.Limits, C.weft_features(bridge, a.physical))
	a.findDepthFormats()
	a.describeMemory(bridge)
	return a.describeQueues(bridge)
}

func (info *Info) setLimits(l *vulkan.PhysicalDeviceLimits, features C.VkPhysicalDeviceFeatures) {
	info.MaxImageSize = int(min(l.MaxImageDimension2D, l.MaxFramebufferWidth, l.MaxFramebufferHeight))
	info.MaxImageLayers = int(l.MaxImageArrayLayers)
	for samples := 1; samples <= 64; samples *= 2 {
		if int(l.FramebufferColorSampleCounts&l.FramebufferDepthSampleCounts)&samples != 0 {
			info.SampleCounts = append(info.SampleCounts, samples)
			if int(l.SampledImageDepthSampleCounts&l.SampledImageColorSampleCounts)&samples != 0 {
				info.ReadableSampleCounts = append(info.ReadableSampleCounts, samples)
			}
		}
	}
	info.MaxAnisotropy = 1
	if features.samplerAnisotropy != 0 {
		info.MaxAnisotropy = l.MaxSamplerAnisotropy
	}
	info.MaxPointSize = 1
	if features.largePoints != 0 {
		info.MaxPointSize = l.PointSizeRange[1]
	}
	info.MaxUniformRange, info.MaxStorageRange = int(l.MaxUniformBufferRange), int(l.MaxStorageBufferRange)
	info.UniformAlignment, info.StorageAlignment = int(l.MinUniformBufferOffsetAlignment), int(l.MinStorageBufferOffsetAlignment)
	info.MaxIndirectDraws = int(l.MaxDrawIndirectCount)
	info.MultiDrawIndirect = features.multiDrawIndirect != 0 && features.drawIndirectFirstInstance != 0
	info.MaxStorageBuffers, info.ClipDistance = int(l.MaxPerStageDescriptorStorageBuffers), features.shaderClipDistance != 0
	info.BlockCompression = features.textureCompressionBC != 0
	info.TimestampPeriod = l.TimestampPeriod
}

func (a *adapter) formatFeatures(format Format) vulkan.FormatFeatureFlagBits {
	var p vulkan.FormatProperties
	vulkan.GetPhysicalDeviceFormatProperties(as[vulkan.PhysicalDevice](a.physical), vulkan.Format(format), &p)
	p.Deref()
	p.Free()
	return vulkan.FormatFeatureFlagBits(p.OptimalTilingFeatures)
}

func (a *adapter) findDepthFormats() {
	best := func(needs vulkan.FormatFeatureFlagBits) Format {
		for _, format := range []Format{Depth32, Depth24, Depth16} {
			if a.formatFeatures(format)&needs == needs {
				return format
			}
		}
		return 0
	}
	const (
		drawn   = vulkan.FormatFeatureDepthStencilAttachmentBit
		sampled = drawn | vulkan.FormatFeatureSampledImageBit
	)
	a.info.DepthFormat = best(drawn)
	if best(sampled) != a.info.DepthFormat {
		a.info.ReadableSampleCounts = nil
	}
	a.info.ShadowFormat = best(sampled | vulkan.FormatFeatureSampledImageFilterLinearBit)
	a.info.ShadowFilter = a.info.ShadowFormat != 0
	if !a.info.ShadowFilter {
		a.info.ShadowFormat = best(sampled)
	}
}

func (a *adapter) describeMemory(bridge *C.Bridge) {
	var p C.VkPhysicalDeviceMemoryProperties
	C.weft_memory(bridge, a.physical, &p)
	for i, t := range p.memoryTypes[:p.memoryTypeCount] {
		a.memoryTypes = append(a.memoryTypes, memoryType{
			index: i, flags: vulkan.MemoryPropertyFlagBits(t.propertyFlags), heap: int(t.heapIndex), heapSize: int(p.memoryHeaps[t.heapIndex].size),
		})
	}
	// A discrete card may map all its memory too, but the CPU reaches it over the bus.
	a.info.UnifiedMemory = a.info.Kind != KindDiscrete && mappable(a.memoryTypes)
}

func (a *adapter) describeQueues(bridge *C.Bridge) error {
	properties, _ := enumerate("", func(count *C.u32, out *C.VkQueueFamilyProperties) C.Result {
		C.weft_queue_families(bridge, a.physical, count, out)
		return C.VK_SUCCESS
	})
	offered := make([]family, len(properties))
	for i, p := range properties {
		presents := C.u32(1)
		if bridge.surface != 0 {
			if err := check("vkGetPhysicalDeviceSurfaceSupportKHR", C.weft_can_present(bridge, a.physical, C.u32(i), &presents)); err != nil {
				return err
			}
		}
		offered[i] = family{flags: vulkan.QueueFlagBits(p.queueFlags), presents: presents != 0}
	}
	a.families = chooseFamilies(offered)
	switch {
	case a.families.graphics < 0:
		a.info.Unusable = "it cannot draw"
	case a.families.present < 0 || bridge.surface != 0 && !slices.Contains(a.extensions, swapchainExtension):
		a.info.Unusable = "it cannot present to this window"
	default:
		a.timestampBits = int(properties[a.families.graphics].timestampValidBits)
		a.info.Timestamps = a.timestampBits > 0 && a.info.TimestampPeriod > 0
		a.info.TransferQueue = a.families.transfer != a.families.graphics
		a.info.TransferRows = int(properties[a.families.transfer].minImageTransferGranularity.height)
	}
	return nil
}
