#version 450
// Averages the sixteen spirals of occlusion.frag, over the pixels that lie near one plane.
#include "weft/v1/common.glsl"
#include "distances.glsl"

layout(set = 3, binding = 1) uniform sampler2D noisy;
layout(push_constant) uniform Push { float radius; };
layout(location = 0) out vec4 target;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  target = vec4(1);
  if (distanceAt(pixel) > 1e29) return;
  vec3 here = offsetAt(pixel), normal = normalAt(pixel);
  vec2 sum = vec2(texelFetch(noisy, pixel, 0).r, 1) * 1e-3;
  for (int i = 0; i < 16; i++) {
    ivec2 other = clamp(pixel + ivec2(i % 4, i / 4) - 2, ivec2(0), ivec2(weftView.size) - 1);
    if (abs(dot(offsetAt(other) - here, normal)) < radius / 4) sum += vec2(texelFetch(noisy, other, 0).r, 1);
  }
  target = vec4(sum.x / sum.y);
}
