package rules

import (
	"slices"
	"strings"
	"testing"
)

// layers are those that docs/architecture.md draws, from the bottom up. A package may import only from earlier ones.
var layers = [][]string{
	{"internal/clock", "internal/format/draco", "internal/format/meshopt", "internal/format/basis", "internal/format/radiance",
		"internal/format/lfs", "internal/terminal"},
	{"job", "shaders", "internal/arena", "internal/atomicfile", "internal/geom", "internal/limits", "internal/mainthread",
		"internal/stats", "internal/table", "internal/texel", "internal/format/spirv"},
	{"internal/kernel"},
	{"vk", "internal/format/ktx2", "internal/asset", "internal/bvh", "internal/workers"},
	{"internal/font", "internal/text", "internal/simplify", "internal/rig", "internal/format/gltffile"},
	{"internal/state", "internal/detail"},
	{"internal/rays"},
	{"scene", "internal/game", "internal/drawlist"},
	{"gltf", "extract", "internal/ticker", "internal/gpu/upload", "internal/gpu/pipelines"},
	{"internal/gpu/resident", "internal/gpu/graph"},
	{"internal/gpu/buffers", "internal/gpu/indirect"},
	{"internal/gpu/passes", "frames"},
	{"cmdbuf"},
	{"render"},
	{"window", "rendertest"},
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func TestImportsFollowTheLayers(t *testing.T) {
	for name, p := range list(t, "") {
		if strings.HasPrefix(name, "cmd/") || strings.HasPrefix(name, "examples/") || strings.HasPrefix(name, "internal/testing/") {
			continue
		}
		if layerOf(name) < 0 {
			t.Errorf("%s has no layer", name)
		}
		for _, imported := range p.Imports {
			if own, isOwn := strings.CutPrefix(imported, module); isOwn && (layerOf(own) < 0 || layerOf(own) >= layerOf(name)) {
				t.Errorf("%s imports %s, which is not below it", name, own)
			}
		}
	}
}

func TestTheGPUHalfSeesASceneOnlyThroughDrawListsAndAssets(t *testing.T) {
	for name, p := range list(t, "") {
		if !strings.HasPrefix(name, "internal/gpu/") && name != "cmdbuf" && name != "frames" && name != "vk" {
			continue
		}
		for _, barred := range []string{"scene", "extract", "internal/state", "internal/game", "internal/rig", "internal/gpu/passes"} {
			if slices.Contains(p.Imports, module+barred) {
				t.Errorf("%s imports %s", name, barred)
			}
		}
	}
}
