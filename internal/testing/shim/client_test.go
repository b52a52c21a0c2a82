//go:build linux

package shim

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// clientVariable holds the path of testdata/client.c, built. Children inherit it.
const clientVariable = "WEFT_SHIM_CLIENT"

func TestMain(m *testing.M) {
	if _, ok := Child(); !ok {
		folder, err := os.MkdirTemp("", "weft-shim-client")
		if err != nil {
			panic(err)
		}
		defer func() { _ = os.RemoveAll(folder) }()
		path := filepath.Join(folder, "client")
		output, err := exec.Command("cc", "-Wall", "-o", path, "testdata/client.c", "-lvulkan", "-lX11").CombinedOutput()
		if err = cmp.Or(err, os.Setenv(clientVariable, path)); err != nil {
			panic(fmt.Sprintf("building the client, which needs libvulkan-dev and libx11-dev: %v\n%s", err, output))
		}
	}
	m.Run()
}

const validation = "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"

// outcome is what a run of the client printed, and what the driver counted.
type outcome struct {
	Report
	// said joins the values that were printed under each name with spaces.
	said map[string]string
}

// runClient fails the test if the client crashes or draws a validation error.
func runClient(t *testing.T, options Options, steps string, env ...string) outcome {
	t.Helper()
	run := Prepare(t, options)
	arguments := append([]string{os.Getenv(clientVariable)}, strings.Fields(steps)...)
	if strings.Contains(steps, "open_window") && os.Getenv("DISPLAY") == "" {
		arguments = append([]string{"../../../scripts/with-display"}, arguments...)
	}
	client := exec.CommandContext(t.Context(), arguments[0], arguments[1:]...)
	client.Env = append(run.Env, env...)
	output, err := client.CombinedOutput()
	if err != nil && client.ProcessState.ExitCode() != 1 || strings.Contains(string(output), "Validation Error") {
		t.Fatalf("client %s: %v\n%s", steps, err, output)
	}
	said := map[string]string{}
	for line := range strings.Lines(string(output)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		said[name] = strings.TrimSpace(said[name] + " " + value)
	}
	return outcome{run.Report(t), said}
}

// expect compares by printed form, which covers maps and structs too.
func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func words(values ...any) string { return strings.TrimSpace(fmt.Sprintln(values...)) }
