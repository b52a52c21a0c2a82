#version 450
// Halves a picture. Thirteen bilinear samples cover six texels each way, which keeps moving detail from pulsing.

layout(set = 3, binding = 0) uniform sampler2D source;
layout(location = 0) out vec4 target;

vec3 at(float x, float y) { return textureLod(source, (2 * gl_FragCoord.xy + vec2(x, y)) / textureSize(source, 0), 0).rgb; }

void main() {
  vec3 inner = at(0, 0) + at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1);
  vec3 sides = at(-2, 0) + at(2, 0) + at(0, -2) + at(0, 2);
  vec3 corners = at(-2, -2) + at(2, -2) + at(-2, 2) + at(2, 2);
  target = vec4(inner / 8 + sides / 16 + corners / 32, 0);
}
