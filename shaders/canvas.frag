#version 450
// Filters by hand, from the first level. Samplers and mipmaps reach across the edge of a region, and let clear texels
// lend their colour.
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

// Averages, in premultiplied colour, what a pixel covers of the texels from low to high. Over one texel that is the
// bilinear filter. Over too many to read, it takes a sample from each cell of a grid, at places that don't line up.
vec4 average(vec2 middle, vec2 stride, vec2 low, vec2 high) {
  const float most = 8, slack = 1.0 / 256;
  ivec2 size = textureSize(picture, 0);
  vec2 scale = size / sizes.zw; // Below 1 where the device has had to shrink the texture.
  ivec2 lowest = clamp(ivec2(low * scale + slack), ivec2(0), size - 1), highest = clamp(ivec2(high * scale - slack), lowest, size - 1);
  // A little less, so that rounding doesn't bring in a neighbour where texels and pixels line up.
  vec2 width = max(stride * scale, (kind & PIXELATED) != 0 ? 1.0 / 1024 : 1) - min(stride * scale, 1) / 128;
  vec2 from = middle * scale - width / 2, to = from + width;
  bvec2 sparse = greaterThan(width, vec2(most));
  vec2 count = mix(floor(to) - floor(from) + 1, vec2(most), sparse);
  vec4 sum = vec4(0);
  float total = 0;
  for (int y = 0; y < int(min(count.y, most + 1)); y++) {
    for (int x = 0; x < int(min(count.x, most + 1)); x++) {
      vec2 at = floor(from) + vec2(x, y), share = max(min(to, at + 1) - max(from, at), 1e-6);
      at = mix(at, from + (vec2(x, y) + (vec2(y, x) + 0.5) / count.yx) * width / most, sparse);
      share = mix(share, vec2(1), sparse);
      vec4 texel = max(texelFetch(picture, clamp(ivec2(floor(at)), lowest, highest), 0), 0);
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
  return average(low + (at - start) * stride, stride, low, high);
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
