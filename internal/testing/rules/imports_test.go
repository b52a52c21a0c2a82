package rules

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module   = "github.com/weft/weft/"
	vulkanGo = "github.com/vulkan-go/vulkan"
	glfw     = "github.com/go-gl/glfw/v3.3/glfw"
	parser   = "github.com/qmuntal/gltf"
)

type listed struct{ Imports, Deps []string }

// list returns the module's packages by their folders.
func list(t *testing.T, tags string) map[string]listed {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-tags", tags, "-json=ImportPath,Imports,Deps", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string]listed{}
	for decoder := json.NewDecoder(strings.NewReader(string(out))); decoder.More(); {
		var p struct {
			ImportPath string
			listed
		}
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[strings.TrimPrefix(p.ImportPath, module)] = p.listed
	}
	return packages
}

func TestEachBindingHasOneImporter(t *testing.T) {
	for name, p := range list(t, "") {
		for binding, importer := range map[string]string{vulkanGo: "vk", glfw: "window"} {
			if imports := slices.Contains(p.Imports, binding); imports != (name == importer) {
				t.Errorf("%s imports %s: %t", name, binding, imports)
			}
		}
	}
}

func TestPackagesLinkOnlyWhatTheyNeed(t *testing.T) {
	pure, headless := []string{vulkanGo, glfw, "runtime/cgo"}, []string{glfw, parser}
	packages := list(t, "nowindow")
	for name, barred := range map[string][]string{
		"job": pure, "scene": pure, "gltf": pure, "extract": pure, "shaders": pure,
		"vk": headless, "frames": headless, "cmdbuf": headless, "render": headless, "rendertest": headless,
		"cmd/vkdemo": {glfw},
	} {
		if len(packages[name].Deps) == 0 {
			t.Errorf("there is no package %s", name)
		}
		for _, dependency := range barred {
			if slices.Contains(packages[name].Deps, dependency) {
				t.Errorf("%s links %s", name, dependency)
			}
		}
	}
	if i := slices.IndexFunc(packages["job"].Deps, func(d string) bool { return strings.HasPrefix(d, module) }); i >= 0 {
		t.Errorf("job is meant to stand alone, but links %s", packages["job"].Deps[i])
	}
}

func TestDemosAndExamplesUseOnlyThePublicAPI(t *testing.T) {
	allowed := []string{"scene", "job", "gltf", "render", "rendertest", "window", "shaders", "internal/atomicfile"}
	for name, p := range list(t, "") {
		isDemo := strings.HasPrefix(name, "cmd/vkdemo/internal/demo")
		if !isDemo && !strings.HasPrefix(name, "examples/") {
			continue
		}
		for _, imported := range p.Imports {
			own, isOwn := strings.CutPrefix(imported, module)
			if isOwn && !slices.Contains(allowed, own) && (!isDemo || !strings.HasPrefix(own, "cmd/vkdemo/internal/demo")) {
				t.Errorf("%s imports %s", name, own)
			}
		}
	}
}

func TestNoBindingShowsInTheAPI(t *testing.T) {
	for _, name := range []string{"scene", "job", "gltf", "render", "rendertest", "window", "vk", "frames"} {
		out, err := exec.CommandContext(t.Context(), "go", "doc", "-all", module+name).Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(out)) {
			code, _, _ := strings.Cut(line, "//")
			if strings.HasPrefix(line, "    ") { // Prose.
				continue
			}
			for _, qualifier := range []string{"vulkan.", "glfw.", "gltf.", "state.", "asset.", "drawlist."} {
				if strings.Contains(code, qualifier) && (strings.HasPrefix(code, "func ") || strings.HasPrefix(code, "type ") || strings.HasPrefix(code, "\t")) {
					t.Errorf("%s shows a type that users should not see: %s", name, line)
				}
			}
		}
	}
}
