#version 450
// A sprite for each instance, as two triangles. Vertices 6 to 11 are 0 to 5 of a draw whose texture has not arrived.
#include "weft/v1/common.glsl"
#define PASSED out
#include "canvas.glsl"

layout(location = 0) in vec4 storedPane;
layout(location = 1) in vec4 storedSizes;
layout(location = 2) in vec4 storedBounds;
layout(location = 3) in vec4 storedClip;
layout(location = 4) in vec2 storedClipSize;
layout(location = 5) in uint storedKind;
layout(location = 6) in uint storedBitmap;
layout(location = 7) in vec4 storedRegion;
layout(location = 8) in vec4 storedBorder;
layout(location = 9) in vec4 storedRim;
layout(location = 10) in vec4 storedColor;

void main() {
  pane = storedPane;
  sizes = storedSizes;
  bounds = storedBounds;
  clip = storedClip;
  clipSize = storedClipSize;
  kind = storedKind;
  bitmap = storedBitmap;
  region = storedRegion;
  border = storedBorder;
  rim = storedRim;
  color = weftDecodeColor(storedColor);

  int vertex = gl_VertexIndex % 6;
  vec2 corner = vec2(0x32 >> vertex & 1, 0x2C >> vertex & 1), pixel = mix(bounds.xy, bounds.zw, corner);
  if (!upright()) {
    vec2 at = corner * (sizes.xy + 2) - 1; // With room for a soft edge.
    pixel = pane.xy + at.x * pane.zw + at.y * vec2(-pane.w, pane.z);
  }
  if (gl_VertexIndex >= 6 && (kind & IMAGE) != 0) pixel = vec2(0);
  gl_Position = vec4(pixel / weftView.screen * 2 - 1, 0, 1);
}
