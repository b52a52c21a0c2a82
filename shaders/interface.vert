#version 450
// Never drawn with. It uses all that a material's vertex shader may, so users' modules are checked against it.
#include "weft/v1/vertex.glsl"

void main() {
  WeftVertex v = weftVertex();
  v.color = weftParameter(0) + textureLod(weftMap0, v.uv, 0) + textureLod(weftMap1, v.uv, 0) + textureLod(weftMap2, v.color.xy, 0);
  weftEmit(v);
}
