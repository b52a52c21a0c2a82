package vk

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unsafe"
)

const realHeaders = "#define VK_ENABLE_BETA_EXTENSIONS\n#include <vulkan/vulkan.h>\n"

// runC compiles a program's main function, and returns the lines that it prints.
func runC(t *testing.T, prologue, body string) []string {
	t.Helper()
	folder := t.TempDir()
	source, program := filepath.Join(folder, "main.c"), filepath.Join(folder, "main.exe")
	text := prologue + "#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n" + body + "}\n"
	if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("cc", "-I.", "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("cannot compile, which needs the Vulkan headers (libvulkan-dev): %v\n%s", err, out)
	}
	out, err := exec.Command(program).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func printValue(expression string) string {
	return fmt.Sprintf("printf(\"%%s = %%lld\\n\", %q, (long long)(%s));\n", expression, expression)
}

func TestHandWrittenABIMatchesTheHeaders(t *testing.T) {
	t.Parallel()
	header, err := os.ReadFile("abi.h")
	if err != nil {
		t.Fatal(err)
	}
	var body strings.Builder
	for _, constant := range regexp.MustCompile(`(VK_\w+) =`).FindAllSubmatch(header, -1) {
		body.WriteString(printValue(string(constant[1])))
	}
	structs := regexp.MustCompile(`(?s)typedef struct \{(.*?)\} (\w+);`).FindAllStringSubmatch(string(header), -1)
	if declared := strings.Count(string(header), "struct"); len(structs) != declared {
		t.Fatalf("understood %d structs of %d", len(structs), declared)
	}
	member := regexp.MustCompile(`(\w+)(?:\[\d+\])?[,;]`)
	for _, s := range structs {
		body.WriteString(printValue("sizeof(" + s[2] + ")"))
		for _, m := range member.FindAllStringSubmatch(strings.ReplaceAll(s[1], "CHAINED", "sType, pNext"), -1) {
			if !strings.HasPrefix(m[1], "unused") {
				body.WriteString(printValue(fmt.Sprintf("offsetof(%s, %s)", s[2], m[1])))
				body.WriteString(printValue(fmt.Sprintf("sizeof(((%s *)0)->%s)", s[2], m[1])))
			}
		}
	}
	ours, theirs := runC(t, "#include \"abi.h\"\n", body.String()), runC(t, realHeaders, body.String())
	for i := range theirs {
		if ours[i] != theirs[i] {
			t.Errorf("abi.h has %s, and Vulkan %s", ours[i], theirs[i])
		}
	}
}

func TestGoConstantsMatchTheHeaders(t *testing.T) {
	t.Parallel()
	var draw IndirectDraw
	want := map[string]any{
		"sizeof(VkDrawIndexedIndirectCommand)":                  IndirectDrawSize,
		"sizeof(VkDrawIndexedIndirectCommand[1])":               unsafe.Sizeof(draw),
		"offsetof(VkDrawIndexedIndirectCommand, instanceCount)": unsafe.Offsetof(draw.Instances),
		"offsetof(VkDrawIndexedIndirectCommand, firstIndex)":    unsafe.Offsetof(draw.FirstIndex),
		"offsetof(VkDrawIndexedIndirectCommand, vertexOffset)":  unsafe.Offsetof(draw.VertexOffset),
		"offsetof(VkDrawIndexedIndirectCommand, firstInstance)": unsafe.Offsetof(draw.FirstInstance),
	}
	for prefix, group := range map[string]map[string]any{
		"VK_FORMAT_": {
			"R8G8B8A8_UNORM": RGBA8, "R8G8B8A8_SRGB": RGBA8SRGB, "B8G8R8A8_UNORM": BGRA8, "B8G8R8A8_SRGB": BGRA8SRGB,
			"R16G16B16A16_SFLOAT": RGBA16F, "D16_UNORM": Depth16, "X8_D24_UNORM_PACK32": Depth24, "D32_SFLOAT": Depth32,
			"R8G8B8A8_SNORM": RGBA8Snorm, "R16G16_SNORM": RG16Snorm,
			"R16G16B16A16_UNORM": RGBA16, "R16G16B16A16_UINT": RGBA16Uint, "R32_UINT": R32Uint,
			"R32G32_SFLOAT": RG32F, "R32G32B32_SFLOAT": RGB32F, "R32G32B32A32_SFLOAT": RGBA32F,
		},
		"VK_BUFFER_USAGE_": {
			"UNIFORM_BUFFER_BIT": UniformUsage, "STORAGE_BUFFER_BIT": StorageUsage, "INDEX_BUFFER_BIT": IndexUsage,
			"VERTEX_BUFFER_BIT": VertexUsage, "INDIRECT_BUFFER_BIT": IndirectUsage,
		},
		"VK_DESCRIPTOR_TYPE_": {
			"COMBINED_IMAGE_SAMPLER": SampledImage, "UNIFORM_BUFFER": Uniform, "STORAGE_BUFFER": Storage,
			"UNIFORM_BUFFER_DYNAMIC": DynamicUniform,
		},
		"VK_SAMPLER_ADDRESS_MODE_": {"REPEAT": Repeat, "MIRRORED_REPEAT": MirroredRepeat, "CLAMP_TO_EDGE": ClampToEdge},
		"VK_SHADER_STAGE_":         {"VERTEX_BIT": VertexStage, "FRAGMENT_BIT": FragmentStage},
		"VK_CULL_MODE_":            {"NONE": CullNone, "FRONT_BIT": CullFront, "BACK_BIT": CullBack},
		"VK_INDEX_TYPE_":           {"UINT16": Index16, "UINT32": Index32},
	} {
		for name, value := range group {
			want[prefix+name] = value
		}
	}
	for result, name := range resultNames {
		want[name] = int(result)
	}
	var body strings.Builder
	for expression := range want {
		body.WriteString(printValue(expression))
	}
	for _, line := range runC(t, realHeaders, body.String()) {
		if expression, value, _ := strings.Cut(line, " = "); fmt.Sprint(want[expression]) != value {
			t.Errorf("Vulkan has %s, and Go %v", line, want[expression])
		}
	}
}
