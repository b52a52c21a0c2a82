#version 450
#include "shape.glsl"

layout(location = 0) out vec4 target;

void main() { target = vec4(cover()); }
