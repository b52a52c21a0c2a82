// For a full-screen pass: weftTarget = weftColorAt(weftUV) changes nothing. docs/shaders.md describes version 2 of
// this interface. A module compiled against it works in every later weft, so nothing here may move.
#ifndef WEFT_SCREEN
#define WEFT_SCREEN

#include "../v1/common.glsl"
#undef WEFT_VERSION
#define WEFT_VERSION 2

layout(location = 0) in vec2 weftUV; // From 0 to 1, from the view's top left.
layout(location = 1) flat in uint weftFirstParameter;
layout(location = 0) out vec4 weftTarget;

layout(set = 3, binding = 0) uniform sampler2D weftPicture;
layout(set = 3, binding = 1) uniform sampler2D weftDepths;
layout(set = 3, binding = 2, std430) readonly buffer WeftParameters { vec4 weftParameters[]; };

const float WEFT_FAR = 1e30;

// ScreenPass.Parameters.
vec4 weftParameter(int i) { return weftParameters[weftFirstParameter + i]; }

// Exposed light, before the tone map and premultiplied by its alpha.
vec4 weftColorAt(vec2 uv) { return textureLod(weftPicture, uv, 0); }

// Metres along the view's axis to the nearest opaque surface, or WEFT_FAR.
float weftDepthAt(vec2 uv) { return textureLod(weftDepths, uv, 0).r; }

// That surface's place in the world.
vec3 weftPositionAt(vec2 uv) { return weftPointAt(uv * weftView.size, weftDepthAt(uv)); }

#endif
