// Makes a level of a depth pyramid. Each texel is the farthest of the four below it.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 1, r32f) writeonly uniform image2D level;

float farthestAt(ivec2 at);

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(at, imageSize(level)))) return;
  float farthest = 1;
  for (int i = 0; i < 4; i++) farthest = min(farthest, farthestAt(2 * at + ivec2(i & 1, i >> 1)));
  imageStore(level, at, vec4(farthest));
}
