#version 450
// A glowing ball and its halo. Parameter 0 is the ball's share of the square, the halo's strength, and the sea level.
#include "weft/v1/fragment.glsl"

void main() {
  float radius = length(weftUVs.xy), core = weftParameter(0).x, edge = fwidth(radius);
  float ball = core > 0 ? 1 - smoothstep(core - edge, core + edge, radius) : 0;
  float inward = core > 0 ? max(1 - radius * radius / (core * core), 0) : 0;
  float halo = weftParameter(0).y * weftColor.a * pow(max(1 - radius, 0), 3);

  // The ball hides what is behind it, and the halo only adds to that.
  weftWrite(weftColor.rgb * (1.3 + 1.2 * inward) + 0.5 * inward, ball);
  float fog = smoothstep(0, 1, (distance(weftPosition, weftView.eye) - weftView.fogStart) * weftView.fogScale);
  weftTarget.rgb += weftColor.rgb * halo * (1 - fog);
}
