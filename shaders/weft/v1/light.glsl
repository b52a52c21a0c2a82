// glTF's metallic-roughness model under the sun, the sky and the lights. Included by fragment.glsl.
#ifndef WEFT_LIGHT
#define WEFT_LIGHT

#include "sky.glsl"

struct WeftLight {
  vec3 position;
  float inverseRangeSquared;
  vec3 color;
  uint shadow;
  vec3 direction;
  float pointShadow; // One more than its index, or 0. The first modules have a float here.
  float coneScale, coneOffset;
};

layout(set = 0, binding = 4, std430) readonly buffer WeftLights { WeftLight weftLights[]; };
layout(set = 0, binding = 5, std430) readonly buffer WeftBins { uint weftBins[]; };
layout(set = 0, binding = 6) uniform sampler2DArrayShadow weftShadowMaps;
layout(set = 0, binding = 7) uniform sampler2D weftSkyAtlas;
layout(set = 0, binding = 9) uniform sampler2D weftAmbientOcclusion;

const uint WEFT_BINS = 32;

// A point to be lit.
struct WeftSurface {
  vec3 position;
  vec3 normal;
  vec3 faceNormal; // Without the normal map.
  vec4 baseColor;
  float metallic, roughness, occlusion;
  vec3 emissive;
};

// The unit vector from a point to the camera.
vec3 weftToEye(vec3 position) { return weftView.orthographic != 0 ? -weftView.forward : normalize(weftView.eye - position); }

vec4 weftSkyMap(vec3 direction, float map) {
  float across = atan(direction.z, direction.x + 1e-9) / (2 * WEFT_PI) + 0.5, down = acos(clamp(direction.y, -1, 1)) / WEFT_PI;
  return textureLod(weftSkyAtlas, vec2(across, (map + clamp(down, 0.5 / WEFT_SKY_HEIGHT, 1 - 0.5 / WEFT_SKY_HEIGHT)) / WEFT_SKY_MAPS), 0);
}

// The light that a mirror of some roughness gets from the sky in a direction, without the sun.
vec3 weftSky(vec3 direction, float roughness) {
  if (!weftHasSkyLight || weftView.skyLight == 0) return vec3(0);
  if (weftPanoramaShows()) return weftPanorama(direction, roughness) * weftView.skyLight;
  float level = min(roughness * 6, 5.999), sharper = floor(level);
  vec4 weights = sharper == 0 ? weftCloudySky(direction) : weftSkyMap(direction, sharper - 1);
  return weftSkyColor(mix(weights, weftSkyMap(direction, sharper), level - sharper)) * weftView.skyLight;
}

// What a white, matt surface shows of the sky, before weftView.skyLight.
vec3 weftIrradiance(vec3 normal) { return weftPanoramaShows() ? weftPanorama(normal, 1) : weftSkyColor(weftSkyMap(normal, WEFT_SKY_MAPS - 1)); }

// How open the pixel's opaque surface is to ambient light.
float weftOpenness() {
  if (!weftHasAmbientOcclusion || weftBlended || weftGlass || weftView.ambientOcclusion == 0) return 1;
  return texelFetch(weftAmbientOcclusion, ivec2(gl_FragCoord.xy), 0).r;
}

#ifdef GL_EXT_spirv_intrinsics
#extension GL_EXT_spirv_intrinsics : require
// GLSL has no textureLod for an array of shadow maps, but SPIR-V has: OpImageSampleDrefExplicitLod, with operand 2.
spirv_instruction(id = 90) float weftCompareLod(sampler2DArrayShadow maps, vec3 at, float depth, spirv_literal uint operands, float lod);
#define WEFT_COMPARE(at, depth) weftCompareLod(weftShadowMaps, at, depth, 2u, 0.0)
#else
#define WEFT_COMPARE(at, depth) textureGrad(weftShadowMaps, vec4(at, depth), vec2(0), vec2(0))
#endif

// Four bilinear comparisons cover three texels each way.
float weftCompare(vec3 clip, float layer) {
  float lit = 0;
  for (int i = 0; i < 4; i++) {
    vec2 at = clip.xy * 0.5 + 0.5 + (vec2(i & 1, i >> 1) - 0.5) * weftView.shadowTexel;
    lit += WEFT_COMPARE(vec3(at, layer), clip.z);
  }
  return lit / 4;
}

// A billboard casts its shadow from another pose, which may lie up to this much nearer to a light.
float weftOwnReach = 0;

// Where a surface looks for shadows.
vec3 weftPastItself(vec3 position, vec3 toLight) { return weftBillboard ? position + toLight * weftOwnReach : position; }

// Moves a point off its surface, by enough texels that no comparison meets the surface itself.
vec3 weftLift(vec3 normal, vec3 toLight) { return 1.5 * normal + 0.5 * toLight; }

// If a cascade holds a point, found becomes its place and layer there. Returns how near the edge it is, up to 1.
// Each call names its cascade by a constant, so that all pixels read the same uniforms.
float weftTryCascade(const int cascade, vec3 position, vec3 lift, inout vec4 found) {
  vec3 clip = (weftView.shadows[cascade].clipFromWorld * vec4(position + lift * weftView.shadows[cascade].texel, 1)).xyz;
  vec3 within = clip - weftView.cascadeOrigins[cascade].xyz;
  float edge = max(abs(within.x), abs(within.y));
  found = edge < 0.98 && within.z > 0 ? vec4(clip, weftView.shadows[cascade].layer) : found;
  return edge;
}

// How much of the sun reaches a point, from 0 to 1. The finest cascade that holds the point decides.
float weftSunlight(vec3 position, vec3 normal) {
  if (!weftHasSunShadows || weftView.sunShadows == 0) return 1;
  vec3 lift = weftLift(normal, weftView.sunDirection);
  vec4 found = vec4(0, 0, 0, -1);
  float fade = smoothstep(0.85, 0.98, weftTryCascade(3, position, lift, found));
  vec4 coarsest = found;
  weftTryCascade(2, position, lift, found);
  weftTryCascade(1, position, lift, found);
  weftTryCascade(0, position, lift, found);
  if (found.w < 0) return 1;
  return mix(weftCompare(found.xyz, found.w), 1, found.w == coarsest.w ? fade : 0);
}

// How much of a point light reaches an offset from it.
float weftPointLight(WeftPointShadow shadow, vec3 offset, vec3 lift) {
  const float margin = 2;
  float side = floor(1 / (3 * weftView.shadowTexel) + 0.01);
  vec3 size = abs(offset);
  offset += lift * (2 / side) * max(size.x, max(size.y, size.z));
  size = abs(offset);
  uint column = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  offset = column == 0 ? offset : column == 1 ? offset.yzx : offset.zxy;
  uint row = offset.x < 0 ? 1 : 0;
  if ((shadow.faces >> (column + 3 * row) & 1u) == 0) return 1;
  vec2 texel = (vec2(column, row) + 0.5) * side + offset.yz / abs(offset.x) * (side / 2 - margin);
  return weftCompare(vec3(2 * texel * weftView.shadowTexel - 1, shadow.depthBias + shadow.depthScale / abs(offset.x)), shadow.layer);
}

#ifdef WEFT_FINISH
// weft's shaders for the material extensions supply these.
vec3 weftReflect(WeftSurface s, vec3 toEye, vec3 toLight);
vec3 weftLight(WeftSurface s);
bool weftFaces(WeftSurface s, vec3 toLight);
vec3 weftLitSide(WeftSurface s, vec3 toLight);
#else
bool weftFaces(WeftSurface s, vec3 toLight) { return dot(s.normal, toLight) > 0; }

// The side from which a surface looks for shadows.
vec3 weftLitSide(WeftSurface s, vec3 toLight) { return s.faceNormal; }

// BRDF times cosine.
vec3 weftReflect(WeftSurface s, vec3 toEye, vec3 toLight) {
  vec3 halfway = normalize(toEye + toLight + 1e-9);
  float nl = max(dot(s.normal, toLight), 0), nv = clamp(abs(dot(s.normal, toEye)), 1e-4, 1), nh = max(dot(s.normal, halfway), 0);
  float alpha = max(s.roughness * s.roughness, 0.003), a2 = alpha * alpha;
  float spread = max(1 - nh * nh, 0) + nh * nh * a2;
  float distribution = a2 / (WEFT_PI * spread * spread);
  float visibility = 0.5 / max(nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2), 1e-6);
  float grazing = pow(clamp(1 - dot(toEye, halfway), 1e-6, 1), 5), specular = distribution * visibility;
  vec3 dielectric = mix(s.baseColor.rgb / WEFT_PI, vec3(specular), mix(0.04, 1, grazing));
  return mix(dielectric, mix(s.baseColor.rgb, vec3(1), grazing) * specular, s.metallic) * nl;
}
#endif

// The falloff and the cone are those of KHR_lights_punctual.
vec3 weftPunctual(WeftSurface s, vec3 toEye, uint index) {
  vec3 offset = weftLights[index].position - s.position;
  float squared = max(dot(offset, offset), 1e-8), reach = squared * weftLights[index].inverseRangeSquared;
  if (reach >= 1) return vec3(0);
  WeftLight light = weftLights[index];
  vec3 toLight = offset * inversesqrt(squared);
  float cone = clamp(dot(light.direction, -toLight) * light.coneScale + light.coneOffset, 0, 1);
  float strength = (1 - reach * reach) / squared * cone * cone;
  if (weftHasSpotShadows && light.shadow != WEFT_NONE && strength > 0 && weftView.shadows[light.shadow].layer >= 0) {
    vec3 lifted = weftPastItself(s.position, toLight) + weftLift(weftLitSide(s, toLight), toLight) * weftView.shadows[light.shadow].texel * sqrt(squared);
    vec4 clip = weftView.shadows[light.shadow].clipFromWorld * vec4(lifted, 1);
    strength *= weftCompare(clip.xyz / clip.w, weftView.shadows[light.shadow].layer);
  }
  if (weftHasPointShadows && light.pointShadow != 0) {
    vec3 lift = weftLift(weftLitSide(s, toLight), toLight);
    strength *= weftPointLight(weftView.pointShadows[int(light.pointShadow) - 1], weftPastItself(-offset, toLight), lift);
  }
  return light.color * strength * weftReflect(s, toEye, toLight);
}

// A pixel visits the lights that its column, its row and its depth slice all have.
vec3 weftBinnedLights(WeftSurface s, vec3 toEye) {
  float depth = max(dot(s.position - weftView.eye, weftView.forward), 1e-20);
  vec3 place = vec3(gl_FragCoord.xy / weftView.size * WEFT_BINS, log2(depth) * weftView.sliceScale + weftView.sliceBias);
  uvec3 bin = min(uvec3(clamp(place, 0, WEFT_BINS)), uvec3(WEFT_BINS - 1)); // In range even for a NaN.
  uvec3 masks = weftView.firstBin + WEFT_BINS + (bin + uvec3(0, 1, 2) * WEFT_BINS) * weftView.binWords;
  uint words = weftBins[weftView.firstBin + bin.z], first = weftView.firstLight + weftView.directionalLights;
  vec3 sum = vec3(0);
  for (uint word = words & 0xFFFFu; word < words >> 16; word++) {
    for (uint mask = weftBins[masks.x + word] & weftBins[masks.y + word] & weftBins[masks.z + word]; mask != 0; mask &= mask - 1) {
      sum += weftPunctual(s, toEye, first + 32 * word + findLSB(mask));
    }
  }
  return sum;
}

// Karis's fit of the split sum's second factor: a scale for the reflectance head on, and one for that at grazing angles.
vec2 weftSplitSum(float roughness, float nv) {
  vec4 r = roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
  return vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * max(nv, 0))) * r.x + r.y) + r.zw;
}

// Fdez-Agüera's term for light that bounces more than once.
vec3 weftBounced(vec3 f0, vec3 once, vec2 fit) {
  vec3 mean = f0 + (1 - f0) / 21;
  float lost = 1 - fit.x - fit.y;
  return once * mean * lost / (1 - mean * lost);
}

// The middle of a rough surface's reflection.
vec3 weftMirrored(vec3 normal, vec3 toEye, float roughness) { return normalize(mix(reflect(-toEye, normal), normal, roughness * roughness)); }

vec3 weftSkyLight(WeftSurface s, vec3 toEye) {
  vec2 fit = weftSplitSum(s.roughness, dot(s.normal, toEye));
  vec3 f0 = mix(vec3(0.04), s.baseColor.rgb, s.metallic), once = max(f0 * fit.x + fit.y, 0), again = weftBounced(f0, once, fit);
  vec3 diffuse = again + s.baseColor.rgb * (1 - s.metallic) * (1 - once - again);
  return once * weftSky(weftMirrored(s.normal, toEye, s.roughness), s.roughness) + diffuse * weftIrradiance(s.normal) * weftView.skyLight;
}

// Adds the sun and the lights to a sum.
vec3 weftAddLights(vec3 sum, WeftSurface s, vec3 toEye) {
  if (weftFaces(s, weftView.sunDirection)) {
    float sunlight = weftSunlight(weftPastItself(s.position, weftView.sunDirection), weftLitSide(s, weftView.sunDirection));
    sum += weftView.sunColor * sunlight * weftReflect(s, toEye, weftView.sunDirection);
  }
  if (!weftHasLights) return sum;
  for (uint i = weftView.firstLight; i < weftView.firstLight + weftView.directionalLights; i++) {
    sum += weftLights[i].color * weftReflect(s, toEye, -weftLights[i].direction);
  }
  if (weftView.binWords != 0) sum += weftBinnedLights(s, toEye);
  return sum;
}

#ifndef WEFT_FINISH
// All the light that leaves a surface for the camera, before exposure.
vec3 weftLight(WeftSurface s) {
  vec3 toEye = weftToEye(s.position), indirect = weftView.ambient * s.baseColor.rgb;
  if (weftHasSkyLight && weftView.skyLight > 0) indirect += weftSkyLight(s, toEye);
  return weftAddLights(s.emissive + indirect * (s.occlusion * weftOpenness()), s, toEye);
}
#endif

#endif
