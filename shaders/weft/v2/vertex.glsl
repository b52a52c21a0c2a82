// A material's vertex shader is the same in version 2 as in version 1.
#include "../v1/vertex.glsl"
#undef WEFT_VERSION
#define WEFT_VERSION 2
