#version 450
// Cuts a masked material's holes out of a shadow map. A material's own fragment shader writes a colour,
// for which a shadow pass has no attachment, so this stands in for that too.
#include "weft/v1/common.glsl"

layout(location = 4) in vec4 color;
layout(location = 5) flat in uint material;
layout(location = 11) in vec4 mapUVs[3];
layout(set = 1, binding = 0) uniform sampler2D baseColorMap;

void main() {
  float alpha = (weftClass & 1u) != 0 ? texture(baseColorMap, mapUVs[0].xy).a : 1;
  if (alpha * color.a * weftMaterials[material].baseColor.a < weftMaterials[material].alphaCutoff) discard;
}
