#version 450
// The water's surface: the mirror view's picture, bent by waves, over the bed that terrain.frag has coloured.
#include "weft/v1/fragment.glsl"

// The slope of a sum of waves. Each fades out before it is finer than a pixel, where it would glitter.
// Vulkan promises a cosine only from -pi to pi.
vec2 slope(vec2 p, float time, float pixel) {
  p += 2.5 * vec2(weftNoise(p * 0.13), weftNoise(p * 0.13 + 40));
  vec2 sum = vec2(0), direction = vec2(0.94, 0.34);
  float number = 0.7;
  for (int i = 0; i < 7; i++) {
    sum += direction * -cos(mod(number * dot(direction, p) - 1.2 * sqrt(number) * time, 2 * WEFT_PI) - WEFT_PI) * (1 - smoothstep(0.5, 2.5, number * pixel));
    direction = mat2(-0.737, 0.675, -0.675, -0.737) * direction;
    number *= 1.47;
  }
  return 0.014 * sum;
}

void main() {
  vec3 toEye = weftToEye(weftPosition);
  vec2 tilt = slope(weftPosition.xz, weftView.time, length(fwidth(weftPosition.xz)));
  vec3 normal = normalize(vec3(-tilt.x, 1, -tilt.y));

  vec2 shift = vec2(0.16 * dot(tilt, weftView.right.xz), 0.45 * dot(tilt, normalize(toEye.xz + 1e-6)));
  vec3 mirrored = textureLod(weftMap0, weftScreenUV() + shift, 0).rgb;
  // More than real water reflects from above, for the picture's sake.
  float share = mix(0.08, 0.97, pow(1 - clamp(dot(normal, toEye), 0, 1), 2.6));

  float glint = pow(max(dot(reflect(-toEye, normal), weftView.sunDirection), 0), 900);
  if (glint > 0.001) glint *= weftSunlight(weftPosition, vec3(0, 1, 0));
  weftWrite(mirrored * vec3(0.9, 0.97, 1) + weftView.sunColor * weftView.exposure * glint, share);
}
