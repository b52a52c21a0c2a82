#version 450
// Filters by hand. A sampler would reach across the edge of a region, and would let clear texels lend their colour.
#include "screen.glsl"
#define PASSED in
#include "canvas.glsl"

layout(set = 3, binding = 1) readonly buffer Glyphs { uint coverages[]; }; // Four to a word.

// Returns where this pixel's middle is on a pane.
vec2 placeOn(vec4 on) {
  vec2 from = gl_FragCoord.xy - on.xy;
  return vec2(dot(from, on.zw), dot(from, vec2(-on.w, on.z)));
}

// Returns the share of a pixel that lies between zero and a size.
float inside(vec2 at, vec2 size) {
  vec2 share = clamp(min(at + 0.5, size) - max(at - 0.5, 0), 0, 1);
  return share.x * share.y;
}

float ink(ivec2 at) {
  if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, ivec2(sizes.zw)))) return 0;
  uint offset = bitmap + at.y * int(sizes.z) + at.x;
  return float(coverages[offset / 4] >> offset % 4 * 8 & 255) / 255;
}

float letter(vec2 at) {
  float coverage;
  if (upright() && sizes.xy == sizes.zw) {
    coverage = ink(ivec2(at));
  } else {
    at = at * sizes.zw / sizes.xy - 0.5;
    ivec2 first = ivec2(floor(at));
    vec2 rows = mix(vec2(ink(first), ink(first + ivec2(0, 1))), vec2(ink(first + ivec2(1, 0)), ink(first + 1)), fract(at.x));
    coverage = mix(rows.x, rows.y, fract(at.y));
  }
  if (encodeSRGB || coverage <= 0 || coverage >= 1) return coverage;
  // Blending in linear light makes dark letters thin and light ones fat, beside those that fonts are designed for.
  float lightness = sqrt(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
  return mix(1 - pow(1 - coverage, 2.0), pow(coverage, 1.4), lightness);
}

// The texels of a level that may be read, and how many of them there are to one of the source's.
struct Level {
  int number;
  ivec2 first, last;
  vec2 scale;
};

// Finds the smallest level that has detail enough, and some texel made only of those from low to high.
Level chooseLevel(vec2 low, vec2 high, vec2 stride) {
  const float slack = 1.0 / 256;
  ivec2 full = textureSize(picture, 0);
  stride *= full / sizes.zw;
  float wanted = ceil(log2(max(max(min(stride.x, stride.y) / 4, max(stride.x, stride.y) / 8), 1)));
  for (int number = min(int(wanted), textureQueryLevels(picture) - 1); number > 0; number--) {
    ivec2 size = max(full >> number, 1);
    vec2 scale = size / sizes.zw;
    ivec2 first = ivec2(ceil(low * scale - slack)), end = min(ivec2(high * scale + slack), size);
    // Where a side was odd on the way down, a texel has a little of its neighbours.
    ivec2 spread = ivec2(notEqual(size << number, full));
    first += spread * ivec2(greaterThan(low, vec2(0)));
    end -= spread * ivec2(lessThan(high, sizes.zw));
    if (all(lessThan(first, end))) return Level(number, first, end - 1, scale);
  }
  vec2 scale = full / sizes.zw;
  ivec2 first = clamp(ivec2(low * scale + slack), ivec2(0), full - 1);
  return Level(0, first, clamp(ivec2(high * scale - slack), first, full - 1), scale);
}

// Averages what a pixel covers, in premultiplied colour. Over one texel, that is the bilinear filter.
vec4 average(vec2 middle, vec2 stride, Level level) {
  vec2 width = clamp(stride * level.scale, (kind & PIXELATED) != 0 ? 1.0 / 1024 : 1, 8);
  width *= 0.99; // So that rounding doesn't bring in a neighbour where texels and pixels line up.
  vec2 from = middle * level.scale - width / 2, to = from + width;
  ivec2 first = ivec2(floor(from)), last = min(ivec2(floor(to)), first + 8);
  vec4 sum = vec4(0);
  float total = 0;
  for (int y = first.y; y <= last.y; y++) {
    for (int x = first.x; x <= last.x; x++) {
      vec2 share = max(min(to, vec2(x, y) + 1) - max(from, vec2(x, y)), 1e-6);
      vec4 texel = max(texelFetch(picture, clamp(ivec2(x, y), level.first, level.last), level.number), 0);
      texel.a = min(texel.a, 1);
      if ((kind & PREMULTIPLIED) == 0) texel.rgb *= texel.a;
      sum += texel * share.x * share.y;
      total += share.x * share.y;
    }
  }
  return sum / total;
}

// Takes, along each axis, the value for the slice that a pixel is in.
vec2 bySlice(bvec2 before, bvec2 after, vec2 first, vec2 middle, vec2 last) { return mix(mix(middle, first, before), last, after); }

// A panel is one sprite, so that there are no edges between its nine slices.
vec4 image(vec2 at) {
  vec2 size = sizes.xy;
  at = mix(at, size - at, notEqual(kind & uvec2(FLIPPED_X, FLIPPED_Y), uvec2(0)));
  at = clamp(at, size * 1e-6, size * (1 - 1e-6));
  bvec2 before = lessThan(at, rim.xy), after = greaterThan(at, size - rim.zw);
  vec2 start = bySlice(before, after, vec2(0), rim.xy, size - rim.zw);
  vec2 pixels = bySlice(before, after, rim.xy, size - rim.xy - rim.zw, rim.zw);
  vec2 low = bySlice(before, after, region.xy, region.xy + border.xy, region.zw - border.zw);
  vec2 high = bySlice(before, after, region.xy + border.xy, region.zw - border.zw, region.zw);
  vec2 stride = (high - low) / max(pixels, 1e-3);
  return average(low + (at - start) * stride, stride, chooseLevel(low, high, stride));
}

void main() {
  vec2 at = placeOn(pane);
  vec4 shown = color;
  if (kind == LETTER) {
    shown.a *= letter(at);
  } else if (!upright()) {
    shown.a *= inside(at, sizes.xy);
  }
  if ((kind & IMAGE) != 0) {
    vec4 texel = image(at);
    // Light that a view has added covers nothing, but shows.
    if ((kind & PREMULTIPLIED) != 0) texel.a = max(texel.a, min(max(texel.r, max(texel.g, texel.b)), 1));
    shown *= vec4(texel.rgb / max(texel.a, 1e-6), texel.a);
  }
  if (clipSize.x > 0) shown.a *= inside(placeOn(clip), clipSize);
  if (any(lessThan(gl_FragCoord.xy, bounds.xy)) || any(greaterThan(gl_FragCoord.xy, bounds.zw))) shown.a = 0;
  show(shown.rgb, shown.a);
}
