// Puts a view's picture on the screen.
#include "weft/v1/common.glsl"
#include "screen.glsl"

layout(push_constant) uniform Area {
  vec2 origin, size; // On the screen. The picture may be smaller.
  float leastAlpha;
};

// Khronos PBR Neutral.
vec3 neutral(vec3 color) {
  const float start = 0.76, desaturation = 0.15;
  float darkest = min(color.r, min(color.g, color.b));
  color -= darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04;
  float peak = max(color.r, max(color.g, color.b));
  if (peak < start) return color;
  float compressed = 1 - (1 - start) * (1 - start) / (peak + 1 - 2 * start);
  return mix(vec3(compressed), color * (compressed / peak), 1 / (desaturation * (peak - compressed) + 1));
}

// Narkowicz's fit of the ACES curve.
vec3 filmic(vec3 color) {
  color *= 0.8;
  return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
}

vec4 drawnIn(sampler2D source) { return textureLod(source, (gl_FragCoord.xy - origin) / size, 0); }

// untoned is how much of the pixel skips the tone map.
void toneMap(float untoned) {
  vec4 drawn = drawnIn(picture);
  drawn.a = max(drawn.a, min(max(drawn.r, max(drawn.g, drawn.b)), 1)); // Light that was added covers nothing, but shows.
  vec3 color = drawn.rgb / max(drawn.a, 1e-4), light = color;
  switch (weftView.toneMap) {
    case 0: color = neutral(color); break;
    case 1: color = filmic(color); break;
    case 2: color /= 1 + color; break;
  }
  if (untoned > 0) color = mix(min(color, 1), min(light, 1), min(untoned / max(drawn.a, 1e-4), 1));
  vec4 mixed = vec4(min(color, 1), 1) * drawn.a + weftView.background * (1 - drawn.a);
  show(mixed.rgb / max(mixed.a, 1e-4), mixed.a);
  target.a = max(target.a, leastAlpha);
}
