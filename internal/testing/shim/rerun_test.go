//go:build linux

package shim

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// useVulkan stands for a test's own Vulkan calls: the client inherits the environment.
func useVulkan(steps ...string) error { return exec.Command(os.Getenv(clientVariable), steps...).Run() }

func TestRerun(t *testing.T) {
	t.Run("a name (with+) specials", func(t *testing.T) {
		if options, ok := Child(); ok {
			if err := useVulkan("open_device", "upload"); err != nil {
				t.Fatal(err)
			}
			expect(t, "the child's options", options.TransferQueue, true)
			expect(t, "the child's view", Current(t).Families[1].Releases, 1)
			return
		}
		t.Setenv("SHIM_FAIL", "any:1:-1") // must not reach the child
		expect(t, "devices", Rerun(t, Options{TransferQueue: true}).Calls["vkCreateDevice"], 1)
	})
	t.Run("a name", func(t *testing.T) {
		_, ok := Child()
		expect(t, "a sibling ran in the child", ok, false)
	})
}

func TestFailEach(t *testing.T) {
	if _, ok := Child(); ok {
		_ = useVulkan("open_device", "upload") // failing is its purpose
		return
	}
	var failed []string
	FailEach(t, Options{}, DeviceLost, func(_ *testing.T, report Report) {
		for call := range report.Failed {
			failed = append(failed, call)
		}
	})
	expect(t, "failed calls", failed, "[vkCreateDevice vkQueueSubmit vkWaitForFences vkQueueSubmit vkWaitForFences vkDeviceWaitIdle]")
}

// witness records the message of a fatal failure, in place of failing.
type witness struct {
	testing.TB
	message string
}

func (w *witness) Fatal(values ...any)                 { w.message = words(values...); runtime.Goexit() }
func (w *witness) Fatalf(format string, values ...any) { w.Fatal(fmt.Sprintf(format, values...)) }

func TestRerunNeverPassesInSilence(t *testing.T) {
	for name, child := range map[string]func(*testing.T){
		"the child's complaint": func(t *testing.T) { t.Error("the child's complaint") },
		"never loaded":          func(*testing.T) {},
		"reached shim.Rerun":    func(t *testing.T) { Rerun(t, Options{}) },
	} {
		t.Run(name, func(t *testing.T) {
			if _, ok := Child(); ok {
				child(t)
				return
			}
			w := &witness{TB: t}
			var group sync.WaitGroup
			group.Go(func() { Rerun(w, Options{}) })
			group.Wait()
			if !strings.Contains(w.message, name) {
				t.Errorf("Rerun's failure is %q", w.message)
			}
		})
	}
}
