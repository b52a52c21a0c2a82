#version 450
#include "weft/v1/fragment.glsl"

void main() { weftShade(weftSurface()); }
