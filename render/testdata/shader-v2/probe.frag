#version 450
// probe.frag.spv stands for what users have compiled against version 2. Never compile it again.
#include "weft/v2/screen.glsl"

void main() {
  vec4 mixture = weftParameter(0);
  float depth = weftDepthAt(weftUV);
  vec3 place = depth < WEFT_FAR ? vec3(depth / 10, weftPositionAt(weftUV).xy * 0.5 + 0.5) : vec3(0);
  weftTarget = vec4(mixture.x * weftColorAt(weftUV).gbr + mixture.y * place + mixture.z * texture(weftMap0, weftUV).rgb, 1);
}
