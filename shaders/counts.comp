#version 450
// Hands the CPU what cull.comp has counted, and starts again from zero.

layout(local_size_x = 4) in;
layout(set = 0, binding = 0, std430) buffer Counts { uint counts[]; };
layout(set = 0, binding = 1, std430) writeonly buffer Results { uint results[]; };

void main() {
  uint i = gl_LocalInvocationID.x;
  results[i] = counts[i];
  counts[i] = 0;
}
