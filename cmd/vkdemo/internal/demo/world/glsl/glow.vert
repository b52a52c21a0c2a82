#version 450
// Turns a square to face the eye. The object's scale is its half-width.
#include "weft/v1/vertex.glsl"

void main() {
  WeftVertex v = weftVertex();
  vec3 middle = vec4(0, 0, 0, 1) * weftRows(), toEye = weftView.eye - middle;
  float size = length(weftRows()[0].xyz), range = length(toEye);
  vec3 across = normalize(cross(weftView.down, toEye)), along = cross(toEye / range, across);
  v.uv = weftInPosition.xz;
  v.position = middle + size * (v.uv.x * across + v.uv.y * along);
  // Sliding it towards the eye changes only its depth, and keeps the ground from cutting the halo off.
  v.position = mix(v.position, weftView.eye, min(0.7 * size / range, 0.5));
  // A mirror's plane must see what is under the water as under it.
  if (weftClipped && middle.y < weftParameter(0).z) v.position = middle;
  weftEmit(v);
}
