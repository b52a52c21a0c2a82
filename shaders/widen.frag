#version 450
// The first half of a distance transform: finds the silhouette in the row whose outline reaches farthest past a pixel.
// Alpha is its width, plus 32 times how far off it is.

layout(set = 3, binding = 0) uniform sampler2D silhouettes;
layout(push_constant) uniform Push { int widest; };
layout(location = 0) out vec4 target;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  float best = -1;
  target = vec4(0);
  for (int x = max(at.x - widest, 0); x <= min(at.x + widest, textureSize(silhouettes, 0).x - 1); x++) {
    vec4 found = texelFetch(silhouettes, ivec2(x, at.y), 0);
    float away = abs(x - at.x), reach = away == 0 ? 99 : found.a - away;
    if (found.a > 0 && reach > best) {
      best = reach;
      target = vec4(found.rgb, found.a + 32 * away);
    }
  }
}
