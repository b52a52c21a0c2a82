package vk_test

import (
	"errors"
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

func TestInfoOnOtherDevices(t *testing.T) {
	for name, c := range map[string]struct {
		options shim.Options
		holds   func(vk.Info) bool
	}{
		"discrete": {shim.Options{Discrete: true, TransferQueue: true}, func(d vk.Info) bool {
			return d.Kind == vk.KindDiscrete && !d.UnifiedMemory && d.TransferQueue && d.UniformAlignment == 256
		}},
		"minimal": {shim.Options{Minimal: true}, func(d vk.Info) bool {
			return d.Software && d.UnifiedMemory && !d.MultiDrawIndirect && !d.Timestamps && d.MaxAnisotropy == 1
		}},
		"no float depth": {shim.Options{HiddenFormats: []shim.Format{shim.D32}}, func(d vk.Info) bool {
			return d.DepthFormat == vk.Depth24
		}},
		"a better second": {shim.Options{SecondDevice: shim.IntegratedGPU}, func(d vk.Info) bool {
			return d.Name == shim.SecondDeviceName
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, ok := shim.Child(); !ok {
				shim.Rerun(t, c.options)
			} else if info := vktest.Open(t, vk.Config{}).Info(); !c.holds(info) {
				t.Errorf("%+v", info)
			}
		})
	}
}

func TestAllocationFallsBack(t *testing.T) {
	t.Parallel()
	if _, ok := shim.Child(); !ok {
		// A whole block and then an exact fit fail on each of four memory types, then on one more.
		shim.Rerun(t, shim.Options{Discrete: true, Faults: []shim.Fault{{Call: "vkAllocateMemory", Run: 10, Result: shim.OutOfDeviceMemory}}})
		return
	}
	device := vktest.Open(t, vk.Config{})
	if _, err := device.NewBuffer(vk.BufferConfig{Size: 64}); !errors.Is(err, vk.ErrOutOfMemory) {
		t.Errorf("with every heap full, got %v", err)
	}
	own[*vk.Buffer](t)(device.NewBuffer(vk.BufferConfig{Size: 64}))
}
