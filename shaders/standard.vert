#version 450
invariant gl_Position; // A surface must meet the very depth that the depth pass has left for it.

#include "standardvertex.glsl"

void main() { emit(weftVertex()); }
