package scene

import (
	"bytes"
	"io/fs"
	"os/exec"
	"strings"
	"testing"

	"github.com/weft/weft/shaders"
)

const (
	vertexInclude   = "#include \"weft/v1/vertex.glsl\"\n"
	fragmentInclude = "#include \"weft/v1/fragment.glsl\"\n"
)

// compileGLSL does what docs/shaders.md tells users to. No source gives no module.
func compileGLSL(t *testing.T, stage, source string, flags ...string) []byte {
	t.Helper()
	if source == "" {
		return nil
	}
	var complaints strings.Builder
	command := exec.Command("glslc", append([]string{"--target-env=vulkan1.1", "-I", "../shaders", "-fshader-stage=" + stage, "-o", "-", "-"}, flags...)...)
	command.Stdin, command.Stderr = strings.NewReader("#version 450\n"+source), &complaints
	code, err := command.Output()
	if err != nil {
		t.Fatalf("glslc: %v\n%s", err, &complaints)
	}
	return code
}

func TestShadersMayUseAllThatIsDocumented(t *testing.T) {
	const both = `
		vec4 everything() {
			bool constant = weftShadowPass || weftClipped || weftBlended || weftMasked || weftUnlit;
			vec3 view = weftView.eye + weftView.forward + weftView.right + weftView.down + weftView.sunDirection + weftView.sunColor + weftView.ambient;
			float rest = weftView.time + weftView.exposure + weftView.fogStart + weftView.fogScale + weftView.orthographic + WEFT_PI * WEFT_VERSION;
			vec4 maps = textureLod(weftMap0, weftView.size, 0) + textureLod(weftMap1, view.xy, 0) + textureLod(weftMap2, view.yz, 0);
			return constant && weftView.shading != WEFT_LIT + WEFT_BASE_COLOR + WEFT_NORMALS ? maps : weftView.clipFromWorld * weftParameter(3) * rest;
		}`
	const vertex = vertexInclude + both + `
		layout(location = 6) out vec4 first;
		layout(location = 10) out float last;
		void main() {
			WeftVertex v = weftVertex();
			v.position = vec4(weftInPosition, 1) * weftRows();
			first = everything() + v.tangent + v.color + weftDecodeColor(weftInColor) + vec4(v.uv, v.uv2);
			last = v.normal.x;
			weftEmit(v);
		}`
	const fragment = fragmentInclude + both + `
		layout(location = 6) in vec4 first;
		layout(location = 10) in float last;
		void main() {
			WeftSurface s = weftSurface();
			vec3 d = weftToEye(weftPosition);
			s.baseColor = everything() + first * last + weftTangent + weftUVs + weftColor;
			s.emissive = weftSky(d, s.roughness) + weftSkyColor(weftCloudySky(d) - weftClearSky(d)) + weftHalo(d);
			weftShade(s);
			weftWrite(weftLight(s) * weftSunlight(s.position, weftNormal) + weftTarget.rgb, weftNoise(weftScreenUV()));
		}`
	for _, optimisation := range []string{"-O0", "-O"} {
		if _, err := NewShader(compileGLSL(t, "vert", vertex, optimisation), compileGLSL(t, "frag", fragment, optimisation)); err != nil {
			t.Errorf("with %s: %v", optimisation, err)
		}
	}
}

func TestShaderCopiesItsStagesAndLeavesOutEither(t *testing.T) {
	vertex, _ := fs.ReadFile(shaders.Files(), "mesh.vert.spv")
	fragment, _ := fs.ReadFile(shaders.Files(), "mesh.frag.spv")
	for _, stages := range [][2][]byte{{vertex, nil}, {nil, fragment}, {vertex, fragment}} {
		v, f := bytes.Clone(stages[0]), bytes.Clone(stages[1])
		shader, err := NewShader(v, f)
		if err != nil {
			t.Fatal(err)
		}
		clear(v)
		clear(f)
		if !bytes.Equal(shader.code.Vertex, stages[0]) || !bytes.Equal(shader.code.Fragment, stages[1]) {
			t.Error("the shader changed with the caller's bytes")
		}
	}
}

func TestShaderThatDoesNotFitIsRefusedWithTheReason(t *testing.T) {
	const output = "layout(location = 0) out vec4 o;"
	for _, c := range []struct{ vertex, fragment, flag, want string }{
		{want: "neither a vertex nor a fragment stage"},
		{fragment: output + "void main() { o = vec4(1); }", flag: "--target-env=vulkan1.2", want: "--target-env=vulkan1.1"},
		{fragment: output + "void main() { o = vec4(sqrt(double(gl_FragCoord.x))); }", want: "not every Vulkan 1.1 device has"},
		{fragment: output + "layout(push_constant) uniform P { vec4 c; }; void main() { o = c; }", want: "read a material's parameters instead"},
		{fragment: output + "layout(set = 3, binding = 0) uniform sampler2D s; void main() { o = texture(s, vec2(0)); }", want: "set 3, binding 0: the renderer binds nothing there"},
		{fragment: output + "layout(set = 0, binding = 0) uniform V { vec4 c; }; void main() { o = c; }", want: "is vec4, but the renderer supplies mat4"},
		{fragment: output + "layout(set = 0, binding = 5) buffer B { uint b[]; }; void main() { o = vec4(b[0]++); }", want: "readonly"},
		{fragment: output + "layout(location = 6) in vec4 own; void main() { o = own; }", want: "has no vertex output to match"},
		{fragment: output + "layout(location = 0) in vec2 p; void main() { o = p.xyxy; }", want: "is vec2, but"},
		{fragment: "layout(location = 1) out vec4 o; void main() { o = vec4(1); }", want: "the only colour target is at location 0"},
		{vertex: "layout(location = 12) in vec4 p; void main() { gl_Position = p; }", want: "meshes have no attribute there"},
		{vertex: "layout(location = 14) out vec4 far; void main() { gl_Position = far = vec4(1); }", want: "locations beyond 13"},
		{vertex: vertexInclude + "void main() { gl_Position = vec4(weftInPosition, 1); }", want: "the vertex shader never writes"},
	} {
		flags := strings.Fields(c.flag)
		_, err := NewShader(compileGLSL(t, "vert", c.vertex, flags...), compileGLSL(t, "frag", c.fragment, flags...))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestShaderRefusesWhatIsNotItsStage(t *testing.T) {
	fragment, _ := fs.ReadFile(shaders.Files(), "mesh.frag.spv")
	for name, code := range map[string][]byte{"fragment": fragment, "cut short": fragment[:len(fragment)/8*4+1], "empty": {}, "GLSL": []byte("#version 450\nvoid main() {}\n")} {
		if _, err := NewShader(code, nil); err == nil || !strings.HasPrefix(err.Error(), "vertex shader: ") {
			t.Errorf("%s: got %v, want an error that names the stage", name, err)
		}
	}
}
