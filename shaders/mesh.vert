#version 450
#include "weft/v1/vertex.glsl"

void main() { weftEmit(weftVertex()); }
