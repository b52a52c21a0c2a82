#define STANDARD in
#include "standard.glsl"

vec4 sampleInside(sampler2D picture, int map);
#define WEFT_SAMPLE(picture, map) sampleInside(picture, map)
#include "weft/v1/fragment.glsl"

layout(constant_id = 2) const bool multisampled = false;
// A blended surface is drawn in two parts: where it is solid, with depth, and then the rest.
layout(constant_id = 3) const uint part = 0;
const uint WHOLE = 0, SOLID = 1, SEE_THROUGH = 2;
const float SOLID_ALPHA = 0.998;

// With MSAA a pixel's centre may lie beyond the triangle, and so in the next tile of an atlas. The centroid doesn't,
// but it is too uneven to choose a mipmap by.
vec4 sampleInside(sampler2D picture, int map) {
  vec2 centre = weftMapUV(map);
  if (!multisampled) return texture(picture, centre);
  vec2 inner = map % 2 == 0 ? innerUVs[map / 2].xy : innerUVs[map / 2].zw;
  bool onScreen = (uint(weftMapUVs[2].z) >> map & 1u) != 0;
  return textureGrad(picture, onScreen ? centre : inner, dFdx(centre), dFdy(centre));
}

// The surface, if it is in the part that is being drawn.
WeftSurface partOfSurface() {
  WeftSurface s = weftSurface();
  if (part != WHOLE && (s.baseColor.a >= SOLID_ALPHA) != (part == SOLID)) discard;
  if (part != WHOLE && entry >> 30 == (gl_FrontFacing ? 1 : 2)) discard;
  if (part == SOLID) s.baseColor.a = 1;
  if (weftBillboard) weftOwnReach = distance(weftPosition, placeAndScale.xyz);
  return s;
}
