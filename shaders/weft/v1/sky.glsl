// The sky is a weighted sum of four colours: zenith, horizon, ground and cloud. Blurring is linear, so the weights are
// prefiltered once, and the colours can change in every frame.
#ifndef WEFT_SKY
#define WEFT_SKY

#include "common.glsl"

// The atlas is a column of equirectangular maps: one for each sixth of roughness, and then the irradiance.
const float WEFT_SKY_MAPS = 7, WEFT_SKY_HEIGHT = 48;

float weftNoise(vec2 p) {
  vec2 f = smoothstep(0, 1, fract(p));
  uvec2 cell = uvec2(ivec2(floor(p)) + 4096);
  uvec4 h = (cell.x + uvec4(0, 1, 0, 1)) * 0x9E3779B1u ^ (cell.y + uvec4(0, 0, 1, 1)) * 0x85EBCA77u;
  h = (h ^ h >> 15) * 0x2C1B3C6Du;
  vec4 corners = vec4(h >> 8) / 16777216.0;
  return mix(mix(corners.x, corners.y, f.x), mix(corners.z, corners.w, f.x), f.y);
}

vec4 weftClearSky(vec3 direction) {
  float haze = 1 - max(direction.y, 0);
  haze *= haze;
  haze *= haze;
  float ground = smoothstep(0, 1, sqrt(max(-direction.y, 0)) * 2.2);
  return vec4(vec2(1 - haze, haze) * (1 - ground), ground, 0);
}

vec4 weftCloudySky(vec3 direction) {
  vec4 weights = weftClearSky(direction);
  if (direction.y <= 0) return weights;
  vec2 p = direction.xz / (direction.y + 0.18) * 1.3;
  float density = 0.56 * weftNoise(p) + 0.27 * weftNoise(p * 2.3 + 7) + 0.12 * weftNoise(p * 5.1 - 3) + 0.05 * weftNoise(p * 11.7);
  return mix(weights, vec4(0, 0, 0, 1), 0.85 * smoothstep(0.52, 0.8, density) * smoothstep(0.02, 0.25, direction.y));
}

vec3 weftSkyColor(vec4 weights) {
  return (mat4(weftView.skyColors[0], weftView.skyColors[1], weftView.skyColors[2], weftView.skyColors[3]) * weights).rgb;
}

// The glow round the sun, which fog shares with the sky behind it.
vec3 weftHalo(vec3 direction) {
  float near = max(dot(direction, weftView.sunDirection), 0);
  return weftView.sunColor * (0.03 * pow(near, 8) + 0.12 * pow(near, 200)) * smoothstep(-0.1, 0.02, direction.y);
}

// Each level is a fifth rougher. It has one texel until a panorama is ready.
layout(set = 0, binding = 8) uniform samplerCube weftPanoramaBlurs;

bool weftPanoramaShows() { return weftHasPanorama && textureSize(weftPanoramaBlurs, 0).x > 1; }

// A direction in the panorama's own space.
vec3 weftUnturn(vec3 direction) {
  vec2 turn = weftView.panorama.xy;
  return vec3(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
}

vec3 weftPanorama(vec3 direction, float roughness) {
  return textureLod(weftPanoramaBlurs, weftUnturn(direction), roughness * 5).rgb * weftView.panorama.z;
}

// What fog hides things with, before exposure.
vec3 weftFogColor(vec3 away) {
  if (weftView.fogFromSky == 0) return weftView.fogColor;
  return weftPanoramaShows() ? weftPanorama(away, max(weftView.panorama.w, 0.4)) : weftSkyColor(weftClearSky(away)) + weftHalo(away);
}

// How much of a point the fog hides.
float weftFog(vec3 position) { return smoothstep(0, 1, (distance(position, weftView.eye) - weftView.fogStart) * weftView.fogScale); }

#endif
