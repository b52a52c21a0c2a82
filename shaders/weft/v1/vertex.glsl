// For a material's vertex shader: weftEmit(weftVertex()) is the standard one.
#ifndef WEFT_VERTEX
#define WEFT_VERTEX

#include "common.glsl"

layout(location = 0) in vec3 weftInPosition; // In the mesh's own space.
layout(location = 1) in vec2 weftInNormal;
layout(location = 2) in vec4 weftInTangent;
layout(location = 3) in vec2 weftInUV;
layout(location = 4) in vec4 weftInColor;
layout(location = 5) in vec2 weftInUV2;
layout(location = 6) in uvec4 weftInJoints;
layout(location = 7) in vec4 weftInWeights;
layout(location = 8) in uint weftInDeltasBack;
layout(location = 9) in uint weftInDeltas;
layout(location = 10) in uint weftInSlot;

// A material's own stages may pass values in locations 6 to 10. The rest are weft's.
layout(location = 0) out vec3 weftPosition;
layout(location = 1) out vec3 weftNormal;
layout(location = 2) out vec4 weftTangent;
layout(location = 3) out vec4 weftUVs;
layout(location = 4) centroid out vec4 weftColor;
layout(location = 5) flat out uint weftMaterialIndex;
layout(location = 11) out vec4 weftMapUVs[3]; // Those of the standard maps, two to a vector.

// A page of 4,096 objects is their matrices, three rows each, and then a row each of material, tint, joints and weights.
layout(set = 0, binding = 1, std430) readonly buffer WeftObjects { uvec4 weftObjects[]; };
layout(set = 0, binding = 3, std430) readonly buffer WeftDeforms { vec4 weftDeforms[]; };
// The buffer that holds the mesh, in which morph deltas lie before the vertices.
layout(set = 2, binding = 0, std430) readonly buffer WeftGeometry { uvec4 weftGeometry[]; };

// A vertex in the world, after morphing and skinning.
struct WeftVertex {
  vec3 position;
  vec3 normal;
  vec4 tangent; // All zero if the mesh has none.
  vec2 uv, uv2;
  vec4 color; // Times the object's tint.
};

uvec4 weftObject() { return weftObjects[(weftInSlot >> 12) * 16384u + 12288u + (weftInSlot & 4095u)]; }

uint weftOwnMaterial() { return weftView.override != WEFT_NONE ? weftView.override : weftObject().x; }

// Surface.Parameters.
vec4 weftParameter(int i) { return weftMaterials[weftOwnMaterial()].parameters[i]; }

// The object's matrix, as rows: a point goes into the world as vec4(point, 1) * rows.
mat3x4 weftRows() {
  uint at = (weftInSlot >> 12) * 16384u + (weftInSlot & 4095u) * 3u;
  return mat3x4(uintBitsToFloat(weftObjects[at]), uintBitsToFloat(weftObjects[at + 1]), uintBitsToFloat(weftObjects[at + 2]));
}

vec3 weftUnfold(vec2 octahedral) {
  vec3 n = vec3(octahedral, 1 - abs(octahedral.x) - abs(octahedral.y));
  float fold = max(-n.z, 0);
  n.xy += mix(vec2(fold), vec2(-fold), greaterThanEqual(n.xy, vec2(0)));
  return normalize(n);
}

// A vertex's rows of weftGeometry are a delta for each morph target, then two more for each if weftMoreMorphs,
// and then its further joints.
uint weftFirstDelta() { return uint(gl_VertexIndex) * 4u - weftInDeltasBack; }

float weftMorphWeight(uint at) { return weftDeforms[at >> 2][at & 3u]; }

vec3 weftUnpackTurn(uint stored) {
  int bits = int(stored);
  return (2.0 / 511) * vec3(bitfieldExtract(bits, 0, 10), bitfieldExtract(bits, 10, 10), bitfieldExtract(bits, 20, 10));
}

void weftMorph(uint weights, inout vec3 position, inout vec3 normal) {
  for (uint i = 0; i < weftInDeltas; i++) {
    float weight = weftMorphWeight(weights + i);
    if (weight != 0) {
      uvec4 delta = weftGeometry[weftFirstDelta() + i];
      position += weight * uintBitsToFloat(delta.xyz);
      normal += weight * weftUnpackTurn(delta.w);
    }
  }
}

void weftMorphMore(uint weights, inout vec3 tangent, inout vec4 color, inout vec4 uvs) {
  for (uint i = 0; i < weftInDeltas; i++) {
    float weight = weftMorphWeight(weights + i);
    uint at = weftFirstDelta() + weftInDeltas + 2 * i;
    uvec4 delta = weftGeometry[at];
    tangent += weight * weftUnpackTurn(delta.x);
    color += weight * vec4(unpackSnorm2x16(delta.y), unpackSnorm2x16(delta.z));
    uvs += weight * uintBitsToFloat(weftGeometry[at + 1]);
  }
  color = clamp(color, 0, 1);
}

void weftAddJoints(uint palette, uvec4 joints, vec4 weights, inout mat4 skin) {
  for (int i = 0; i < 4; i++) {
    uint at = palette + 3u * joints[i];
    for (int row = 0; row < 3; row++) skin[row] += weights[i] * weftDeforms[at + row];
  }
}

// The first four weights sum to 1 by themselves, and give way to any further ones.
mat3x4 weftSkin(uint palette, mat3x4 rows) {
  mat4 skin = mat4(vec4(0), vec4(0), vec4(0), vec4(0, 0, 0, 1));
  float left = 1;
  for (uint set = 0; set < weftMoreJoints; set++) {
    uvec4 more = weftGeometry[weftFirstDelta() + weftInDeltas * (weftMoreMorphs ? 3 : 1) + set];
    vec4 weights = vec4(unpackUnorm2x16(more.z), unpackUnorm2x16(more.w));
    weftAddJoints(palette, more.xxyy >> uvec4(0, 16, 0, 16) & 0xFFFFu, weights, skin);
    left -= dot(weights, vec4(1));
  }
  weftAddJoints(palette, weftInJoints, weftInWeights * left, skin);
  return skin * rows;
}

// A billboard's matrix keeps its place, its scales and its handedness.
mat3x4 weftFacing(mat3x4 rows) {
  mat4x3 m = transpose(rows);
  vec3 up = -normalize(weftView.down), back = -weftView.forward;
  if (weftUpright) {
    up = normalize(m[1]);
    vec3 level = back - up * dot(back, up);
    back = normalize(dot(level, level) > 1e-8 ? level : weftView.down);
  }
  float handedness = determinant(mat3(m)) < 0 ? -1 : 1;
  return transpose(mat4x3(cross(up, back) * length(m[0]) * handedness, up * length(m[1]), back * length(m[2]), m[3]));
}

WeftVertex weftVertex() {
  uvec4 object = weftObject();
  mat3x4 rows = weftBillboard ? weftFacing(weftRows()) : weftRows();
  vec3 position = weftInPosition, normal = weftUnfold(weftInNormal);
  if (weftWide && object.w != WEFT_NONE) weftMorph(object.w, position, normal);
  vec3 tangent = weftInTangent.xyz;
  vec4 color = weftDecodeColor(weftInColor), uvs = vec4(weftInUV, weftWide ? weftInUV2 : weftInUV);
  if (weftMoreMorphs && object.w != WEFT_NONE) weftMorphMore(object.w, tangent, color, uvs);
  if (weftWide && object.z != WEFT_NONE) rows = weftSkin(object.z, rows);

  // Cofactors transform normals as the inverse transpose does, but for the determinant's size and sign.
  vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
  float handedness = dot(x, cofactors[0]) < 0 ? -1 : 1;
  normal = normal * cofactors;
  normal *= handedness / max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-37));

  WeftVertex v;
  v.position = vec4(position, 1) * rows;
  v.normal = normal * inversesqrt(max(dot(normal, normal), 1e-12));
  v.tangent = weftInTangent.w == 0 ? vec4(0) : vec4(normalize(vec4(tangent, 0) * rows), weftInTangent.w * handedness);
  v.uv = uvs.xy;
  v.uv2 = uvs.zw;
  v.color = color * weftDecodeColor(unpackUnorm4x8(object.y));
  return v;
}

// Coordinates in screen space are left multiplied by w, so that they interpolate; their map's bit goes in projected.
vec2 weftMapUV(WeftVertex v, int map, inout float projected) {
  if ((weftClass >> map & 1u) == 0) return vec2(0);
  WeftMapping m = weftMaterials[weftOwnMaterial()].mappings[map];
  vec3 uv = vec3(m.source == 1 ? v.uv2 : v.uv, 1);
  if (m.source == 2) {
    uv = vec3((gl_Position.xy + gl_Position.w) / 2, gl_Position.w);
    projected += 1 << map;
  }
  return vec2(dot(uv, m.u), dot(uv, m.v));
}

// Writes every output that weft needs.
void weftEmit(WeftVertex v) {
  gl_Position = weftView.clipFromWorld * vec4(v.position, 1);
  if (weftThin) gl_Position = weftLiftLine(gl_Position);
  gl_PointSize = weftThin ? max(uintBitsToFloat(weftMaterials[weftOwnMaterial()].mappings[1].spare), 1) : 1;
  weftPosition = v.position;
  weftNormal = v.normal;
  weftTangent = v.tangent;
  weftUVs = vec4(v.uv, v.uv2);
  weftColor = v.color;
  weftMaterialIndex = weftOwnMaterial();
  float projected = 0.5; // Half way between whole numbers, where interpolation cannot tip it over.
  weftMapUVs[0] = vec4(weftMapUV(v, 0, projected), weftMapUV(v, 1, projected));
  weftMapUVs[1] = vec4(weftMapUV(v, 2, projected), weftMapUV(v, 3, projected));
  weftMapUVs[2] = vec4(weftMapUV(v, 4, projected), projected, gl_Position.w);
}

#endif
