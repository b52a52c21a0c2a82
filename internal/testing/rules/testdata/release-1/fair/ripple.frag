#version 450
// Three bands: the standard shading, light gathered by hand, and the sky's functions.
#include "weft/v1/fragment.glsl"

layout(location = 6) in vec4 own;
layout(location = 10) in vec3 origin;

void main() {
  WeftSurface s = weftSurface();
  s.baseColor.rgb *= mix(weftParameter(1).rgb, weftColor.rgb, weftNoise(2 * own.xz)) * own.w * texture(weftMap2, weftUVs.zw).rgb;
  vec3 away = reflect(-weftToEye(weftPosition), normalize(weftNormal));
  vec3 mirrored = textureLod(weftMap0, weftScreenUV(), 0).rgb;
  float across = dot(weftPosition - origin, vec3(1, 0, 0));
  if (across < -0.6 || weftUnlit || weftView.shading != WEFT_LIT) {
    weftShade(s);
  } else if (across < 0.6) {
    vec3 sun = weftView.sunColor * weftView.sunDirection.y * weftSunlight(s.position, s.faceNormal);
    weftWrite((0.4 * weftLight(s) + 0.05 * sun + weftView.ambient) * weftView.exposure + 0.4 * mirrored, 1);
  } else {
    vec3 sky = weftSky(away, 0.4) + weftSkyColor(weftCloudySky(away)) + weftSkyColor(weftClearSky(away)) + weftHalo(away);
    weftWrite(sky * weftParameter(3).x, 1);
  }
  if (weftBlended || weftMasked || weftClipped) weftTarget.rgb += weftParameter(2).rgb;
}
