#version 450
// Covers some of a target's 16 by 16 tiles at the far plane, an instance each.

layout(push_constant) uniform Tiles { uvec4 bits[2]; };

void main() {
  int tile = gl_InstanceIndex;
  vec2 corner = vec2(0x32 >> gl_VertexIndex & 1, 0x2C >> gl_VertexIndex & 1);
  uvec4 words = tile < 128 ? bits[0] : bits[1];
  uint wanted = words[tile / 32 % 4] >> tile % 32 & 1u;
  gl_Position = vec4((vec2(tile % 16, tile / 16) + corner * wanted) / 8 - 1, 0, 1);
}
