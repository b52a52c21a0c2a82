//go:build linux

package shim

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var nothing map[string]int

func TestCountsCallsAndObjects(t *testing.T) {
	tidy := runClient(t, Options{}, "open_device upload sets", validation)
	expect(t, "filled", tidy.said["filled"], 1234)
	expect(t, "live", tidy.Live, nothing)
	expect(t, "allocations", tidy.Allocations, 1)
	for call, want := range map[string]int{"vkCreateBuffer": 1, "vkQueueSubmit": 2, "vkCmdFillBuffer": 1, "vkCmdPipelineBarrier": 2} {
		expect(t, call, tidy.Calls[call], want)
	}

	expect(t, "live after an abrupt exit", runClient(t, Options{}, "open_device upload sets leak").Live, map[string]int{
		"VkInstance": 1, "VkDevice": 1, "VkFence": 1, "VkCommandPool": 1, "VkCommandBuffer": 2, "VkBuffer": 1,
		"VkDeviceMemory": 1, "VkDescriptorSetLayout": 1, "VkDescriptorPool": 1, "VkDescriptorSet": 2,
	})
}

func TestCountsDrawsAndWritesJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.json")
	got := runClient(t, Options{Drop: DropDraws}, "open_device frame finish frame finish", "SHIM_REPORT="+path)
	expect(t, "frames, secondaries", words(got.Frames, got.SecondariesRecorded), "2 2")
	expect(t, "draws", words(got.DrawsRecorded, got.DrawsSubmitted, got.DrawsInSecondaries, got.Instances), "12 12 10 22")
	expect(t, "calls", words(got.Calls["vkCmdDraw"], got.Calls["vkCmdDrawIndexed"]), "2 10")

	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var report map[string]float64
	if err := json.Unmarshal(data, &report); err != nil || report["draws_recorded"] != 12 || report["frame_ms_median"] <= 0 {
		t.Errorf("report: %v\n%s", err, data)
	}
}

func TestSimulatedGPUHoldsAFence(t *testing.T) {
	got := runClient(t, Options{Drop: DropDraws, GPUTime: time.Minute}, "open_device frame poll leak")
	expect(t, "VK_NOT_READY, VK_TIMEOUT", words(got.said["fence"], got.said["wait"]), "1 2")
	expect(t, "in flight", got.PeakFramesInFlight, 1)
}

func TestFailsEveryFallibleCallInTurn(t *testing.T) {
	const steps = "open_device upload sets"
	fallible := runClient(t, Options{}, steps).Fallible
	for result, reaches := range map[Result][]string{
		OutOfHostMemory:   {"vkCreateInstance", "vkCreateBuffer", "vkAllocateDescriptorSets", "vkEndCommandBuffer"},
		OutOfDeviceMemory: {"vkAllocateMemory", "vkResetFences", "vkAllocateCommandBuffers"},
		DeviceLost:        {"vkCreateDevice", "vkQueueSubmit", "vkWaitForFences", "vkDeviceWaitIdle"},
	} {
		t.Run(fmt.Sprint(result), func(t *testing.T) {
			t.Parallel()
			reached := map[string]bool{}
			for nth := 1; nth <= fallible[result]+1; nth++ {
				got := runClient(t, Options{Faults: []Fault{{Nth: nth, Result: result}}}, steps)
				expect(t, fmt.Sprint("faults at call ", nth), len(got.Failed) == 1, nth <= fallible[result])
				expect(t, fmt.Sprint("live after ", got.Failed), got.Live, nothing)
				for call := range got.Failed {
					reached[call] = strings.Contains(got.said["error"]+" "+got.said["idle"], fmt.Sprint(result))
				}
			}
			for _, call := range reaches {
				expect(t, "the client saw a failure of "+call, reached[call], true)
			}
		})
	}
}

func TestFaultsSpareTheValidationLayersOwnQueries(t *testing.T) {
	got := runClient(t, Options{Faults: []Fault{{Nth: 2, Result: OutOfHostMemory}}}, "open_device", validation)
	expect(t, "failed", got.Failed, map[string]int{"vkCreateDevice": 1})
}

func TestALostDeviceStaysLost(t *testing.T) {
	for result, idle := range map[Result]Result{DeviceLost: DeviceLost, OutOfHostMemory: 0} {
		got := runClient(t, Options{Faults: []Fault{{Call: "vkQueueSubmit", Nth: 2, Result: result}}}, "open_device upload")
		expect(t, "error", got.said["error"], words("vkQueueSubmit", result))
		expect(t, "the wait that follows", got.said["idle"], idle)
		expect(t, "faults", got.FaultsInjected, 1)
	}
}

func TestTransferQueue(t *testing.T) {
	got := runClient(t, Options{TransferQueue: true, Discrete: true}, "describe open_device upload", validation)
	expect(t, "flags", got.said["extra-family"], 4)
	expect(t, "filled", got.said["filled"], 1234)
	expect(t, "families", got.Families, [3]Family{{Submissions: 1, Acquires: 1}, {Submissions: 1, Releases: 1}})
}

func TestDisguises(t *testing.T) {
	for name, c := range map[string]struct {
		options Options
		want    map[string]string
	}{
		"none":     {Options{}, map[string]string{"type": "4", "multidraw": "1", "extra-family": ""}},
		"discrete": {Options{Discrete: true}, map[string]string{"type": "2", "memory": "1 6 14 7", "push": "128", "no-depth": "125"}},
		"minimal":  {Options{Minimal: true}, map[string]string{"minor": "1", "image": "4096", "multidraw": "0"}},
		"depth":    {Options{HiddenFormats: []Format{X8D24, D32}}, map[string]string{"no-depth": "125 126"}},
		"second":   {Options{Discrete: true, SecondDevice: IntegratedGPU}, map[string]string{"type": "2 1"}},
		"unsorted": {Options{SecondDevice: DiscreteGPU}, map[string]string{"type": "4 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := runClient(t, c.options, "describe open_device upload", validation)
			for fact, want := range c.want {
				expect(t, fact, got.said[fact], want)
			}
			second := c.options.SecondDevice != ""
			expect(t, "named the second device", strings.HasSuffix(got.said["name"], SecondDeviceName), second)
			expect(t, "used the second device", got.SecondDevices == 1, second)
			expect(t, "filled", got.said["filled"], 1234)
			expect(t, "live", got.Live, nothing)
		})
	}
}

func TestMinimalDeviceRefusesAnOptionalFeature(t *testing.T) {
	expect(t, "error", runClient(t, Options{Minimal: true}, "want_multidraw open_device").said["error"], "vkCreateDevice -8")
}

func TestWhoCanPresent(t *testing.T) {
	got := runClient(t, Options{TransferQueue: true, PresentQueue: true}, "open_device open_window measure present", validation)
	expect(t, "support", got.said["presents"], "0 0 1")
	expect(t, "present family", got.Families[2], Family{Submissions: 1, Presents: 1})
	expect(t, "live", got.Live, nothing)

	got = runClient(t, Options{SecondDevice: DiscreteGPU, SecondCannotPresent: true}, "open_window", validation)
	expect(t, "support", got.said["presents"], "1 0")
}

func TestSurfaceFormats(t *testing.T) {
	for encoding, format := range map[Encoding]Format{UnormOnly: BGRA8Unorm, SRGBOnly: BGRA8SRGB} {
		// The second device presents here, to a surface of an instance that is not its own.
		got := runClient(t, Options{SurfaceFormats: encoding, SecondDevice: CPU}, "open_device open_window measure present", validation)
		expect(t, "offered, chosen, result", words(got.said["format"], got.SwapchainFormat, got.said["present"]), words(format, format, 0))
	}
}

func TestRunsOfStaleSwapchains(t *testing.T) {
	got := runClient(t, Options{Faults: []Fault{
		{Call: "vkAcquireNextImageKHR", Nth: 2, Run: 2, Result: OutOfDate},
		{Call: "vkAcquireNextImageKHR", Nth: 4, Result: Suboptimal},
		{Call: "vkQueuePresentKHR", Nth: 2, Run: 6, Result: Suboptimal},
		{Call: "vkQueuePresentKHR", Nth: 8, Result: OutOfDate},
	}}, "open_device open_window measure"+strings.Repeat(" present", 10), validation)
	expect(t, "acquires", got.said["acquire"], words(0, OutOfDate, OutOfDate, Suboptimal, 0, 0, 0, 0, 0, 0))
	expect(t, "presents", got.said["present"], "0"+strings.Repeat(" "+words(Suboptimal), 6)+" "+words(OutOfDate))
}

func TestZeroExtent(t *testing.T) {
	got := runClient(t, Options{ZeroExtent: ZeroExtent{AfterPresents: 1, Queries: 2}},
		"open_device open_window measure present present measure present measure measure present", validation)
	expect(t, "widths", got.said["width"], "32 0 0 32")
	expect(t, "acquires", got.said["acquire"], words(0, OutOfDate, OutOfDate, 0))
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for _, setting := range []string{
		"SHIM_FAIL=vkQueueSubmit", "SHIM_FAIL=vkCmdDraw:1:-1", "SHIM_FAIL=any:1:-9", "SHIM_FAIL=any:0:-1", "SHIM_FAIL=any:1:-1:x",
		"SHIM_DROP=draw", "SHIM_GPU_MS=soon", "SHIM_HIDE_FORMATS=D32", "SHIM_ZERO_EXTENT=3", "SHIM_SECOND_CANNOT_PRESENT=1",
		"SHIM_DRIVER=libmissing.so",
	} {
		client := exec.Command("./run", os.Getenv(clientVariable))
		client.Env = append(Prepare(t, Options{}).Env, setting)
		output, err := client.CombinedOutput()
		if name, _, _ := strings.Cut(setting, "="); err == nil || !strings.Contains(string(output), name) {
			t.Errorf("%s: %v: %s", setting, err, output)
		}
	}
}
