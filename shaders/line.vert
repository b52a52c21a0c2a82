#version 450
#include "weft/v1/common.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 storedColor;
layout(location = 0) out vec4 color;

void main() {
  gl_Position = weftLiftLine(weftView.clipFromWorld * vec4(position, 1));
  color = weftDecodeColor(storedColor);
}
