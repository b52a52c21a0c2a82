#version 450
#include "weft/v1/sky.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 target;

void main() {
  vec3 across = clip.x * weftView.right + clip.y * weftView.down;
  // An orthographic view would see one point of the sky. It gets what a lens of 45 degrees sees.
  if (weftView.orthographic != 0) across *= 0.414 / length(weftView.down);
  vec3 direction = normalize(weftView.forward + across);
  float disc = (1 - smoothstep(0.011, 0.014, distance(direction, weftView.sunDirection))) * smoothstep(-0.01, 0.01, direction.y);
  vec4 weights = weftCloudySky(direction);
  vec3 color = weftSkyColor(weights) + weftHalo(direction) + 4 * disc * (1 - weights.w) * weftView.sunColor;
  if (weftView.fogScale > 0 && weftView.fogFromSky == 0) color = mix(weftView.fogColor, color, smoothstep(0, 0.4, direction.y));
  target = vec4(weftLimit(color * weftView.exposure), 1);
}
