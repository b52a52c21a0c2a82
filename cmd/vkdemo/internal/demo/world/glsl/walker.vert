#version 450
// The standard shader, but the tint colours only what is white: the shirt, and not the skin.
#include "weft/v1/vertex.glsl"

void main() {
  WeftVertex v = weftVertex();
  vec4 own = weftDecodeColor(weftInColor);
  if (own.b < 0.8) v.color = own;
  weftEmit(v);
}
