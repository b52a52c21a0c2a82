package window

import (
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// onShim reports true in a child process on the shim. Otherwise it runs that child, which must leave nothing alive
// and a report that satisfies the test. Children neither need the focus nor use this process's main thread.
func onShim(t *testing.T, options shim.Options, satisfies func(shim.Report) bool) bool {
	t.Helper()
	if _, ok := shim.Child(); ok {
		return true
	}
	t.Parallel()
	if report := shim.Rerun(t, options); len(report.Live) > 0 || !satisfies(report) {
		t.Errorf("the driver saw %+v", report)
	}
	return false
}

func drawFrames(t *testing.T, w *Window, s *scene.Scene, frames int) (picture *image.RGBA, err error) {
	err = onMain(func() (err error) {
		picture, err = w.Renderer().Render(t.Context(), s, nil, frames)
		return err
	})
	return picture, err
}

func expectDraws(t *testing.T, w *Window, s *scene.Scene, frames int, want color.RGBA) {
	t.Helper()
	picture, err := drawFrames(t, w, s, frames)
	vktest.Check(t, err)
	if got := testscene.Middle(picture); got != want {
		t.Errorf("the window shows %v, not %v", got, want)
	}
}

func TestLinearHalfIs188OnEitherKindOfSwapchain(t *testing.T) {
	for encoding, format := range map[shim.Encoding]shim.Format{shim.UnormOnly: shim.BGRA8Unorm, shim.SRGBOnly: shim.BGRA8SRGB} {
		t.Run(string(encoding), func(t *testing.T) {
			if !onShim(t, shim.Options{SurfaceFormats: encoding}, func(r shim.Report) bool { return r.SwapchainFormat == format }) {
				return
			}
			s, square := testscene.Filled(t, testscene.White)
			s.SetMaterial(square, scene.NewMaterial(scene.Surface{Unlit: true, BaseColor: mgl32.Vec4{0.5, 0, 1, 1}}))
			expectDraws(t, openWindow(t, small(render.Config{})), s, 1, color.RGBA{188, 0, 255, 255})
		})
	}
}

func TestSwapchainResultsManyTimesRunning(t *testing.T) {
	for name, fault := range map[string]shim.Fault{
		"acquire is out of date": {Call: "vkAcquireNextImageKHR", Result: shim.OutOfDate},
		"acquire is suboptimal":  {Call: "vkAcquireNextImageKHR", Result: shim.Suboptimal},
		"present is out of date": {Call: "vkQueuePresentKHR", Result: shim.OutOfDate},
		"present is suboptimal":  {Call: "vkQueuePresentKHR", Result: shim.Suboptimal},
	} {
		t.Run(name, func(t *testing.T) {
			fault.Nth, fault.Run = 3, 12
			// With a queue that only presents, validation layer 1.3.239 takes a dropped frame to race with its own queue.
			apart := name != "acquire is out of date"
			options := shim.Options{Discrete: true, TransferQueue: true, PresentQueue: apart, Faults: []shim.Fault{fault}}
			if onShim(t, options, func(r shim.Report) bool {
				return r.FaultsInjected == 12 && r.Swapchains > 1 && (r.Families[2].Presents > 0) == apart
			}) {
				s, _ := testscene.Filled(t, testscene.Red)
				expectDraws(t, openWindow(t, small(render.Config{})), s, 20, testscene.Red)
			}
		})
	}
}

func TestZeroExtent(t *testing.T) {
	for name, presents := range map[string]int{"from the start": 0, "later": 3} {
		t.Run(name, func(t *testing.T) {
			options := shim.Options{ZeroExtent: shim.ZeroExtent{AfterPresents: presents, Queries: 6}}
			if onShim(t, options, func(r shim.Report) bool { return r.ZeroExtents == 6 }) {
				s, _ := testscene.Filled(t, testscene.Red)
				expectDraws(t, openWindow(t, small(render.Config{})), s, 8, testscene.Red)
			}
		})
	}
}

// On a discrete GPU a change reaches device memory once, by a copy in the frame that first sees it.
func TestChangesSurviveTheFramesThatAResizeDrops(t *testing.T) {
	dropped := shim.Fault{Call: "vkAcquireNextImageKHR", Nth: 5, Run: 2, Result: shim.OutOfDate}
	options := shim.Options{Discrete: true, TransferQueue: true, Faults: []shim.Fault{dropped}}
	if !onShim(t, options, func(r shim.Report) bool { return r.FaultsInjected == 2 }) {
		return
	}
	w, s := openWindow(t, small(render.Config{})), testscene.Flat()
	mesh := testscene.Mesh(t, testscene.Square(1, testscene.Red, 0))
	square := s.Add(scene.Spec{Mesh: mesh, Material: testscene.Unlit(nil), Pose: scene.At(50, 0, 0)})
	s.Add(scene.Spec{Mesh: mesh, Material: testscene.Unlit(nil), Pose: scene.At(1, 1, 0)}) // So that the pipeline is there.
	expectDraws(t, w, s, 4, testscene.Black)
	s.Teleport(square, scene.Pose{})
	vktest.Check(t, mesh.Replace(testscene.Square(1, testscene.Green, 0)))
	for range 3 {
		expectDraws(t, w, s, 1, testscene.Green)
	}
}

func TestTheBestDeviceThatCanPresentIsPicked(t *testing.T) {
	for name, cannot := range map[string]bool{"can": false, "cannot": true} {
		t.Run(name, func(t *testing.T) {
			options := shim.Options{SecondDevice: shim.DiscreteGPU, SecondCannotPresent: cannot}
			if !onShim(t, options, func(r shim.Report) bool { return (r.SecondDevices == 0) == cannot }) {
				return
			}
			expectDraws(t, openWindow(t, small(render.Config{})), testscene.Flat(), 1, testscene.Black)
			if cannot {
				config := small(render.Config{Device: shim.SecondDeviceName})
				vktest.OneLine(t, onMain(func() error { return Run(t.Context(), config, scene.New(), nil) }), shim.SecondDeviceName, "window")
			}
		})
	}
}

// Package render fails each of the calls that need no window.
func TestEachWindowCallFailsCleanly(t *testing.T) {
	resize := shim.Fault{Call: "vkQueuePresentKHR", Nth: 1, Result: shim.OutOfDate}
	for name, fault := range map[string]shim.Fault{
		"first swapchain":  {Call: "vkCreateSwapchainKHR", Result: shim.OutOfDeviceMemory},
		"second swapchain": {Call: "vkCreateSwapchainKHR", Nth: 2, Result: shim.OutOfDeviceMemory},
		"framebuffer":      {Call: "vkCreateFramebuffer", Nth: 2, Result: shim.OutOfHostMemory},
		"wait to rebuild":  {Call: "vkDeviceWaitIdle", Result: shim.DeviceLost},
		"acquire":          {Call: "vkAcquireNextImageKHR", Nth: 3, Result: shim.SurfaceLost},
		"submit":           {Call: "vkQueueSubmit", Nth: 3, Result: shim.OutOfDeviceMemory},
		"present":          {Call: "vkQueuePresentKHR", Nth: 3, Result: shim.DeviceLost},
	} {
		t.Run(name, func(t *testing.T) {
			options := shim.Options{Drop: shim.DropDraws, Faults: []shim.Fault{resize, fault}}
			if !onShim(t, options, func(r shim.Report) bool { return r.Failed[fault.Call] > 0 }) {
				return
			}
			config := small(render.Config{})
			config.Render.Validate = name != "submit" // Layer 1.3.239 crashes after a failed submission that had an image to wait for.
			_, err := drawFrames(t, openWindow(t, config), testscene.Flat(), 6)
			vktest.OneLine(t, err, fault.Call)
			if errors.Is(err, render.ErrDeviceLost) != (fault.Result == shim.DeviceLost) {
				t.Errorf("got %v", err)
			}
		})
	}
}
