#version 450
// Culls a list. A workgroup takes a run at a time, and packs the objects that pass in their order, so that the picture
// is the one that culling on the CPU gives.

layout(local_size_x = 64) in;

const uint SHADOW = 0, FRUSTUM = 1, OCCLUDERS = 2, UNHIDDEN = 3; // As in passes/cull.go.
layout(push_constant) uniform Push {
  uint firstRun, runs, offset, view, phase;
  float depthStep;
  int levels;
};

struct Command { uint indices, instances, firstIndex, vertexOffset, firstInstance; };

const uint OCCLUDES = 1, LOOSE = 2; // As in indirect/batch.go.
struct Batch {
  vec3 center;
  uint flags;
  vec3 extent;
  uint triangles;
  Command command;
};

layout(set = 0, binding = 0, std430) readonly buffer Views { vec4 views[]; };
layout(set = 0, binding = 1, std430) readonly buffer Objects { uvec4 objects[]; };
layout(set = 0, binding = 2, std430) readonly buffer Spheres { vec4 spheres[]; };
layout(set = 0, binding = 3, std430) readonly buffer Batches { Batch batches[]; };
layout(set = 0, binding = 4, std430) readonly buffer Candidates { uint candidates[]; };
layout(set = 0, binding = 5, std430) buffer History { uint history[]; };
layout(set = 0, binding = 6, std430) writeonly buffer Instances { uint instances[]; };
layout(set = 0, binding = 7, std430) writeonly buffer Commands { Command commands[]; };
layout(set = 0, binding = 8, std430) buffer Counts { uint outsideCount, hiddenCount, drawnCount, triangleCount; };
layout(set = 0, binding = 9) uniform sampler2D pyramid;

const uint NONE = 0xFFFFFFFFu;
const uint SIZE = 8, CLIP_PLANES = 10; // Vectors into WeftView.
const uint WAS_HIDDEN = 0x48494445u;   // Anything else counts as seen, so new memory needs no clearing.
const uint PASSED = 0, OUTSIDE = 1, HIDDEN = 2;

// An oriented box is three half-axes and a centre. These are in the world.
mat4 boundsOf(uint id, Batch batch) {
  uint page = (id >> 12) * 16384u, at = page + (id & 4095u) * 3u;
  uvec2 deforms = objects[page + 12288u + (id & 4095u)].zw;
  if (deforms != uvec2(NONE)) {
    mat4 box = mat4(spheres[id].w);
    box[3] = vec4(spheres[id].xyz, 1);
    return box;
  }
  mat4 box = transpose(mat4(uintBitsToFloat(objects[at]), uintBitsToFloat(objects[at + 1]), uintBitsToFloat(objects[at + 2]), vec4(0, 0, 0, 1)));
  return mat4(box[0] * batch.extent.x, box[1] * batch.extent.y, box[2] * batch.extent.z, box * vec4(batch.center, 1));
}

bool behind(vec4 plane, mat4 box, float slack) {
  vec4 reach = plane * box;
  return reach.w + dot(abs(reach.xyz), vec3(1)) + slack * length(plane.xyz) < 0;
}

// The pyramid's first level has a texel for four pixels. At most four texels each way are read.
bool hidden(ivec4 pixels, float nearest) {
  ivec2 size = pixels.zw - pixels.xy;
  int level = clamp(findMSB(max(size.x, size.y) / 3), 0, levels - 1);
  ivec4 texels = pixels >> level + 1;
  for (int y = texels.y; y <= texels.w; y++) {
    for (int x = texels.x; x <= texels.z; x++) {
      if (texelFetch(pyramid, ivec2(x, y), level).r <= nearest) return false;
    }
  }
  return true;
}

uint judge(uint id, Batch batch) {
  mat4 clipFromWorld = mat4(views[view], views[view + 1], views[view + 2], views[view + 3]), rows = transpose(clipFromWorld);
  mat4 box = boundsOf(id, batch);
  float slack = 1e-6 * length(box[3].xyz); // Metres by which a vertex shader may round otherwise.
  for (int i = 0; i < 3; i++) {
    if (behind(rows[3] - rows[i], box, slack) || behind(i == 2 ? rows[2] : rows[3] + rows[i], box, slack)) return OUTSIDE;
  }
  for (uint i = 0; i < 4; i++) {
    if (behind(views[view + CLIP_PLANES + i], box, slack)) return OUTSIDE;
  }
  if (phase < OCCLUDERS || (batch.flags & LOOSE) != 0) return PASSED;

  mat4 seen = clipFromWorld * box;
  vec2 slackZW = slack * vec2(length(rows[2].xyz), -length(rows[3].xyz)), size = views[view + SIZE].xy;
  vec3 low = vec3(1e30), high = vec3(-1e30);
  for (int i = 0; i < 8; i++) {
    vec4 corner = seen * vec4(vec3(i & 1, i >> 1 & 1, i >> 2) * 2 - 1, 1) + vec4(0, 0, slackZW);
    bool ahead = corner.w > 0 && corner.z < corner.w;
    low = min(low, ahead ? corner.xyz / corner.w : vec3(-1));
    high = max(high, ahead ? corner.xyz / corner.w : vec3(1));
  }
  vec4 pixels = clamp((vec4(low.xy, high.xy) * 0.5 + 0.5) * size.xyxy + vec4(-1, -1, 1, 1), vec4(0), size.xyxy - 1);
  if (phase == UNHIDDEN) return hidden(ivec4(pixels), high.z * 1.0001 + depthStep) ? HIDDEN : PASSED;

  // An occluder is drawn twice, which must be cheap for what it hides.
  float area = (pixels.z - pixels.x) * (pixels.w - pixels.y);
  bool worthwhile = area > max(2 * batch.triangles, 64) || area > size.x * size.y / 16;
  return worthwhile && history[offset + id] != WAS_HIDDEN ? PASSED : HIDDEN;
}

shared uint passed[2], culled[3];

void main() {
  uint lane = gl_LocalInvocationID.x, bit = 1u << lane % 32;
  if (lane < 3) culled[lane] = 0;
  for (uint run = gl_WorkGroupID.x; run < runs; run += gl_NumWorkGroups.x) {
    Batch batch = batches[firstRun + run];
    uint first = offset + batch.command.firstInstance, kept = 0;
    uint count = phase == OCCLUDERS && (batch.flags & OCCLUDES) == 0 ? 0 : batch.command.instances;
    for (uint done = 0; done < count; done += 64) {
      if (lane < 2) passed[lane] = 0;
      barrier();
      uint id = NONE, verdict = OUTSIDE;
      if (done + lane < count) {
        id = candidates[first + done + lane];
        verdict = judge(id, batch);
        if (phase == UNHIDDEN) history[offset + id] = verdict == HIDDEN ? WAS_HIDDEN : 0;
        if (verdict == PASSED) atomicOr(passed[lane / 32], bit);
        atomicAdd(culled[verdict], 1);
      }
      barrier();
      uint before = bitCount(passed[lane / 32] & bit - 1) + (lane < 32 ? 0 : bitCount(passed[0]));
      if (verdict == PASSED) instances[first + kept + before] = id;
      kept += bitCount(passed[0]) + bitCount(passed[1]);
      barrier();
    }
    if (lane == 0) {
      batch.command.instances = kept;
      commands[firstRun + run] = batch.command;
      if (kept > 0) atomicAdd(triangleCount, kept * batch.triangles);
    }
  }
  if (lane == 0 && (phase == FRUSTUM || phase == UNHIDDEN)) {
    atomicAdd(drawnCount, culled[PASSED]);
    atomicAdd(outsideCount, culled[OUTSIDE]);
    atomicAdd(hiddenCount, culled[HIDDEN]);
  }
}
