package spirv

import "testing"

func TestFits(t *testing.T) {
	references := []*Module{parse(t, referenceCode(t, Vertex)), parse(t, referenceCode(t, Fragment))}
	const (
		view    = "layout(set = 0, binding = 0) uniform V "
		objects = "layout(set = 0, binding = 1, std430) "
		object  = "struct O { vec3 p; uint m; vec4 r; };"
	)
	// Each shader gives its output the value of an expression.
	for _, c := range []struct {
		stage                          Stage
		declarations, expression, want string
	}{
		{Vertex, view + "{ mat4 m; vec3 eye; };", "eye, 1", ""},
		{Fragment, view + "{ layout(offset = 80) vec4 planes[2]; };", "planes[1]", ""},
		{Vertex, object + objects + "readonly buffer B { O o[]; };", "o.length()", ""},
		{Vertex, "layout(location = 0) in vec2 p; layout(location = 9) in float unused;", "p, p", ""},
		{Fragment, "layout(set = 1, binding = 0) uniform sampler2D map;", "textureSize(map, 0), dFdxFine(gl_FragCoord.xy)", ""},
		{Fragment, "layout(set = 3, binding = 9) uniform sampler2D unused; layout(push_constant) uniform P { float f; };", "1", ""},

		{Vertex, "layout(push_constant) uniform P { float f; };", "f", `uses push constants "P"`},
		{Vertex, "layout(location = 0) out double d;", "1", "uses double precision (SPIR-V capability Float64)"},
		{Vertex, "", "gl_DrawID", "gl_DrawID"},
		{Fragment, "#extension GL_EXT_fragment_invocation_density : require\n", "gl_FragInvocationCountEXT", "an optional feature (SPIR-V capability number 5291)"},
		{Fragment, "#extension GL_EXT_debug_printf : require\nfloat f() { debugPrintfEXT(\"x\"); return 1; }", "f()", `extension "SPV_KHR_non_semantic_info"`},
		{Fragment, "layout(set = 2, binding = 0) uniform sampler2D s; vec4 f(sampler2D t) { return texture(t, vec2(0)); } vec4 g() { return f(s); }", "g()",
			`combined image sampler "s" at set 2, binding 0: the renderer binds nothing there`},
		{Vertex, "layout(set = 0, binding = 1) uniform U { float f; };", "f", `the renderer binds a storage buffer "Objects" there`},
		{Vertex, object + objects + "buffer B { O o[]; };", "o[0].r", "must be declared readonly"},
		{Fragment, "layout(set = 1, binding = 4, r32ui) uniform uimage3D i;", "imageAtomicAdd(i, ivec3(0), 1u)", "must be declared readonly"},
		{Vertex, objects + "readonly buffer B { vec4 o[]; };", "o[0]", `member "o" at byte 0 has elements 16 bytes apart, but the renderer's are 32 apart`},
		{Vertex, "struct O { vec3 p; float m; vec4 r; };" + objects + "readonly buffer B { O o[]; };", "o[0].r", `member "m" at byte 12 is float, but the renderer supplies uint`},
		{Vertex, view + "{ layout(offset = 16) vec4 v; };", "v", `starts where no member of the renderer's struct "View" does`},
		{Vertex, view + "{ layout(offset = 80) vec4 planes[7]; };", "planes[0]", "is vec4[7], but the renderer supplies only 6 elements"},
		{Vertex, view + "{ layout(row_major) mat4 m; };", "m[0]", "must be declared column_major"},
		{Fragment, "layout(set = 1, binding = 0) uniform sampler2D m[3];", "texture(m[2], vec2(0))", "array of 3, but the renderer binds 2"},
		{Fragment, "layout(set = 1, binding = 0) uniform samplerCube m;", "texture(m, vec3(1))", "is samplerCube, but the renderer supplies sampler2D"},
		{Fragment, "layout(set = 1, binding = 1) uniform sampler2DArray m;", "texture(m, vec3(1))", "supplies sampler2DArrayShadow"},
		{Vertex, "layout(location = 5) in vec4 v;", "v", `vertex input "v" at location 5: meshes have no attribute there`},
		{Vertex, "layout(location = 2) in vec4 v;", "v", `is vec4, but meshes supply uvec4 "joints" there`},
		{Vertex, "layout(location = 1) in vec4 v;", "v", `is vec4, but meshes supply vec2 "uv" there`},
		{Vertex, "layout(location = 12) out mat3 m;", "1", `vertex output "m" at location 14`},
		{Fragment, "layout(location = 1) out vec4 glow;", "1", `fragment output "glow" at location 1: the only colour target is at location 0`},
		{Fragment, "layout(location = 0, index = 1) out vec4 second;", "1", "dual-source blending"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			source := c.declarations + "\nvoid main() { gl_Position = vec4(" + c.expression + "); }"
			if c.stage == Fragment {
				source = c.declarations + "\nlayout(location = 0) out vec4 color; void main() { color = vec4(" + c.expression + "); }"
			}
			expectError(t, parse(t, compile(t, c.stage, source)).Fits(c.stage, references...), c.want)
		})
	}
}

func TestFitsWantsMainForVulkan11(t *testing.T) {
	m := parse(t, compile(t, Fragment, "void main() {}"))
	expectError(t, m.Fits(Fragment), "")
	expectError(t, m.Fits(Vertex), "a vertex shader is needed, but this is a fragment shader")
	m.EntryPoints[0].Name = "shade\x1b"
	expectError(t, m.Fits(Fragment), `starts at "shade\x1b": name its entry point "main"`)

	expectError(t, parse(t, compile(t, Fragment, "void main() {}", "--target-env=vulkan1.2")).Fits(Fragment), "is SPIR-V 1.5")
	expectError(t, parse(t, compile(t, Fragment, "layout(location = 0) out ivec4 c; void main() {}")).Fits(Fragment), "takes vec4")
}

func TestOptimizedAndPlainBuildsFitEachOther(t *testing.T) {
	for _, stage := range []Stage{Vertex, Fragment} {
		plain, optimized := parse(t, referenceCode(t, stage)), parse(t, referenceCode(t, stage, "-O"))
		expectError(t, plain.Fits(stage, optimized), "")
		expectError(t, optimized.Fits(stage, plain), "")
	}
}

func TestFeeds(t *testing.T) {
	vertex := parse(t, referenceCode(t, Vertex))
	for _, c := range []struct{ inputs, expression, want string }{
		{"layout(location = 1) in mat2 m; layout(location = 3) in B { vec3 n; flat int k[2]; };", "m[0], n.x, k[1]", ""},
		{"layout(location = 6) in float unread;", "gl_FragCoord", ""},
		{"layout(location = 0) in vec3 v;", "v, 1", `fragment input "v" at location 0 is vec3, but the vertex output "out_uv" is vec2`},
		{"layout(location = 4) flat in uint k;", "k", `is uint, but the vertex output "kind" is int`},
		{"layout(location = 6) in float f;", "f", `never writes its output "unwritten"`},
		{"layout(location = 7) in float f;", "1", "at location 7 has no vertex output"},
		{"layout(location = 0, component = 2) in float f;", "f", "at location 0, component 2 has no vertex output"},
	} {
		source := c.inputs + "layout(location = 0) out vec4 color; void main() { color = vec4(" + c.expression + "); }"
		expectError(t, Feeds(vertex, parse(t, compile(t, Fragment, source))), c.want)
	}
	expectError(t, Feeds(vertex, vertex), "a fragment shader is needed")
}
