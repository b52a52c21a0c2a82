#version 450
// The full-screen triangle, with what weft/v2/screen.glsl reads.

layout(push_constant) uniform Push { uint first; };
layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint firstParameter;

void main() {
  uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;
  firstParameter = first;
  gl_Position = vec4(uv * 2 - 1, 0, 1);
}
