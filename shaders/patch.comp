#version 450
// Puts changed objects in their places in device memory. A workgroup takes a drawlist.Patch at a time.

layout(local_size_x = 64) in;
layout(push_constant) uniform Push { uint count; };
layout(set = 0, binding = 0, std430) readonly buffer Patches { uvec4 patches[]; };
layout(set = 0, binding = 1, std430) readonly buffer Changes { uvec4 changes[]; };
layout(set = 0, binding = 2, std430) writeonly buffer Objects { uvec4 objects[]; };

const uint PACKED = 1u << 31, PAGE_ROWS = 16384, MATRIX_ROWS = 12288;

void main() {
  for (uint i = gl_WorkGroupID.x; i < count; i += gl_NumWorkGroups.x) {
    uint from = patches[i].x, to = patches[i].y;
    uvec2 mask = patches[i].zw;
    uint rows = to % PAGE_ROWS < MATRIX_ROWS ? 3 : 1;
    // Neighbouring invocations read neighbouring rows, since each read crosses the bus.
    for (uint row = gl_LocalInvocationID.x; row < 64 * rows; row += 64) {
      uint object = row / rows, bits = object < 32 ? mask.x : mask.y, bit = 1u << object % 32;
      uint before = bitCount(bits & (bit - 1)) + (object < 32 ? 0 : bitCount(mask.x));
      uint source = (from & PACKED) != 0 ? from - PACKED + before * rows + row % rows : from + row;
      if ((bits & bit) != 0) objects[to + row] = changes[source];
    }
  }
}
