// For a material's fragment shader: weftShade(weftSurface()) is the standard one.
#ifndef WEFT_FRAGMENT
#define WEFT_FRAGMENT

#include "light.glsl"

layout(location = 0) in vec3 weftPosition;
layout(location = 1) in vec3 weftNormal;
layout(location = 2) in vec4 weftTangent;
layout(location = 3) in vec4 weftUVs;
layout(location = 4) centroid in vec4 weftColor; // With MSAA, a pixel's centre may lie outside the triangle.
layout(location = 5) flat in uint weftMaterialIndex;
layout(location = 11) in vec4 weftMapUVs[3];

layout(location = 0) out vec4 weftTarget;

layout(set = 1, binding = 0) uniform sampler2D weftBaseColorMap;
layout(set = 1, binding = 1) uniform sampler2D weftMetallicRoughnessMap;
layout(set = 1, binding = 2) uniform sampler2D weftNormalMap;
layout(set = 1, binding = 3) uniform sampler2D weftOcclusionMap;
layout(set = 1, binding = 4) uniform sampler2D weftEmissiveMap;

// Surface.Parameters. Lavapipe reads them as zero just beyond a triangle's edge, which spoils derivatives:
// let the vertex stage work out coordinates that depend on them and choose a mipmap.
vec4 weftParameter(int i) { return weftMaterials[weftMaterialIndex].parameters[i]; }

// The pixel's place in the view, from 0 to 1, where a mirror's target has the same point.
vec2 weftScreenUV() { return gl_FragCoord.xy / weftView.size; }

// The coordinates of a standard map, by its binding.
vec2 weftMapUV(int map) {
  vec2 uv = map % 2 == 0 ? weftMapUVs[map / 2].xy : weftMapUVs[map / 2].zw;
  return uv / ((uint(weftMapUVs[2].z) >> map & 1u) != 0 ? weftMapUVs[2].w : 1);
}

#ifndef WEFT_SAMPLE
#define WEFT_SAMPLE(picture, map) texture(picture, weftMapUV(map))
#endif

vec3 weftDirection(vec3 v) {
  v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37)); // Squaring a tiny model's derivatives would give zero.
  return v * inversesqrt(max(dot(v, v), 1e-12));
}

// The tangent, the bitangent and a front face's normal. Without tangents it follows some texture coordinates,
// of which it takes the steps to the next pixel.
mat3 weftFrame(vec3 normal, vec2 uvAcross, vec2 uvDown) {
  vec2 du = vec2(uvAcross.x, uvDown.x), dv = vec2(uvAcross.y, uvDown.y);
  mat2x3 slopes = mat2x3(dFdx(weftPosition), dFdy(weftPosition)) * sign(du.x * dv.y - du.y * dv.x);
  vec3 tangent = weftTangent.w != 0 ? weftTangent.xyz : slopes * vec2(dv.y, -dv.x);
  tangent = weftDirection(tangent - normal * dot(normal, tangent));
  vec3 bitangent = cross(normal, tangent);
  bitangent *= sign(weftTangent.w != 0 ? weftTangent.w : dot(bitangent, slopes * vec2(du.y, -du.x)));
  return mat3(tangent, bitangent, normal);
}

// Applies the normal map to a front face's normal.
vec3 weftBend(vec3 normal) {
  vec2 uv = weftMapUV(2);
  vec3 bent = WEFT_SAMPLE(weftNormalMap, 2).xyz * 2 - 1;
  bent.xy *= weftMaterials[weftMaterialIndex].normalScale;
  return weftDirection(weftFrame(normal, dFdx(uv), dFdy(uv)) * bent);
}

// The material's factors, maps and vertex colours at this pixel.
WeftSurface weftSurface() {
  uint m = weftMaterialIndex;
  WeftSurface s;
  s.position = weftPosition;
  s.baseColor = weftMaterials[m].baseColor * weftColor;
  s.metallic = weftMaterials[m].metallic;
  s.roughness = weftMaterials[m].roughness;
  s.occlusion = 1;
  s.emissive = weftMaterials[m].emissive;
  if ((weftClass & 1u) != 0) s.baseColor *= WEFT_SAMPLE(weftBaseColorMap, 0);
  if ((weftClass & 2u) != 0) {
    vec4 texel = WEFT_SAMPLE(weftMetallicRoughnessMap, 1);
    s.roughness *= texel.g;
    s.metallic *= texel.b;
  }
  if ((weftClass & 8u) != 0) s.occlusion = mix(1, WEFT_SAMPLE(weftOcclusionMap, 3).r, weftMaterials[m].occlusion);
  if ((weftClass & 16u) != 0) s.emissive *= WEFT_SAMPLE(weftEmissiveMap, 4).rgb;
  s.metallic = clamp(s.metallic, 0, 1);
  s.roughness = clamp(s.roughness, 0, 1);

  float side = gl_FrontFacing || weftThin ? 1 : -1;
  vec3 front = weftDirection(weftNormal);
  if (weftFlat) {
    front = weftDirection(cross(weftDirection(dFdx(weftPosition)), weftDirection(dFdy(weftPosition))));
    front *= dot(front, weftToEye(weftPosition)) < 0 ? -side : side;
  }
  s.faceNormal = front * side;
  s.normal = (weftClass & 4u) != 0 ? weftBend(front) * side : s.faceNormal;
  return s;
}

void weftCut(float alpha) {
  for (int i = 0; weftClipped && !weftDeviceClips && i < 4; i++) {
    if (dot(vec4(weftPosition, 1), weftView.clipPlanes[i]) < 0) discard;
  }
  if (weftMasked && alpha < weftMaterials[weftMaterialIndex].alphaCutoff) discard;
}

void weftFinishAt(vec3 position, vec3 color, float alpha) {
  if (weftHasFog && weftView.fogScale > 0) {
    vec3 fog = weftAdditive ? vec3(0) : weftFogColor(-weftToEye(position));
    color = mix(color, fog * weftView.exposure, weftFog(position));
  }
  color = weftLimit(color);
  weftTarget = vec4(color, 1) * (weftBlended ? clamp(alpha, 0, 1) : 1);
}

void weftFinish(vec3 color, float alpha) { weftFinishAt(weftPosition, color, alpha); }

// Ends the shader with a colour that is exposed already, such as a view's target holds.
// It applies the clip planes, the alpha mode and fog.
void weftWrite(vec3 color, float alpha) {
  weftCut(alpha);
  weftFinish(color, alpha);
}

// A surface as the view's shading asks, before fog.
vec3 weftShown(WeftSurface s) {
  vec3 color = s.baseColor.rgb;
  uint shading = weftHasDebugShading ? weftView.shading : WEFT_LIT;
  if (shading == WEFT_NORMALS) {
    vec3 shown = s.normal * 0.5 + 0.5;
    color = mix(shown / 12.92, pow((shown + 0.055) / 1.055, vec3(2.4)), greaterThan(shown, vec3(0.04045)));
  } else if (!weftUnlit && shading == WEFT_LIT) {
    color = weftFlat && weftThin ? color + s.emissive : weftLight(s) * weftView.exposure;
  }
  return color;
}

// Ends the shader with a surface.
void weftShade(WeftSurface s) {
  weftCut(s.baseColor.a);
  weftFinish(weftShown(s), s.baseColor.a);
}

#endif
