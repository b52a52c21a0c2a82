#version 450
#include "weft/v1/vertex.glsl"

layout(location = 6) out float crest;

void main() {
  WeftVertex v = weftVertex();
  float height = weftParameter(0).x, waves = weftParameter(0).y, speed = weftParameter(0).z;

  // The flag hangs from u = 0, and the waves grow from there.
  float phase = 2 * WEFT_PI * waves * (v.uv.x + 0.2 * v.uv.y) - speed * weftView.time;
  crest = sin(phase) * v.uv.x;
  v.position += v.normal * height * crest;
  weftEmit(v);
}
