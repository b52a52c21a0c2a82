#version 450
// The standard stage after a user's vertex shader.
#include "weft/v1/fragment.glsl"

void main() { weftShade(weftSurface()); }
