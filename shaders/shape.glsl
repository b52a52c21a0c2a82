// For passes that need only a surface's shape and alpha, after any vertex stage.
#include "weft/v1/common.glsl"

layout(location = 0) in vec3 position;
layout(location = 4) centroid in vec4 color;
layout(location = 5) flat in uint material;
layout(location = 5, component = 1) flat in uint entry; // Users' shaders are given it by spirv.Forward.
layout(location = 11) in vec4 mapUVs[3];
layout(set = 1, binding = 0) uniform sampler2D baseColorMap;

uint objectID() { return entry & 0x3FFFFFFFu; }

// Discards what the surface would, and returns how much it covers.
float cover() {
  float alpha = color.a * weftMaterials[material].baseColor.a;
  if ((weftClass & 1u) != 0 && (weftMasked || weftBlended)) alpha *= texture(baseColorMap, mapUVs[0].xy).a;
  for (int i = 0; weftClipped && !weftDeviceClips && i < 4; i++) {
    if (dot(vec4(position, 1), weftView.clipPlanes[i]) < 0) discard;
  }
  if (weftMasked && alpha < weftMaterials[material].alphaCutoff || entry >> 30 == (gl_FrontFacing ? 1 : 2)) discard;
  return weftBlended ? clamp(alpha, 0, 1) : 1;
}

// In metres along the view's axis.
float depth() { return weftView.orthographic != 0 ? dot(position - weftView.eye, weftView.forward) : 1 / gl_FragCoord.w; }
