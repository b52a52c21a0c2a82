// Finds surfaces from each pixel's distance, which is 1e30 where there is none.

layout(set = 3, binding = 0) uniform sampler2D distances;

float distanceAt(ivec2 pixel) { return texelFetch(distances, clamp(pixel, ivec2(0), ivec2(weftView.size) - 1), 0).r; }

// The offset from the eye, which is more precise than the point.
vec3 offsetAt(ivec2 pixel) {
  float depth = distanceAt(pixel);
  return depth * weftView.forward + weftAcross((2 * pixel + 1) / weftView.size - 1) * (weftView.orthographic != 0 ? 1 : depth);
}

// The surface's step to the next pixel, from the side that is less likely to be another surface.
vec3 stepAt(ivec2 pixel, ivec2 next) {
  float here = distanceAt(pixel), after = abs(distanceAt(pixel + next) - here), before = abs(distanceAt(pixel - next) - here);
  bool atStart = any(lessThan(pixel - next, ivec2(0))), atEnd = any(greaterThanEqual(pixel + next, ivec2(weftView.size)));
  return atStart || !atEnd && after < before ? offsetAt(pixel + next) - offsetAt(pixel) : offsetAt(pixel) - offsetAt(pixel - next);
}

vec3 normalAt(ivec2 pixel) {
  vec3 normal = cross(normalize(stepAt(pixel, ivec2(0, 1))), normalize(stepAt(pixel, ivec2(1, 0))));
  return normalize(faceforward(normal, weftView.orthographic != 0 ? weftView.forward : offsetAt(pixel), normal));
}
