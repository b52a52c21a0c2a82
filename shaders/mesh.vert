#version 450
// The standard stage as users know it. Their fragment shaders are checked against it.
#include "weft/v1/vertex.glsl"

void main() { weftEmit(weftVertex()); }
