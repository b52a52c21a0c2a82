package vktest

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const childVariable = "WEFT_TEST_CHILD"

// InChild reports true in a child process that has the given "NAME=value" settings and runs only the calling test.
// Otherwise it starts that child, fails the test if the child fails, and reports false. It is for what a process
// reads only once, such as the library path.
func InChild(t *testing.T, settings ...string) bool {
	t.Helper()
	if os.Getenv(childVariable) == t.Name() {
		return true
	}
	executable, err := os.Executable()
	Check(t, err)
	name := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child := exec.CommandContext(t.Context(), executable, "-test.run="+name, "-test.v", "-test.timeout=5m")
	child.Env = append(os.Environ(), childVariable+"="+t.Name(), "GORACE="+os.Getenv("GORACE")+" atexit_sleep_ms=0")
	child.Env = append(child.Env, settings...)
	if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Fatalf("with %q: %v\n%s", settings, err, output)
	}
	return false
}

// WithoutLoader returns the setting for InChild under which the Vulkan loader cannot be opened, on Linux.
func WithoutLoader(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	for _, name := range []string{"libvulkan.so.1", "libvulkan.so"} {
		Check(t, os.WriteFile(folder+"/"+name, nil, 0o666))
	}
	return "LD_LIBRARY_PATH=" + folder
}
