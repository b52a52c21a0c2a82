#version 450
#include "screen.glsl"

layout(location = 0) in vec4 color;
layout(location = 1) in vec3 place;

// Four samples of a finer mipmap keep small letters sharp. Choosing the level here gives every driver the same.
void main() {
  vec2 pixel = fwidth(place.xy);
  float level = max(floor(log2(max(pixel.y * textureSize(picture, 0).y, 1)) - 0.9), 0), coverage = 0;
  for (int i = 0; i < 4; i++) coverage += textureLod(picture, place.xy + (vec2(i & 1, i >> 1) - 0.5) * 0.5 * pixel, level).r / 4;
  show(color.rgb, color.a * max(coverage, place.z));
}
