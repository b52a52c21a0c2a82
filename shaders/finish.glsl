// Reads glTF's material extensions. See asset.FinishFactors.
#define WEFT_FINISH
#include "standardfragment.glsl"
#include "extra.glsl"

layout(constant_id = 4) const uint lobes = 0;
layout(constant_id = 5) const uint firstBindings = 0;
layout(constant_id = 6) const uint lastBindings = 0;

const bool hasCoat = (lobes & 2u) != 0, hasSheen = (lobes & 4u) != 0, hasTransmission = (lobes & 8u) != 0;
const bool hasVolume = (lobes & 16u) != 0, hasDispersion = (lobes & 32u) != 0, hasDiffuseTransmission = (lobes & 64u) != 0;
const bool hasFilm = (lobes & 128u) != 0, hasAnisotropy = (lobes & 256u) != 0;

const uint TRANSMISSION_MAP = 0, SPECULAR_COLOR_MAP = 1, GLOSSINESS_MAP = 2, SHEEN_COLOR_MAP = 3, COAT_MAP = 4, FILM_MAP = 5,
           DIFFUSE_SHARE_MAP = 6, DIFFUSE_COLOR_MAP = 7, ANISOTROPY_MAP = 8, FILM_THICKNESS_MAP = 9, COAT_NORMAL_MAP = 10,
           SPECULAR_MAP = 11, THICKNESS_MAP = 12, COAT_ROUGHNESS_MAP = 13, SHEEN_ROUGHNESS_MAP = 14;

layout(set = 1, binding = 8) uniform sampler2D ninthMap;
layout(set = 1, binding = 9) uniform sampler2D tenthMap;

// The lobes at this pixel.
struct Finish {
  float eta;          // One over the index of refraction.
  vec3 dielectric;    // The reflectance head on of the part that is not metal,
  float specular;     // and at grazing angles.
  float coat, coatRoughness;
  vec3 coatNormal;
  vec3 sheen;
  float sheenRoughness;
  float transmission, thickness, dispersion;
  vec3 transmittance; // Of the solid's thickness.
  float diffuseShare;
  vec3 diffuseColor;
  float film, filmIndex, filmThickness;
  float anisotropy;
  vec3 along;         // The direction that reflections stretch in.
} finish;

vec4 factors(uint vector) { return extra(weftMaterialIndex, vector); }

// One more than a map's binding, or 0. The pipeline's constants decide it.
uint bindingOf(uint map) { return (map < 8 ? firstBindings : lastBindings) >> map % 8 * 4 & 15u; }

// A map's coordinates, and their steps to the next pixel across and down. The steps are taken before the factors are
// applied, since lavapipe reads those as zero just beyond a triangle's edge.
mat3x2 coordinatesOf(uint map) {
  vec4 u = factors(8 + 2 * map), v = factors(9 + 2 * map), across = dFdx(weftUVs), down = dFdy(weftUVs);
  mat3x2 plain = mat3x2(weftUVs.xy, across.xy, down.xy);
  if (floatBitsToUint(u.w) == 1) plain = mat3x2(weftUVs.zw, across.zw, down.zw);
  if (floatBitsToUint(u.w) == 2) plain = mat3x2(weftScreenUV(), vec2(1 / weftView.size.x, 0), vec2(0, 1 / weftView.size.y));
  mat3x2 mapped = mat2(u.x, v.x, u.y, v.y) * plain;
  mapped[0] += vec2(u.z, v.z);
  return mapped;
}

// White for a map that the material lacks.
vec4 texelOf(uint map) {
  uint binding = bindingOf(map);
  if (binding == 0) return vec4(1);
  mat3x2 at = coordinatesOf(map);
#define READ(number, picture) if (binding == number) return textureGrad(picture, at[0], at[1], at[2])
  READ(1, weftBaseColorMap);
  READ(2, weftMetallicRoughnessMap);
  READ(3, weftNormalMap);
  READ(4, weftOcclusionMap);
  READ(5, weftEmissiveMap);
  READ(6, weftMap0);
  READ(7, weftMap1);
  READ(8, weftMap2);
  READ(9, ninthMap);
  return textureGrad(tenthMap, at[0], at[1], at[2]);
}

// The tangent frame of the side that is seen.
mat3 frameOf(WeftSurface s, uint map) {
  float side = gl_FrontFacing || weftThin ? 1 : -1;
  mat3x2 at = bindingOf(map) != 0 ? coordinatesOf(map) : mat3x2(weftUVs.xy, dFdx(weftUVs.xy), dFdy(weftUVs.xy));
  return weftFrame(s.faceNormal * side, at[1], at[2]) * side;
}

void readCoat(WeftSurface s) {
  finish.coat = factors(4).x * texelOf(COAT_MAP).r;
  finish.coatRoughness = factors(4).y * texelOf(COAT_ROUGHNESS_MAP).g;
  finish.coatNormal = s.faceNormal;
  if (bindingOf(COAT_NORMAL_MAP) != 0) {
    vec3 bent = (texelOf(COAT_NORMAL_MAP).xyz * 2 - 1) * vec3(factors(4).zz, 1);
    finish.coatNormal = weftDirection(frameOf(s, COAT_NORMAL_MAP) * bent);
  }
}

void readAnisotropy(WeftSurface s) {
  vec3 texel = bindingOf(ANISOTROPY_MAP) != 0 ? texelOf(ANISOTROPY_MAP).rgb : vec3(1, 0.5, 1);
  vec2 turn = factors(6).xy, direction = mat2(turn.x, turn.y, -turn.y, turn.x) * (texel.rg * 2 - 1 + vec2(1e-6, 0));
  vec3 along = frameOf(s, ANISOTROPY_MAP) * vec3(direction, 0);
  finish.anisotropy = factors(6).z * texel.b;
  finish.along = weftDirection(along - s.normal * dot(along, s.normal));
}

WeftSurface readFinish() {
  WeftSurface s = partOfSurface();
  if (bindingOf(GLOSSINESS_MAP) != 0) s.roughness = 1 - (1 - s.roughness) * texelOf(GLOSSINESS_MAP).a;
  finish.eta = factors(7).y;
  finish.specular = factors(0).w * texelOf(SPECULAR_MAP).a;
  finish.dielectric = min(factors(7).x * factors(0).rgb * texelOf(SPECULAR_COLOR_MAP).rgb, 1) * finish.specular;
  finish.sheen = factors(1).rgb * texelOf(SHEEN_COLOR_MAP).rgb;
  finish.sheenRoughness = max(factors(1).w * texelOf(SHEEN_ROUGHNESS_MAP).a, 0.07);
  finish.transmission = hasTransmission ? factors(4).w * texelOf(TRANSMISSION_MAP).r : 0;
  finish.thickness = hasVolume ? factors(2).w * texelOf(THICKNESS_MAP).g * placeAndScale.w : 0;
  finish.transmittance = hasVolume ? exp(-factors(2).rgb * finish.thickness) : vec3(1);
  finish.dispersion = factors(6).w;
  finish.diffuseShare = hasDiffuseTransmission ? factors(3).w * texelOf(DIFFUSE_SHARE_MAP).a : 0;
  finish.diffuseColor = factors(3).rgb * texelOf(DIFFUSE_COLOR_MAP).rgb;
  finish.filmIndex = factors(5).y;
  finish.filmThickness = mix(factors(5).z, factors(5).w, texelOf(FILM_THICKNESS_MAP).g);
  finish.film = hasFilm && finish.filmThickness > 0.01 ? factors(5).x * texelOf(FILM_MAP).r : 0;
  if (hasCoat) readCoat(s);
  if (hasAnisotropy) readAnisotropy(s);
  return s;
}
