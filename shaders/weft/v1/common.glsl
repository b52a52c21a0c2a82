// What both stages of a material can read. docs/shaders.md describes version 1 of this interface.
// A module compiled against it works in every later weft, so nothing here may move.
#ifndef WEFT_COMMON
#define WEFT_COMMON

#define WEFT_VERSION 1

const uint WEFT_NONE = 0xFFFFFFFFu;
const float WEFT_PI = 3.14159265;

// What the pipeline was built for. Branches on these cost nothing.
layout(constant_id = 0) const uint weftClass = 0;
layout(constant_id = 1) const uint weftVariant = 0;

const bool weftUnlit = (weftClass & 0x80u) != 0;
const bool weftMasked = (weftClass & 0x200u) != 0;
const bool weftBlended = (weftClass & 0x400u) != 0;
const bool weftGlass = (weftClass & 0x2000u) != 0;
const bool weftAdditive = (weftClass & 0x4000u) != 0;
const bool weftBillboard = (weftClass & 0x20000u) != 0;
const bool weftUpright = (weftClass & 0x40000u) != 0;
const bool weftWide = (weftVariant & 1u) != 0;       // The mesh has a skin, morph targets or a second UV set.
const bool weftFlat = (weftVariant & 2u) != 0;       // It has no normals.
const bool weftThin = (weftVariant & 4u) != 0;       // It is lines or points.
const bool weftClipped = (weftVariant & 8u) != 0;    // The view has clip planes.
const bool weftShadowPass = (weftVariant & 16u) != 0; // A shadow map is being drawn, by the vertex stage alone.
// What the view may have. Code for the rest is left out of the pipeline.
const bool weftHasLights = (weftVariant & 0x20u) == 0;
const bool weftHasSunShadows = (weftVariant & 0x40u) == 0;
const bool weftHasSpotShadows = (weftVariant & 0x80u) == 0;
const bool weftHasFog = (weftVariant & 0x100u) == 0;
const bool weftHasSkyLight = (weftVariant & 0x200u) == 0;
const bool weftHasDebugShading = (weftVariant & 0x400u) == 0;
const bool weftHasPanorama = (weftVariant & 0x8000u) == 0;
const bool weftHasPointShadows = (weftVariant & 0x10000u) == 0;
const bool weftHasAmbientOcclusion = (weftVariant & 0x20000u) == 0;
const bool weftDeviceClips = (weftVariant & 0x800u) != 0; // The planes are applied before the fragment stage.
const uint weftMoreJoints = weftVariant >> 12 & 3u;        // Sets of four, beyond the first.
const bool weftMoreMorphs = (weftVariant & 0x4000u) != 0; // Morph targets change more than positions and normals.

const uint WEFT_LIT = 0, WEFT_BASE_COLOR = 1, WEFT_NORMALS = 2;

struct WeftShadow {
  mat4 clipFromWorld;
  float texel; // Its width in metres; for a spot, at one metre.
  float layer; // Negative if nothing casts a shadow in it.
};

// The faces of a cube, in two rows of three.
struct WeftPointShadow {
  float depthBias, depthScale, layer;
  uint faces; // A bit for each that has a caster.
};

layout(set = 0, binding = 0, std140) uniform WeftView {
  // Lavapipe 22 compiles a stage again in every frame, and leaks it, if it reads this and also branches on the view alone.
  mat4 clipFromWorld;
  vec3 eye;
  float time; // Seconds of game time.
  vec3 forward;
  uint orthographic;
  vec3 right;
  float exposure;
  vec3 down;
  uint shading;
  vec2 size; // Pixels.
  vec2 origin;
  vec4 background;
  vec4 clipPlanes[4];

  vec3 sunDirection; // Towards the sun.
  float skyLight;
  vec3 sunColor; // Lux.
  uint toneMap;
  vec4 skyColors[4];
  vec3 ambient;
  uint override;
  vec3 fogColor;
  uint fogFromSky;

  float fogStart, fogScale;
  float sliceScale, sliceBias;
  uint firstLight, directionalLights;
  uint firstBin, binWords;
  vec2 screen;
  float shadowTexel;
  uint sunShadows;
  WeftShadow shadows[12]; // Four cascades, then the spots.
  vec4 cascadeOrigins[4]; // In clip space. A map moves in long steps, and the part of it that is used moves smoothly.
  WeftPointShadow pointShadows[4];
  vec4 panorama; // The cosine and sine of its rotation, its strength and its blur.
  vec2 shift;    // Where forward meets the picture, in clip space.
  float ambientOcclusion;
} weftView;

struct WeftMapping {
  vec3 u;
  uint source;
  vec3 v;
  uint spare;
};

struct WeftMaterial {
  vec4 baseColor;
  vec3 emissive;
  float alphaCutoff;
  float metallic, roughness, normalScale, occlusion;
  vec4 parameters[4];
  WeftMapping mappings[5];
};

layout(set = 0, binding = 2, std430) readonly buffer WeftMaterials { WeftMaterial weftMaterials[]; };

// Surface.ShaderMaps. One that the material lacks is white.
layout(set = 1, binding = 5) uniform sampler2D weftMap0;
layout(set = 1, binding = 6) uniform sampler2D weftMap1;
layout(set = 1, binding = 7) uniform sampler2D weftMap2;

// Keeps exposed light within what a view's picture can hold. Samples are averaged before tone mapping,
// so one that is far beyond white would also make its edge jagged.
vec3 weftLimit(vec3 color) {
  color = max(color, 0);
  return color * min(1, 32 / max(max(color.r, color.g), max(color.b, 1)));
}

// Brings a line or a point towards the eye, in depth alone, so that a surface on which it lies doesn't break it up.
// It may be half a pixel beside its true place, so this is enough for slopes of up to 5.
vec4 weftLiftLine(vec4 clip) {
  float lift = 5 * length(weftView.down) / weftView.size.y; // In metres, or for a perspective as a share of the distance.
  vec4 depthRow = transpose(weftView.clipFromWorld)[2];
  clip.z += mix(min(lift, 0.02) * dot(depthRow, vec4(weftView.eye, 1)), lift * length(depthRow.xyz), weftView.orthographic != 0);
  return clip;
}

// The offset from forward of what a place in clip space shows: at a distance of 1, or for an orthographic view at any.
vec3 weftAcross(vec2 clip) { return (clip.x - weftView.shift.x) * weftView.right + (clip.y - weftView.shift.y) * weftView.down; }

// The point that a pixel shows, at some depth in metres along forward.
vec3 weftPointAt(vec2 pixel, float depth) {
  return weftView.eye + depth * weftView.forward + weftAcross(2 * pixel / weftView.size - 1) * (weftView.orthographic != 0 ? 1 : depth);
}

// Colours in vertices and tints are stored as square roots.
vec4 weftDecodeColor(vec4 stored) { return vec4(stored.rgb * stored.rgb, stored.a); }

#endif
