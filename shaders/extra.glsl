// The factors that few materials have. See asset.Extra.

layout(set = 0, binding = 2, std430) readonly buffer Extras { vec4 extras[]; };

vec4 extra(uint material, uint vector) { return extras[weftMaterials[material].mappings[0].spare + vector]; }
