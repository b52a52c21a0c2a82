package vk_test

import (
	"testing"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

// The receivers are empty, since no call may get as far as the driver.
func TestNilArgumentsAreErrors(t *testing.T) {
	device, pool, swapchain := new(vk.Device), new(vk.CommandPool), new(vk.Swapchain)
	refused := func(_ any, err error) {
		t.Helper()
		vktest.OneLine(t, err, "is nil")
	}
	refused(device.NewPipelineLayout("layout", nil))
	refused(nil, device.Submit(vk.Submission{Waits: make([]vk.Wait, 1)}))
	refused(pool.RecordPrimary(nil))
	refused(pool.Record(nil, new(vk.Stream)))
	refused(pool.Record(new(vk.Pass), nil))
	refused(pool.RecordNaive(nil, new(vk.Stream)))
	refused(pool.RecordNaive(new(vk.Pass), nil))
	refused(swapchain.Present(0, nil))
	_, _, err := swapchain.Acquire(nil, 0)
	refused(nil, err)
}

func TestANilImageIsAnError(t *testing.T) {
	device := vktest.Open(t, vk.Config{})
	pass, err := device.NewPass(vk.PassConfig{Name: "pass", Color: vk.RGBA8})
	vktest.Check(t, err)
	defer pass.Destroy()
	_, err = device.NewFramebufferOf("framebuffer", pass, vk.Subimage{})
	vktest.OneLine(t, err, "an image for each")

	layout, err := device.NewSetLayout("layout", vk.Binding{Kind: vk.SampledImage})
	vktest.Check(t, err)
	defer layout.Destroy()
	set, err := layout.NewSet("set")
	vktest.Check(t, err)
	defer set.Destroy()
	vktest.OneLine(t, set.WriteSubimage(0, vk.Subimage{}, nil), "is nil")
}
