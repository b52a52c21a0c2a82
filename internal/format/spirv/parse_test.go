package spirv

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func describe(m *Module) string {
	var text strings.Builder
	var members func(t *Type, indent string)
	members = func(t *Type, indent string) {
		for _, member := range t.Members {
			fmt.Fprintf(&text, "%s%d %s %s stride %d\n", indent, member.Offset, member.Type, member.Name, member.Type.Stride+member.MatrixStride)
			if member.Type.Kind == Array {
				members(member.Type.Element, indent+"  ")
			}
		}
	}
	for _, entry := range m.EntryPoints {
		fmt.Fprintln(&text, entry.Stage, entry.Name)
		for i, slots := range [][]Slot{entry.Inputs, entry.Outputs} {
			for _, s := range slots {
				fmt.Fprintln(&text, []string{"in", "out"}[i], s.Location, s.Type, s.Name, s.Used)
			}
		}
	}
	for _, b := range m.Bindings {
		fmt.Fprintf(&text, "%d.%d %s: %s %s x%d readonly=%v used=%v\n", b.Set, b.Binding, b.Kind, b.Type, b.Name, b.Count, b.ReadOnly, b.Used)
		members(b.Type, "  ")
	}
	for _, block := range m.PushConstants {
		fmt.Fprintln(&text, "push", block.Name, block.Type.Size())
	}
	for _, constant := range m.SpecConstants {
		fmt.Fprintln(&text, "constant", constant.ID, constant.Type, constant.Name)
	}
	return text.String()
}

func TestParseDescribesTheInterface(t *testing.T) {
	for stage, want := range map[Stage]string{
		Vertex: `vertex main
in 0 vec3 position true
in 1 vec2 uv true
in 2 uvec4 joints true
out 0 vec2 out_uv true
out 1 vec2 basis true
out 2 vec2 basis true
out 3 vec3 normal true
out 4 int kind true
out 5 int kind true
out 6 float unwritten false
0.0 uniform buffer: struct "View" view x1 readonly=true used=true
  0 mat4 projection stride 16
  64 vec3 eye stride 0
  76 float time stride 0
  80 vec4[6] planes stride 16
  176 mat3x2 warp stride 16
0.1 storage buffer: struct "Objects" Objects x1 readonly=true used=true
  0 struct "Object"[] objects stride 32
    0 vec3 position stride 0
    12 uint material stride 0
    16 vec4 rotation stride 0
constant 2 float scale
constant 7 bool skinned
`,
		Fragment: `fragment main
in 0 vec2 uv true
out 0 vec4 color true
1.0 combined image sampler: sampler2D maps x2 readonly=true used=true
1.1 combined image sampler: sampler2DArrayShadow shadows x1 readonly=true used=true
1.2 sampled image: textureCube sky x1 readonly=true used=false
1.3 separate sampler: sampler smooth_sampler x1 readonly=true used=false
1.4 storage image: uimage3D counts x1 readonly=false used=false
1.5 uniform texel buffer: isamplerBuffer table x1 readonly=true used=false
1.6 subpass input: subpassInput before x1 readonly=true used=false
push push 20
`,
	} {
		// SPIR-V 1.0 marks storage buffers differently, and from 1.4 an entry point lists every variable.
		for vulkan, version := range map[string]Version{"1.0": {1, 0}, "1.1": {1, 3}, "1.2": {1, 5}} {
			m := parse(t, referenceCode(t, stage, "--target-env=vulkan"+vulkan))
			if got := describe(m); got != want || m.Version != version {
				t.Errorf("for Vulkan %s, got SPIR-V %s:\n%s\nwant %s:\n%s", vulkan, m.Version, got, version, want)
			}
		}
	}
}

func TestLayoutsSurviveOptimization(t *testing.T) {
	m := parse(t, referenceCode(t, Vertex, "-O"))
	view, objects := m.Binding(0, 0).Type, m.Binding(0, 1).Type
	got := []int{view.Size(), objects.Size(), objects.Members[0].Type.Element.Size()}
	if want := []int{176 + 2*16 + 8, 0, 32}; !slices.Equal(got, want) || m.Binding(0, 2) != nil {
		t.Errorf("sizes are %v, want %v", got, want)
	}
}

func TestParseRefusesEveryTruncation(t *testing.T) {
	code := referenceCode(t, Vertex)
	for size := range code {
		if _, err := Parse(code[:size]); err == nil {
			t.Fatalf("accepted the first %d of %d bytes", size, len(code))
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	// A vertex shader whose one input, 3, has type 2.
	withInput := func(declarations ...[]uint32) []byte {
		return assemble(slices.Concat([][]uint32{{opEntryPoint, 0, 1, 0, 3}}, declarations,
			[][]uint32{{opTypePointer, 4, classInput, 2}, {opVariable, 4, 3, classInput}, {opFunction, 0, 1}, {opFunctionEnd}})...)
	}
	nested := func(levels, members uint32) []byte {
		var types [][]uint32
		for i := range levels {
			types = append(types, append([]uint32{opTypeStruct, i + 1}, slices.Repeat([]uint32{i}, int(members))...))
		}
		return assemble(types...)
	}
	for want, code := range map[string][]byte{
		"is empty":              nil,
		"is text, not SPIR-V":   []byte("#version 450\nvoid main() {}\n"),
		"is not SPIR-V":         []byte("\x89PNG\r\n"),
		"big-endian":            {7, 0x23, 2, 3},
		"over the limit":        make([]byte, MaxSize+4),
		"claims 0 bytes":        append(assemble(), 0, 0, 0, 0),
		"lacks operands":        assemble([]uint32{opName, 1, 0x41414141}),
		"no entry point":        assemble(),
		"wrong parts":           assemble([]uint32{opTypeVector, 1, 1, 4}),
		"no pointer type":       assemble([]uint32{opVariable, 1, 2, classInput}),
		"decoration groups":     assemble([]uint32{opDecorationGroup, 1}),
		"levels of nesting":     nested(100, 1),
		"parts in a type":       nested(60, 2),
		"32 entry points":       assemble(slices.Repeat([][]uint32{{opEntryPoint, 0, 1, 0}}, 33)...),
		"has no location":       withInput([]uint32{opTypeFloat, 2, 32}),
		"has type sampler":      withInput([]uint32{opTypeSampler, 2}),
		"its inputs or outputs": withInput([]uint32{opTypeStruct, 5}, []uint32{opConstant, 0, 6, 1 << 31}, []uint32{opTypeArray, 2, 5, 6}),
	} {
		_, err := Parse(code)
		expectError(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	var references []*Module
	for _, stage := range []Stage{Vertex, Fragment} {
		f.Add(referenceCode(f, stage, "-O"))
		code := referenceCode(f, stage)
		f.Add(code)
		references = append(references, parse(f, code))
	}
	f.Fuzz(func(t *testing.T, code []byte) {
		m, err := Parse(code)
		errs := []error{err}
		if err == nil {
			errs = append(errs, m.Fits(Vertex, references...), m.Fits(Fragment, references...), m.Fits(Vertex, m),
				references[0].Fits(Vertex, m), Feeds(m, references[1]), Feeds(references[0], m))
			for _, b := range m.Bindings {
				if b.Type.Size() < 0 || b.Type.String() == "" {
					t.Errorf("type %q has size %d", b.Type, b.Type.Size())
				}
			}
		}
		for _, err := range errs {
			if err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Errorf("the error holds a control character: %q", err)
			}
		}
	})
}
