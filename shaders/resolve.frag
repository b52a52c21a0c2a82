#version 450
// Averages a pixel's samples, once those that are far brighter than the rest have been brought down to white.
// One of them would otherwise keep the whole pixel white, and the edge jagged.

layout(set = 3, binding = 0) uniform sampler2DMS samples;
layout(push_constant) uniform Push { int count; };
layout(location = 0) out vec4 target;

float peak(vec4 color) { return max(color.r, max(color.g, color.b)); }

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  float dimmest = 1e30;
  for (int i = 0; i < count; i++) dimmest = min(dimmest, peak(texelFetch(samples, at, i)));
  float most = max(1, 2 * dimmest);
  target = vec4(0);
  for (int i = 0; i < count; i++) {
    vec4 color = texelFetch(samples, at, i);
    target += vec4(color.rgb * (most / max(peak(color), most)), color.a);
  }
  target /= count;
}
