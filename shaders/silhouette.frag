#version 450
#include "highlight.glsl"

void main() {
  float shown = cover();
  Highlight own = ownHighlight();
  if (shown < 0.1 || own.width == 0) discard;
  target = vec4(own.outline, own.width);
}
