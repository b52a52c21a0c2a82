#version 450
// Never drawn with. It uses all that a full-screen pass may, so users' modules are checked against it.
#include "weft/v2/screen.glsl"

void main() {
  weftTarget = weftColorAt(weftUV) + weftPositionAt(weftUV).xyzz + weftParameter(0);
  weftTarget += texture(weftMap0, weftUV) + texture(weftMap1, weftUV) + texture(weftMap2, weftUV);
}
