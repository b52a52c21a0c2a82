#version 450
// Puts changed objects in their places in device memory. A workgroup takes a drawlist.Patch at a time.
// Neighbouring invocations read neighbouring rows of the changes, since each read crosses the bus.

layout(local_size_x = 64) in;
layout(push_constant) uniform Push { uint count; };
layout(set = 0, binding = 0, std430) readonly buffer Patches { uvec4 patches[]; };
layout(set = 0, binding = 1, std430) readonly buffer Changes { uvec4 changes[]; };
layout(set = 0, binding = 2, std430) writeonly buffer Objects { uvec4 objects[]; };
layout(set = 0, binding = 3, std430) buffer Poses { uvec4 poses[]; };

const uint PACKED = 1u << 31, HAS_COLUMN = 1u << 28, ANY_COLUMN = 7 * HAS_COLUMN;
const uint PAGE_ROWS = 16384, MATRIX_ROWS = 12288;
const uint POSITIONS = 0, ROTATIONS = 48, SCALES = 112, POSE_ROWS = 160; // A drawlist.WordPoses.
const uint COLUMN_STARTS[4] = {POSITIONS, ROTATIONS, SCALES, POSE_ROWS};

shared vec4 wordPoses[POSE_ROWS];

bool has(uvec2 mask, uint object) { return ((object < 32 ? mask.x : mask.y) >> object % 32 & 1) != 0; }

void copyRows(uint from, uint to, uvec2 mask) {
  uint rows = to % PAGE_ROWS < MATRIX_ROWS ? 3 : 1;
  for (uint row = gl_LocalInvocationID.x; row < 64 * rows; row += 64) {
    uint object = row / rows, below = (1u << object % 32) - 1;
    uint before = object < 32 ? bitCount(mask.x & below) : bitCount(mask.x) + bitCount(mask.y & below);
    uint source = (from & PACKED) != 0 ? from - PACKED + before * rows + row % rows : from + row;
    if (has(mask, object)) objects[to + row] = changes[source];
  }
}

// Fills wordPoses with the columns that were sent, which it also keeps, and with the kept ones for the rest.
void gatherPoses(uint from, uint word) {
  uint source = from % HAS_COLUMN, own = gl_LocalInvocationID.x;
  for (uint column = 0; column < 3; column++) {
    uint row = COLUMN_STARTS[column] + own, kept = word * POSE_ROWS + row;
    bool sent = (from & HAS_COLUMN << column) != 0;
    if (row < COLUMN_STARTS[column + 1]) {
      uvec4 value = sent ? changes[source + own] : poses[kept];
      if (sent) poses[kept] = value;
      wordPoses[row] = uintBitsToFloat(value);
    }
    if (sent) source += COLUMN_STARTS[column + 1] - COLUMN_STARTS[column];
  }
}

vec3 vectorOf(uint column, uint object) {
  uvec3 at = 4 * column + 3 * object + uvec3(0, 1, 2);
  return vec3(wordPoses[at.x / 4][at.x % 4], wordPoses[at.y / 4][at.y % 4], wordPoses[at.z / 4][at.z % 4]);
}

// The steps are those of geom.Affine.Compose, so that only the division may round differently.
void compose(uint object, uint to) {
  vec3 position = vectorOf(POSITIONS, object), scale = vectorOf(SCALES, object);
  float w = wordPoses[ROTATIONS + object].x;
  vec3 v = wordPoses[ROTATIONS + object].yzw;
  precise vec3 k = 2 / (w * w + v.x * v.x + v.y * v.y + v.z * v.z) * v;
  precise vec3 squares = k * v, kw = k * w;
  precise float xy = k.x * v.y, xz = k.x * v.z, yz = k.y * v.z;
  precise vec3 x = vec3(1 - squares.y - squares.z, xy - kw.z, xz + kw.y) * scale;
  precise vec3 y = vec3(xy + kw.z, 1 - squares.x - squares.z, yz - kw.x) * scale;
  precise vec3 z = vec3(xz - kw.y, yz + kw.x, 1 - squares.x - squares.y) * scale;
  objects[to] = floatBitsToUint(vec4(x, position.x));
  objects[to + 1] = floatBitsToUint(vec4(y, position.y));
  objects[to + 2] = floatBitsToUint(vec4(z, position.z));
}

void main() {
  for (uint i = gl_WorkGroupID.x; i < count; i += gl_NumWorkGroups.x) {
    uint from = patches[i].x, to = patches[i].y, object = gl_LocalInvocationID.x;
    uvec2 mask = patches[i].zw;
    if ((from & ANY_COLUMN) == 0) {
      copyRows(from, to, mask);
      continue;
    }
    gatherPoses(from, to / PAGE_ROWS * 64 + to % PAGE_ROWS / (64 * 3));
    barrier();
    if (has(mask, object)) compose(object, to + 3 * object);
    barrier();
  }
}
