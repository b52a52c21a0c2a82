#version 450
#include "skyward.glsl"

void main() {
  vec3 direction = skyward();
  float disc = (1 - smoothstep(0.011, 0.014, distance(direction, weftView.sunDirection))) * smoothstep(-0.01, 0.01, direction.y);
  vec4 weights = weftCloudySky(direction);
  showSky(weftSkyColor(weights) + weftHalo(direction) + 4 * disc * (1 - weights.w) * weftView.sunColor, direction);
}
