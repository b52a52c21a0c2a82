package rules

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/internal/testing/shim"
)

func TestExamplesRun(t *testing.T) { runExamples(t, module+"examples/...") }

// runExamples runs each under validation, with its draws dropped to save time: one with a window until it has shown
// some frames and is sent Esc, and any other to its end.
func runExamples(t *testing.T, patterns ...string) {
	folder := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", append([]string{"build", "-o", folder}, patterns...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	programs, _ := os.ReadDir(folder)
	if len(programs) < 3 {
		t.Fatalf("only %v were built", programs)
	}
	for _, program := range programs {
		t.Run(program.Name(), func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			driver, out := shim.Prepare(t, shim.Options{Drop: shim.DropDraws}), new(bytes.Buffer)
			example := exec.CommandContext(ctx, filepath.Join(folder, program.Name()))
			example.Dir, example.Stdout, example.Stderr = t.TempDir(), out, out
			example.Env = append(slices.Clone(driver.Env), "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation")
			windowed := linksGLFW(t, example.Path)
			if windowed {
				example.Env = append(example.Env, "DISPLAY="+privateDisplay(ctx, t))
			}
			if err := example.Start(); err != nil {
				t.Fatal(err)
			}
			if windowed {
				xdotool := func(args ...string) {
					command := exec.CommandContext(ctx, "xdotool", append([]string{"search", "--sync", "--onlyvisible", "--name", "."}, args...)...)
					command.Env = example.Env
					_ = command.Run() // The window may be gone before the key is up. If the key is lost, Wait says so.
				}
				for xdotool("sleep", "0.5"); ctx.Err() == nil && driver.Report(t).Presents < 3; {
					time.Sleep(50 * time.Millisecond)
				}
				xdotool("windowfocus", "--sync", "key", "Escape")
			}
			if err := example.Wait(); err != nil || strings.Contains(out.String(), "Validation") || driver.Report(t).Frames < 3 {
				t.Fatalf("%v\n%s", err, out)
			}
			pictures, _ := filepath.Glob(example.Dir + "/*.png")
			for _, picture := range pictures {
				if _, err := png.Decode(strings.NewReader(read(t, picture))); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func linksGLFW(t *testing.T, program string) bool {
	t.Helper()
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == glfw })
}

// privateDisplay starts an X server, so that a key reaches no other test's window.
func privateDisplay(ctx context.Context, t *testing.T) string {
	t.Helper()
	server := exec.CommandContext(ctx, "Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	var number int
	if _, err := fmt.Fscan(out, &number); err != nil {
		t.Fatal(err)
	}
	return ":" + strconv.Itoa(number)
}
