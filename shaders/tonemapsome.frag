#version 450
#include "tonemap.glsl"

layout(set = 3, binding = 1) uniform sampler2D untoned;

void main() { toneMap(drawnIn(untoned).r); }
