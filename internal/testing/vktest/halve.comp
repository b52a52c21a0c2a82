#version 450
// Stores half of one image in another, and adds one to a counter.
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) uniform sampler2D from;
layout(binding = 1, rgba8) uniform writeonly image2D to;
layout(binding = 2) buffer Counter { uint count; };

void main() {
  imageStore(to, ivec2(gl_GlobalInvocationID.xy), textureLod(from, vec2(0.5), 0) / 2);
  if (gl_GlobalInvocationID.xy == uvec2(0)) count++;
}
