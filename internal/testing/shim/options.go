package shim

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Options says what the driver pretends. The zero value only counts.
type Options struct {
	// Discrete imitates a discrete GPU's memory, alignments and depth formats.
	Discrete bool
	// Minimal reports Vulkan 1.1, its required limits, no optional feature, no
	// timestamps and no device extension but the swapchain.
	Minimal bool
	// TransferQueue adds a transfer-only queue family, at index 1.
	TransferQueue bool
	// PresentQueue adds a last queue family, which alone can present and cannot draw.
	PresentQueue bool
	// HiddenFormats are reported as unsupported for images.
	HiddenFormats []Format
	// SurfaceFormats limits the formats that a surface offers.
	SurfaceFormats Encoding
	// ZeroExtent minimises every window for a while.
	ZeroExtent ZeroExtent
	// SecondDevice lists a device of that type, named SecondDeviceName, after the first.
	SecondDevice DeviceType
	// SecondCannotPresent leaves the second device without a family that presents.
	SecondCannotPresent bool
	// Drop keeps work from the real driver.
	Drop Drop
	// GPUTime is how long each frame occupies a simulated GPU before its fence signals.
	GPUTime time.Duration
	// Faults holds at most 32 entries. Where two claim one call, the first wins.
	Faults []Fault
}

// Fault makes calls return a result of the test's choosing. After DeviceLost, every
// call that can say so does, until the program has destroyed its devices.
type Fault struct {
	// Call is a name such as "vkQueueSubmit". If empty, it is every call that the
	// specification allows to return Result, which must then be OutOfHostMemory,
	// OutOfDeviceMemory or DeviceLost. Under validation that leaves out the queries
	// of physical devices, which the layer makes too and cannot see fail.
	Call string
	// Nth counts those calls from 1. Zero means 1.
	Nth int
	// Run is how many of them fail in a row. Zero means 1.
	Run    int
	Result Result
}

// ZeroExtent is a time in which surfaces have no size and every acquire is out of date.
type ZeroExtent struct {
	// AfterPresents is when it begins. Zero means from the start.
	AfterPresents int
	// Queries is how many queries of a surface's capabilities it lasts. Zero means none.
	Queries int
}

// Result is a VkResult.
type Result int32

// The results that tests inject. Any other may be given by its number.
const (
	OutOfHostMemory   Result = -1
	OutOfDeviceMemory Result = -2
	DeviceLost        Result = -4
	SurfaceLost       Result = -1000000000
	OutOfDate         Result = -1000001004
	Suboptimal        Result = 1000001003
)

// Format is a VkFormat.
type Format int32

// The depth formats, and the formats that an X11 surface offers.
const (
	BGRA8Unorm Format = 44
	BGRA8SRGB  Format = 50
	D16        Format = 124
	X8D24      Format = 125
	D32        Format = 126
	D16S8      Format = 128
	D24S8      Format = 129
	D32S8      Format = 130
)

// Encoding is a kind of 8-bit surface format.
type Encoding string

// The choices for Options.SurfaceFormats.
const (
	UnormOnly Encoding = "unorm"
	SRGBOnly  Encoding = "srgb"
)

// DeviceType is a kind of physical device.
type DeviceType string

// The choices for Options.SecondDevice.
const (
	OtherDevice   DeviceType = "other"
	IntegratedGPU DeviceType = "integrated"
	DiscreteGPU   DeviceType = "discrete"
	VirtualGPU    DeviceType = "virtual"
	CPU           DeviceType = "cpu"
)

// SecondDeviceName is the name that the second device reports.
const SecondDeviceName = "Shim second device"

// Drop is work that never reaches the real driver.
type Drop string

// The choices for Options.Drop.
const (
	// DropExecution lets the driver record secondary command buffers, but never run them.
	DropExecution Drop = "execution"
	// DropDraws withholds draws, push constants and render passes: a driver that costs nothing.
	DropDraws Drop = "draws"
)

// variables returns every setting, empty where unused, so that none is inherited.
func (o Options) variables() []string {
	var formats, faults []string
	for _, format := range o.HiddenFormats {
		formats = append(formats, strconv.Itoa(int(format)))
	}
	for _, fault := range o.Faults {
		faults = append(faults, fault.variable())
	}
	zeroExtent := ""
	if o.ZeroExtent.Queries != 0 {
		zeroExtent = fmt.Sprintf("%d:%d", o.ZeroExtent.AfterPresents, o.ZeroExtent.Queries)
	}
	digit := map[bool]string{false: "0", true: "1"}
	return []string{
		"SHIM_DISCRETE=" + digit[o.Discrete],
		"SHIM_MINIMAL=" + digit[o.Minimal],
		"SHIM_TRANSFER_QUEUE=" + digit[o.TransferQueue],
		"SHIM_PRESENT_QUEUE=" + digit[o.PresentQueue],
		"SHIM_HIDE_FORMATS=" + strings.Join(formats, ","),
		"SHIM_SURFACE_FORMATS=" + string(o.SurfaceFormats),
		"SHIM_ZERO_EXTENT=" + zeroExtent,
		"SHIM_SECOND_DEVICE=" + string(o.SecondDevice),
		"SHIM_SECOND_CANNOT_PRESENT=" + digit[o.SecondCannotPresent],
		"SHIM_DROP=" + string(o.Drop),
		fmt.Sprintf("SHIM_GPU_MS=%g", o.GPUTime.Seconds()*1000),
		"SHIM_FAIL=" + strings.Join(faults, ","),
		"SHIM_REPORT=",
	}
}

func (f Fault) variable() string {
	return fmt.Sprintf("%s:%d:%d:%d", cmp.Or(f.Call, "any"), cmp.Or(f.Nth, 1), f.Result, cmp.Or(f.Run, 1))
}
