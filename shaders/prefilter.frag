#version 450
// Blurs the sky's weights into the atlas, once.
#include "weft/v1/sky.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 target;

const uint SAMPLES = 96;

void main() {
  vec2 at = (clip * 0.5 + 0.5) * vec2(1, WEFT_SKY_MAPS);
  float map = floor(at.y), azimuth = (at.x - 0.5) * 2 * WEFT_PI, polar = fract(at.y) * WEFT_PI;
  vec3 normal = vec3(cos(azimuth) * sin(polar), cos(polar), sin(azimuth) * sin(polar)), east = vec3(-sin(azimuth), 0, cos(azimuth));
  mat3 frame = mat3(east, cross(normal, east), normal);

  // GGX, seen along the normal. At roughness 1 its samples are uniform, so their cosine weights give the irradiance.
  float roughness = min((map + 1) / 6, 1), a2 = pow(roughness, 4), total = 0;
  target = vec4(0);
  for (uint i = 0; i < SAMPLES; i++) {
    float u = (i + 0.5) / SAMPLES * (map >= 5 ? 0.5 : 1), turn = (fract(i * 0.38196601) - 0.5) * 2 * WEFT_PI;
    float cosine = 2 * (1 - u) / (1 + (a2 - 1) * u) - 1, sine = sqrt(max(1 - cosine * cosine, 0));
    if (cosine > 0) {
      target += cosine * weftCloudySky(frame * vec3(sine * cos(turn), sine * sin(turn), cosine));
      total += cosine;
    }
  }
  target /= total;
}
