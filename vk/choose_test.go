package vk

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/vulkan-go/vulkan"
)

func TestPick(t *testing.T) {
	devices := []Info{
		{Index: 0, Name: "llvmpipe", Kind: KindSoftware},
		{Index: 1, Name: "Intel Graphics", Kind: KindIntegrated},
		{Index: 2, Name: "Tesla", Kind: KindDiscrete, Unusable: "it cannot present to this window"},
		{Index: 3, Name: "GeForce 4090 Graphics", Kind: KindDiscrete},
	}
	for wanted, index := range map[string]int{"": 3, "0": 0, "LLVM": 0, "graphics": 3, "4090": 3, "1": 1} {
		if got, err := pick(devices, wanted); got != index || err != nil {
			t.Errorf("%q picks %d (%v), want %d", wanted, got, err, index)
		}
	}
	if got, _ := pick(devices[:3], ""); got != 1 {
		t.Errorf("picked %d over the best device that can present", got)
	}
	for _, wanted := range []string{"voodoo", "9", "-1", "tesla"} {
		if _, err := pick(devices, wanted); err == nil || !strings.Contains(err.Error(), `0 "llvmpipe"`) || !strings.Contains(err.Error(), "cannot present") {
			t.Errorf("%q gives %v, want a list", wanted, err)
		}
	}
	if _, err := pick(devices[2:3], ""); !errors.Is(err, ErrNoDriver) {
		t.Errorf("with no usable device, got %v", err)
	}
}

func TestChooseFamilies(t *testing.T) {
	const (
		copies  = vulkan.QueueTransferBit | vulkan.QueueSparseBindingBit
		compute = copies | vulkan.QueueComputeBit
		all     = compute | vulkan.QueueGraphicsBit
		video   = copies | 0x20
	)
	for name, c := range map[string]struct {
		offered []family
		want    families
	}{
		"one queue":            {[]family{{all, true}}, families{0, 0, 0}},
		"a DMA engine":         {[]family{{all, true}, {compute, true}, {video, false}, {copies, false}}, families{0, 3, 0}},
		"compute only besides": {[]family{{all, true}, {compute, true}}, families{0, 0, 0}},
		"one that does both":   {[]family{{all, false}, {compute, true}, {all, true}}, families{2, 2, 2}},
		"a separate presenter": {[]family{{all, false}, {compute, true}}, families{0, 0, 1}},
		"no presenter":         {[]family{{all, false}}, families{0, 0, -1}},
		"no graphics":          {[]family{{compute, true}}, families{-1, -1, 0}},
	} {
		if got := chooseFamilies(c.offered); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestRankMemory(t *testing.T) {
	types := []memoryType{
		{index: 0, flags: deviceLocal | hostShared, heap: 2},
		{index: 1, flags: deviceLocal | vulkan.MemoryPropertyLazilyAllocatedBit},
		{index: 2, flags: deviceLocal},
		{index: 3, flags: vulkan.MemoryPropertyHostVisibleBit | hostCached, heap: 1}, // Not coherent.
		{index: 4, flags: hostShared, heap: 1},
		{index: 5, flags: hostShared | hostCached, heap: 1},
	}
	for _, c := range []struct {
		memory  Memory
		allowed uint32
		unified bool
		want    []int
	}{
		{DeviceMemory, 0xFF, false, []int{2, 0, 3, 4, 5}},
		{DeviceMemory, 0x11, false, []int{0, 4}},
		{HostMemory, 0xFF, false, []int{5, 4, 0}},
		{HostMemory, 0xFF, true, []int{0, 4, 5}},
		{ReadbackMemory, 0xFF, false, []int{5, 0, 4}},
	} {
		var got []int
		for _, ranked := range rankMemory(types, c.allowed, c.memory, c.unified) {
			got = append(got, ranked.index)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if mappable(types) || !mappable(types[:1]) {
		t.Error("a small mappable window was taken for unified memory, or the reverse")
	}
}

func TestSurfaceWithNoSizeOfItsOwn(t *testing.T) {
	least, most, fixed := image.Pt(1, 1), image.Pt(4096, 4096), image.Pt(640, 480)
	if low, high := sizeRange(image.Pt(math.MaxUint32, math.MaxUint32), least, most); low != least || high != most {
		t.Errorf("allows %v to %v", low, high)
	}
	if low, high := sizeRange(fixed, least, most); low != fixed || high != fixed {
		t.Errorf("a fixed surface allows %v to %v", low, high)
	}
}

func TestErrorsNameTheCallAndTheCause(t *testing.T) {
	for result, c := range map[vulkan.Result]struct {
		kind error
		word string
	}{
		vulkan.ErrorDeviceLost:         {ErrDeviceLost, "lost"},
		vulkan.ErrorOutOfHostMemory:    {ErrOutOfMemory, "memory"},
		vulkan.ErrorOutOfDeviceMemory:  {ErrOutOfMemory, "memory"},
		vulkan.ErrorIncompatibleDriver: {ErrNoDriver, "driver"},
		vulkan.ErrorLayerNotPresent:    {ErrNoValidation, "validation"},
	} {
		err := check("vkCall", result)
		if text := err.Error(); !errors.Is(err, c.kind) || !strings.Contains(text, c.word) || !strings.Contains(text, "vkCall returned VK_ERROR_") {
			t.Errorf("result %d gives %q", result, err)
		}
	}
}

func TestAnUnknownKindHasAName(t *testing.T) {
	if got := Kind(9).String() + " " + KindDiscrete.String(); got != "Kind(9) discrete" {
		t.Errorf("got %q", got)
	}
}
