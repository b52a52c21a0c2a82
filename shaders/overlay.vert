#version 450
// A rectangle or a letter for each instance, as two triangles.
#include "weft/v1/common.glsl"

layout(location = 0) in vec4 corners; // In pixels: the top left, then the bottom right.
layout(location = 1) in vec4 storedColor;
layout(location = 2) in uint glyph;
layout(location = 0) out vec4 color;
layout(location = 1) out vec3 place; // In the font; z is 1 for a solid rectangle.

const uint COLUMNS = 16;

void main() {
  vec2 corner = vec2(0x32 >> gl_VertexIndex & 1, 0x2C >> gl_VertexIndex & 1);
  gl_Position = vec4(mix(corners.xy, corners.zw, corner) / weftView.screen * 2 - 1, 0, 1);
  color = weftDecodeColor(storedColor);
  place = glyph == WEFT_NONE ? vec3(0, 0, 1) : vec3((vec2(glyph % COLUMNS, glyph / COLUMNS % COLUMNS) + corner) / COLUMNS, 0);
}
