#version 450
#include "lobes.glsl"

void main() { weftShade(readFinish()); }
