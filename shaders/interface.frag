#version 450
// Never drawn with. It uses all that a material's fragment shader may, so users' modules are checked against it.
#include "weft/v1/fragment.glsl"

void main() {
  WeftSurface s = weftSurface();
  s.baseColor *= weftParameter(0) + texture(weftMap0, weftUVs.xy) + texture(weftMap1, weftUVs.xy) + texture(weftMap2, weftUVs.xy);
  weftShade(s);
}
