// A material's fragment shader is the same in version 2 as in version 1.
#include "../v1/fragment.glsl"
#undef WEFT_VERSION
#define WEFT_VERSION 2
