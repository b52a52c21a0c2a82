#version 450
#include "standardfragment.glsl"

void main() { weftShade(partOfSurface()); }
