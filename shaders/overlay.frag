#version 450
#include "screen.glsl"

layout(location = 0) in vec4 color;
layout(location = 1) in vec3 place;

// The bias keeps small letters sharp.
void main() { show(color.rgb, color.a * max(texture(picture, place.xy, -0.6).r, place.z)); }
