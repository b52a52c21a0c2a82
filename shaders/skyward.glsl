// For the shaders that draw a sky.
#include "weft/v1/sky.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 target;

vec3 skyward() {
  vec3 across = weftAcross(clip);
  // An orthographic view would see one point of the sky. It gets what a lens of 45 degrees sees.
  if (weftView.orthographic != 0) across *= 0.414 / length(weftView.down);
  return normalize(weftView.forward + across);
}

void showSky(vec3 color, vec3 direction) {
  if (weftView.fogScale > 0 && weftView.fogFromSky == 0) color = mix(weftView.fogColor, color, smoothstep(0, 0.4, direction.y));
  target = vec4(weftLimit(color * weftView.exposure), 1);
}
