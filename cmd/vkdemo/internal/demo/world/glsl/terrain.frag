#version 450
// Blocks: the standard shading, with lanterns, haze, and what the water does to the light under it.
#include "weft/v1/fragment.glsl"

// Bright threads, where waves focus the sun.
float caustics(vec2 p, float time) {
  float a = weftNoise(p * 0.9 + time * vec2(0.35, 0.2)), b = weftNoise(p * 1.1 + 17 - time * vec2(0.25, 0.3));
  return pow(1 - abs(a - b), 10);
}

void main() {
  WeftSurface s = weftSurface();
  if (weftHasDebugShading && weftView.shading != WEFT_LIT) {
    weftShade(s);
    return;
  }
  s.emissive = s.baseColor.rgb * 2.5 * (1 - s.baseColor.a);
  s.baseColor.a = 1;
  vec3 toEye = weftToEye(s.position), color = weftLight(s);

  float depth = weftParameter(0).x - s.position.y;
  if (depth > 0) {
    color *= 1 + 0.9 * caustics(s.position.xz, weftView.time) * exp(-0.4 * depth);
    // Light goes down and comes up again, steeply, since the surface bends it. Red is the first to be lost.
    vec3 kept = exp(-vec3(0.5, 0.13, 0.11) * (depth + 0.2) * (2.8 - abs(toEye.y)));
    color = mix(weftParameter(1).rgb, color, kept);
  }

  float haze = 1 - exp(-weftParameter(2).a * distance(s.position, weftView.eye));
  color = mix(color, weftParameter(2).rgb + 2 * weftHalo(-toEye), haze);
  weftWrite(color * weftView.exposure, 1);

  // Fog has the colour of the clear sky, so a peak that is lost in it would still cut its shape out of a cloud.
  float lost = smoothstep(0.55, 1, (distance(s.position, weftView.eye) - weftView.fogStart) * weftView.fogScale);
  if (lost > 0) weftTarget.rgb += lost * weftView.exposure * weftSkyColor(weftCloudySky(-toEye) - weftClearSky(-toEye));
}
