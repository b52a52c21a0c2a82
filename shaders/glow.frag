#version 450
#include "highlight.glsl"
#include "weft/v1/sky.glsl"

void main() {
  float shown = cover() * (weftView.fogScale > 0 ? 1 - weftFog(position) : 1);
  target = vec4(weftLimit(ownHighlight().glow) * shown, 0);
}
