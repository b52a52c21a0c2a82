#version 450
#include "weft/v1/fragment.glsl"

layout(location = 6) in float crest;

void main() {
  WeftSurface s = weftSurface();

  // The vertex shader has bent the cloth, so take the normal from the surface as it is now.
  vec3 bent = normalize(cross(dFdx(weftPosition), dFdy(weftPosition)));
  s.normal = s.faceNormal = faceforward(bent, -weftToEye(weftPosition), bent);

  float stripe = smoothstep(-0.05, 0.05, sin(5 * WEFT_PI * weftUVs.y));
  s.baseColor = mix(s.baseColor, weftParameter(1), stripe);
  s.occlusion = 0.8 + 0.2 * crest;
  weftShade(s);
}
