#version 450
#include "pyramid.glsl"

layout(set = 0, binding = 0) uniform sampler2D below;

float farthestAt(ivec2 at) { return texelFetch(below, min(at, textureSize(below, 0) - 1), 0).r; }
