// Turns the depth buffer's first sample into metres along the view's axis.
#include "weft/v1/common.glsl"

layout(set = 3, binding = 0) uniform DEPTHS depths;
layout(location = 0) out float target;

void main() {
  float stored = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
  vec4 row = transpose(weftView.clipFromWorld)[2];
  float slope = dot(row.xyz, weftView.forward), atEye = dot(row, vec4(weftView.eye, 1));
  target = stored == 0 ? 1e30 : mix(atEye / (stored - slope), (stored - atEye) / slope, weftView.orthographic != 0);
}
