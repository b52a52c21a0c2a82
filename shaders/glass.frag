#version 450
#include "lobes.glsl"

layout(set = 3, binding = 0) uniform sampler2D backdrop; // Exposed, and premultiplied.

// From 0 to 1. It goes without clipFromWorld, for the reason that common.glsl gives there.
vec2 placeInView(vec3 position) {
  vec3 offset = position - weftView.eye, right = weftView.right, down = weftView.down;
  float depth = weftView.orthographic != 0 ? 1 : max(dot(offset, weftView.forward), 1e-6);
  vec2 across = vec2(dot(offset, right) / dot(right, right), dot(offset, down) / dot(down, down));
  return (across / depth + weftView.shift) * 0.5 + 0.5;
}

// What lies where a ray comes out of the solid. Four samples hide the texels of a coarse level.
vec4 behind(WeftSurface s, float eta) {
  vec2 at = weftScreenUV();
  if (hasVolume) at = placeInView(s.position + refract(-weftToEye(s.position), s.normal, eta) * finish.thickness);
  float level = log2(max(weftView.size.x, weftView.size.y)) * blurOfGlass(s);
  vec2 reach = 0.5 * (exp2(level) - 1) / weftView.size;
  vec4 sum = vec4(0);
  for (int i = 0; i < 4; i++) sum += textureLod(backdrop, at + reach * (2 * vec2(i & 1, i >> 1) - 1), level) / 4;
  return sum + weftView.background * (1 - sum.a);
}

void main() {
  WeftSurface s = readFinish();
  weftCut(s.baseColor.a);
  clearShare = vec3(0);
  vec3 color = weftShown(s);
  vec4 through = behind(s, finish.eta);
  if (hasDispersion) {
    float index = 1 / max(finish.eta, 1e-3), spread = (index - 1) * 0.025 * finish.dispersion;
    through.r = behind(s, 1 / max(index - spread, 1)).r;
    through.b = behind(s, 1 / (index + spread)).b;
  }
  weftFinish(color + through.rgb * clearShare, s.baseColor.a);
  weftTarget.a *= 1 - dot(clearShare, vec3(1.0 / 3)) * (1 - through.a);
}
