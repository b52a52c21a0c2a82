#version 450
// Draws one face and level of a panorama's cube: GGX as it is seen along the normal. Each sample reads the mipmap that
// covers its share of the lobe (Křivánek and Colbert), so that a small sun leaves no speckles.
#include "equirectangular.glsl"

layout(set = 3, binding = 0) uniform sampler2D picture;
layout(push_constant) uniform Push { uint face, level, side; };
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 target;

const float PI = 3.14159265;

vec3 throughFace() {
  float side = face % 2 == 0 ? 1 : -1;
  if (face < 2) return vec3(side, -clip.y, -side * clip.x);
  return face < 4 ? vec3(clip.x, side, side * clip.y) : vec3(side * clip.x, -clip.y, side);
}

void main() {
  vec3 normal = normalize(throughFace());
  float texel = 4 * PI / (6 * side * side);
  if (level == 0) {
    target = vec4(lightFrom(picture, normal, texel), 1);
    return;
  }
  vec3 east = normalize(vec3(-normal.z, 0, normal.x + 1e-9));
  mat3 frame = mat3(east, cross(normal, east), normal);
  uint samples = min(16u << 2 * level - 1, 2048);
  float a2 = pow(level / 5.0, 4), above = 1 / (1 + a2); // The share of the lobe that is above the horizon.
  target = vec4(0);
  for (uint i = 0; i < samples; i++) {
    float u = (i + 0.5) / samples * above, turn = (fract(i * 0.38196601) - 0.5) * 2 * PI;
    float halfway = (1 - u) / (1 + (a2 - 1) * u), cosine = 2 * halfway - 1, sine = sqrt(max(1 - cosine * cosine, 0));
    float spread = 1 + (a2 - 1) * halfway, density = a2 / (4 * PI * spread * spread);
    target += cosine * vec4(lightFrom(picture, frame * vec3(sine * cos(turn), sine * sin(turn), cosine), 4 * above / (samples * density)), 1);
  }
  target /= target.a;
}
