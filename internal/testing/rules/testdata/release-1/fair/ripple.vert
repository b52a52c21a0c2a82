#version 450
// Uses every name that the manual of interface version 1 lists for a vertex stage.
#include "weft/v1/vertex.glsl"

layout(location = 6) out vec4 own;
layout(location = 10) out vec3 origin;

void main() {
  WeftVertex v = weftVertex();
  float height = textureLod(weftMap1, v.uv, 0).g * weftParameter(0).x * WEFT_VERSION;
  v.position += v.normal * height * sin(4 * WEFT_PI * v.uv.x + weftView.time);
  own = weftShadowPass ? vec4(0) : vec4(weftInPosition, weftDecodeColor(weftInColor).r);
  origin = vec4(0, 0, 0, 1) * weftRows();
  v.uv2 += v.tangent.xy;
  weftEmit(v);
}
