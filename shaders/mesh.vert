#version 450
invariant gl_Position; // A surface must meet the very depth that the depth pass has left for it.

#include "weft/v1/vertex.glsl"

void main() { weftEmit(weftVertex()); }
