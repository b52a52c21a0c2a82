#version 450
// Estimates how much of a surface's hemisphere is blocked, from points on a spiral round it. Each pixel of four by four
// has another spiral, and occlusionblur.frag averages them.
#include "weft/v1/common.glsl"
#include "distances.glsl"

layout(push_constant) uniform Push { float radius; };
layout(location = 0) out vec4 target;

const int SAMPLES = 10;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = distanceAt(pixel);
  target = vec4(1);
  if (depth > 1e29) return;
  vec3 here = offsetAt(pixel), normal = normalAt(pixel);
  float pixelSize = 2 * length(weftView.down) / weftView.size.y * (weftView.orthographic != 0 ? 1 : depth);
  float reach = min(radius / pixelSize, weftView.size.y / 4), blocked = 0;
  int pattern = pixel.x % 4 + pixel.y % 4 * 4;
  for (int i = 0; i < SAMPLES; i++) {
    float number = i * 16 + pattern + 0.5, turn = number * 2.39996323;
    ivec2 other = pixel + ivec2(round(max(reach * number / (16 * SAMPLES), 1) * vec2(cos(turn), sin(turn))));
    if (any(lessThan(other, ivec2(0))) || any(greaterThanEqual(other, ivec2(weftView.size))) || distanceAt(other) > 1e29) continue;
    vec3 offset = offsetAt(other) - here;
    float away = length(offset), rise = (dot(offset, normal) - 0.25 * pixelSize) / max(away, 1e-20);
    blocked += max(rise - 0.1, 0) * (1 - smoothstep(radius, 2 * radius, away));
  }
  target = vec4(1 - weftView.ambientOcclusion * min(2.5 * blocked / SAMPLES, 1));
}
