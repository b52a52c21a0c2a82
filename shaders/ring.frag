#version 450
// The second half of the distance transform that widen.frag begins: it searches the column, and draws the outlines on the screen.
#include "screen.glsl"

layout(push_constant) uniform Push {
  ivec2 origin;
  int widest;
};

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy) - origin;
  vec4 best = vec4(0);
  for (int y = max(at.y - widest, 0); y <= min(at.y + widest, textureSize(picture, 0).y - 1); y++) {
    vec4 found = texelFetch(picture, ivec2(at.x, y), 0);
    float width = mod(found.a, 32), away = length(vec2(floor(found.a / 32), y - at.y));
    if (width > 0 && away == 0) discard;
    if (width > 0 && width + 1 - away > best.a) best = vec4(found.rgb, width + 1 - away);
  }
  if (best.a == 0) discard;
  show(best.rgb, min(best.a, 1));
}
