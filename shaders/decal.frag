#version 450
// Paints the surface that a pixel shows, if that is in the box.

vec4 project(sampler2D picture, int map);
#define WEFT_SAMPLE(picture, map) project(picture, map)
#include "weft/v1/fragment.glsl"
#include "distances.glsl"

layout(location = 6) flat in mat3 intoBox;
layout(location = 9) flat in vec3 middle;

mat3x2 projected; // The coordinates, and their steps to the next pixel across and down.

vec4 project(sampler2D picture, int map) {
  WeftMapping m = weftMaterials[weftMaterialIndex].mappings[map];
  mat3x2 at = mat2(m.u.x, m.v.x, m.u.y, m.v.y) * projected;
  return textureGrad(picture, at[0] + vec2(m.u.z, m.v.z), at[1], at[2]);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 offset = offsetAt(pixel), inBox = intoBox * (offset - middle);
  projected = mat3x2(inBox.xz + 0.5, (intoBox * stepAt(pixel, ivec2(1, 0))).xz, (intoBox * stepAt(pixel, ivec2(0, 1))).xz);
  WeftSurface s = weftSurface();
  if (!all(lessThan(abs(inBox), vec3(0.5)))) discard;

  mat3 axes = transpose(intoBox);
  s.position = weftView.eye + offset;
  s.faceNormal = normalAt(pixel);
  s.normal = s.faceNormal;
  if ((weftClass & 4u) != 0) {
    vec3 bent = project(weftNormalMap, 2).xyz * 2 - 1;
    bent.xy *= weftMaterials[weftMaterialIndex].normalScale;
    s.normal = weftDirection(mat3(normalize(axes[0]), -normalize(axes[2]), s.faceNormal) * bent);
  }
  float alpha = weftMasked ? step(weftMaterials[weftMaterialIndex].alphaCutoff, s.baseColor.a) : s.baseColor.a;
  alpha *= smoothstep(0.15, 0.4, dot(s.faceNormal, normalize(axes[1])));
  weftFinishAt(s.position, weftShown(s), alpha);
}
