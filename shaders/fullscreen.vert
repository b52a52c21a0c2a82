#version 450
// The full-screen triangle: it covers the viewport, at the far plane.

layout(location = 0) out vec2 clip;

void main() {
  clip = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1;
  gl_Position = vec4(clip, 0, 1);
}
