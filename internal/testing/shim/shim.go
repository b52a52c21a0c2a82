// Package shim runs tests on a Vulkan driver that wraps the real one, counts what a
// program does, and pretends to be another device or a failing one. It is for tests
// only, on Linux, and needs cc and the Vulkan headers.
//
// The loader reads its drivers from the environment, so the work under test runs in
// a child process. That is either a program, given Prepare's environment, or the
// test itself:
//
//	func TestNothingLeaks(t *testing.T) {
//		if _, ok := shim.Child(); ok {
//			drawSomething(t)
//			return
//		}
//		report := shim.Rerun(t, shim.Options{Discrete: true})
//		if len(report.Live) > 0 {
//			t.Errorf("leaked %v", report.Live)
//		}
//	}
package shim

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Embedding the sources also makes Go's test cache notice when they change.
//
//go:embed driver
var sources embed.FS

// buildDriver returns the path of the driver's manifest. The script keeps what it
// builds in the user's cache, under a hash of the sources.
var buildDriver = sync.OnceValues(func() (manifest string, err error) {
	folder, err := os.MkdirTemp("", "weft-shim")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if err := os.CopyFS(folder, sources); err != nil {
		return "", err
	}
	var complaints strings.Builder
	build := exec.Command("sh", filepath.Join(folder, "driver", "build"))
	build.Stderr = &complaints
	output, err := build.Output()
	if err != nil {
		return "", fmt.Errorf("%w: install gcc and libvulkan-dev\n%s", err, &complaints)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
})

// Run is one child process's use of the driver. Any goroutine may use it.
type Run struct {
	// Env is the child's whole environment, for exec.Cmd: this process's, with the
	// shim as the only driver.
	Env      []string
	counters string
}

// Prepare builds the driver if need be, and returns a run with fresh counters.
func Prepare(t testing.TB, options Options) *Run {
	t.Helper()
	manifest, err := buildDriver()
	if err != nil {
		t.Fatalf("building the shim driver: %v", err)
	}
	run := &Run{counters: filepath.Join(t.TempDir(), "counters")}
	run.Env = append(os.Environ(),
		"VK_ICD_FILENAMES="+manifest, "VK_DRIVER_FILES="+manifest,
		// These stop the loader and Mesa's layer from reordering the devices.
		"VK_LOADER_DISABLE_SELECT=1", "NODEVICE_SELECT=1",
		countersVariable+"="+run.counters)
	run.Env = append(run.Env, options.variables()...)
	return run
}

const countersVariable = "SHIM_COUNTERS"

// Report returns the counts as they stand, whether the child is running, has
// exited or has crashed. It fails the test if the child never loaded the driver.
func (r *Run) Report(t testing.TB) Report {
	t.Helper()
	report, err := readReport(r.counters)
	if errors.Is(err, fs.ErrNotExist) {
		t.Fatal("the shim driver was never loaded: the child process has not used Vulkan")
	} else if err != nil {
		t.Fatal(err)
	}
	return report
}
