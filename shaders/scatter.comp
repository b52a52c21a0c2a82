#version 450
// Writes one attribute of some vertices into a block of meshes. A workgroup takes one of upload's scatterJobs.

layout(local_size_x = 64) in;
layout(push_constant) uniform Push { uint firstJob; };
layout(set = 0, binding = 0, std430) readonly buffer Staging { uint staged[]; };
layout(set = 0, binding = 1, std430) writeonly buffer Meshes { uint meshes[]; };

void main() {
  uint job = 4 * (firstJob + gl_WorkGroupID.x);
  uint from = staged[job], to = staged[job + 1], vertices = staged[job + 2];
  uint width = staged[job + 3] & 0xFFFFu, stride = staged[job + 3] >> 16;
  for (uint vertex = gl_LocalInvocationID.x; vertex < vertices; vertex += 64) {
    for (uint word = 0; word < width; word++) meshes[to + vertex * stride + word] = staged[from + vertex * width + word];
  }
}
