#version 450
#include "pyramid.glsl"

layout(set = 0, binding = 0) uniform sampler2DMS below;
layout(push_constant) uniform Push { int samples; };

float farthestAt(ivec2 at) {
  at = min(at, textureSize(below) - 1);
  float farthest = 1;
  for (int i = 0; i < samples; i++) farthest = min(farthest, texelFetch(below, at, i).r);
  return farthest;
}
