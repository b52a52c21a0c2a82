package rules

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/scene"
)

// release holds programs that were written against the first release. The go command's patterns don't look in it.
const release = "./testdata/release-1/"

func TestTheFirstReleasesExamplesRun(t *testing.T) {
	t.Parallel()
	runExamples(t, release+"examples/headless", release+"examples/hello", release+"examples/shader", release+"examples/testing")
}

func TestTheFirstReleasesTestsPass(t *testing.T) {
	t.Parallel()
	command := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-vet=off", "-timeout=5m", release+"fair", release+"examples/testing")
	command.Env = append(command.Environ(), "WEFT_UPDATE_GOLDEN=")
	if out, err := command.CombinedOutput(); err != nil || strings.Count(string(out), "ok ") != 2 {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheFirstReleasesGLSLCompilesAgainstTodaysIncludes(t *testing.T) {
	t.Parallel()
	compile := func(source string) []byte {
		out := filepath.Join(t.TempDir(), "out.spv")
		command := exec.CommandContext(t.Context(), "glslc", "--target-env=vulkan1.1", "-I", root+"/shaders", release+source, "-o", out)
		if messages, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, messages)
		}
		return []byte(read(t, out))
	}
	for _, name := range []string{"fair/ripple", "examples/shader/flag"} {
		if _, err := scene.NewShader(compile(name+".vert"), compile(name+".frag")); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
