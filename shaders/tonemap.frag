#version 450
#include "tonemap.glsl"

void main() { toneMap(0); }
