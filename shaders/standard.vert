#version 450
invariant gl_Position; // A surface must meet the very depth that the depth pass has left for it.

#include "weft/v1/vertex.glsl"
#define STANDARD out
#include "standard.glsl"

void main() {
  weftEmit(weftVertex());
  innerUVs = weftMapUVs;
  faces = weftInSlot >> 30;
}
