// Turns a stream into Vulkan commands. `a` is always one command's arguments.
#include <string.h>

#include "bridge.h"

static float number(uint64_t word) {
  u32 bits = word;
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static VkRect2D rectangle(const uint64_t *a) { return (VkRect2D){{a[0], a[1]}, {a[2], a[3]}}; }

static VkClearValue clear_value(const uint64_t *a) { return (VkClearValue){{number(a[0]), number(a[1]), number(a[2]), number(a[3])}}; }

static void bind_set(const Bridge *b, Handle c, u32 bind_point, const uint64_t *a, u32 count) {
  u32 offsets[MAX_DYNAMIC_OFFSETS];
  for (u32 i = 3; i < count; i++) offsets[i - 3] = a[i];
  b->CmdBindDescriptorSets(c, bind_point, a[0], a[1], 1, &a[2], count - 3, offsets);
}

// The hot loop. Everything is copied out first, so that nothing is reloaded between calls.
static void draw_each(const Bridge *b, Handle c, const uint64_t *a) {
  void (*const draw)(Handle, u32, u32, u32, int32_t, u32) = b->CmdDrawIndexed;
  const u32 indices = a[0], first_index = a[2], end = a[4] + a[1];
  const int32_t vertex_offset = a[3];
  for (u32 instance = a[4]; instance != end; instance++) draw(c, indices, 1, first_index, vertex_offset, instance);
}

static void push(const Bridge *b, Handle c, const uint64_t *a, u32 count) {
  u32 words[MAX_PUSH_WORDS];
  for (u32 i = 2; i < count; i++) words[i - 2] = a[i];
  b->CmdPushConstants(c, a[0], a[1], 0, (count - 2) * sizeof(u32), words);
}

static void begin_pass(const Bridge *b, Handle c, const uint64_t *a, u32 count, u32 contents) {
  // Depth follows the colours, and clears to 0: the far plane.
  VkClearValue clear[MAX_COLORS + 1] = {0};
  for (u32 i = 1; i < count / 4; i++) clear[i - 1] = clear_value(a + 4 * i);
  VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, a[0], a[1], {{0, 0}, {a[2], a[3]}}, MAX_COLORS + 1, clear};
  b->CmdBeginRenderPass(c, &info, contents);
}

static VkBufferImageCopy image_region(const uint64_t *a) {
  return (VkBufferImageCopy){a[2], 0, 0, {a[3], a[4], a[9], 1}, {a[5], a[6], 0}, {a[7], a[8], 1}};
}

// Every barrier starts with its source and destination stages, then their accesses.
static void buffer_barrier(const Bridge *b, Handle c, const uint64_t *a) {
  u32 from = a[4] ? b->transfer_family : ~0u, to = a[4] ? b->graphics_family : ~0u;
  VkBufferMemoryBarrier barrier = {VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER, NULL, a[2], a[3], from, to, a[5], a[6], a[7]};
  b->CmdPipelineBarrier(c, a[0], a[1], 0, 0, NULL, 1, &barrier, 0, NULL);
}

static void image_barrier(const Bridge *b, Handle c, const uint64_t *a) {
  u32 from = a[4] ? b->transfer_family : ~0u, to = a[4] ? b->graphics_family : ~0u;
  VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, NULL, a[2], a[3], a[6], a[7], from, to, a[5], {a[8], 0, a[9], 0, a[10]}};
  b->CmdPipelineBarrier(c, a[0], a[1], 0, 0, NULL, 0, NULL, 1, &barrier);
}

static void transitions(const Bridge *b, Handle c, const uint64_t *a, u32 count) {
  VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, a[2], a[3]};
  VkImageMemoryBarrier images[MAX_TRANSITIONS];
  u32 n = 0;
  for (const uint64_t *t = a + 4; t < a + count; t += TRANSITION_WORDS)
    images[n++] = (VkImageMemoryBarrier){VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, NULL, t[0], t[1], t[2], t[3], ~0u, ~0u, t[4], {t[5], t[6], t[7], t[8], t[9]}};
  b->CmdPipelineBarrier(c, a[0], a[1], 0, a[3] != 0, &memory, 0, NULL, n, images);
}

static void begin_label(const Bridge *b, Handle c, const uint64_t *a) {
  b->CmdBeginDebugUtilsLabelEXT(c, &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = (const char *)a});
}

void weft_replay(const Bridge *b, Handle c, const uint64_t *words, size_t length) {
  for (size_t at = 0; at < length;) {
    const u32 op = words[at], count = words[at] >> 32;
    const uint64_t *a = words + at + 1;
    at += 1 + count;
    switch (op) {
    case OP_BIND_PIPELINE: b->CmdBindPipeline(c, VK_PIPELINE_BIND_POINT_GRAPHICS, a[0]); break;
    case OP_BIND_SET: bind_set(b, c, VK_PIPELINE_BIND_POINT_GRAPHICS, a, count); break;
    case OP_BIND_COMPUTE_PIPELINE: b->CmdBindPipeline(c, VK_PIPELINE_BIND_POINT_COMPUTE, a[0]); break;
    case OP_BIND_COMPUTE_SET: bind_set(b, c, VK_PIPELINE_BIND_POINT_COMPUTE, a, count); break;
    case OP_PUSH: push(b, c, a, count); break;
    case OP_DISPATCH: b->CmdDispatch(c, a[0], a[1], a[2]); break;
    case OP_BIND_VERTICES: b->CmdBindVertexBuffers(c, a[0], 1, &a[1], &a[2]); break;
    case OP_BIND_INDICES: b->CmdBindIndexBuffer(c, a[0], a[1], a[2]); break;
    case OP_VIEWPORT: b->CmdSetViewport(c, 0, 1, &(VkViewport){number(a[0]), number(a[1]), number(a[2]), number(a[3]), 0, 1}); break;
    case OP_SCISSOR: b->CmdSetScissor(c, 0, 1, (VkRect2D[]){rectangle(a)}); break;
    case OP_DRAW: b->CmdDraw(c, a[0], a[1], a[2], a[3]); break;
    case OP_DRAW_INDEXED: b->CmdDrawIndexed(c, a[0], a[1], a[2], a[3], a[4]); break;
    case OP_DRAW_INDEXED_EACH: draw_each(b, c, a); break;
    case OP_DRAW_INDEXED_INDIRECT: b->CmdDrawIndexedIndirect(c, a[0], a[1], a[2], a[3]); break;
    case OP_BEGIN_PASS: begin_pass(b, c, a, count, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS); break;
    case OP_BEGIN_INLINE_PASS: begin_pass(b, c, a, count, VK_SUBPASS_CONTENTS_INLINE); break;
    case OP_END_PASS: b->CmdEndRenderPass(c); break;
    case OP_EXECUTE: b->CmdExecuteCommands(c, count, a); break;
    case OP_COPY_BUFFER: b->CmdCopyBuffer(c, a[0], a[1], (count - 2) / 3, (const VkBufferCopy *)(a + 2)); break;
    case OP_COPY_TO_IMAGE: b->CmdCopyBufferToImage(c, a[0], a[1], VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, (VkBufferImageCopy[]){image_region(a)}); break;
    case OP_COPY_FROM_IMAGE: b->CmdCopyImageToBuffer(c, a[1], VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, a[0], 1, (VkBufferImageCopy[]){image_region(a)}); break;
    case OP_COPY_IMAGE:
      b->CmdCopyImage(c, a[0], VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, a[1], VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                      &(VkImageCopy){{a[2], a[3], a[4], 1}, {0}, {a[2], a[5], a[6], 1}, {0}, {a[7], a[8], 1}});
      break;
    case OP_BARRIER: b->CmdPipelineBarrier(c, a[0], a[1], 0, 1, &(VkMemoryBarrier){VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, a[2], a[3]}, 0, NULL, 0, NULL); break;
    case OP_BUFFER_BARRIER: buffer_barrier(b, c, a); break;
    case OP_IMAGE_BARRIER: image_barrier(b, c, a); break;
    case OP_RESET_TIMESTAMPS: b->CmdResetQueryPool(c, a[0], 0, a[1]); break;
    case OP_TIMESTAMP: b->CmdWriteTimestamp(c, a[2], a[0], a[1]); break;
    case OP_COPY_TIMESTAMPS: b->CmdCopyQueryPoolResults(c, a[0], a[3], a[1], a[2], 8 * a[3], 8, a[4]); break;
    case OP_TRANSITIONS: transitions(b, c, a, count); break;
    case OP_BEGIN_LABEL: if (b->labels) begin_label(b, c, a); break;
    case OP_END_LABEL: if (b->labels) b->CmdEndDebugUtilsLabelEXT(c); break;
    }
  }
}

Result weft_reset_pool(const Bridge *b, Handle pool) { return b->ResetCommandPool(b->device, pool, 0); }

// With a pass, the command buffer is a secondary that runs inside it.
Result weft_begin(const Bridge *b, Handle commands, Handle pass) {
  VkCommandBufferInheritanceInfo inside = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, .renderPass = pass};
  VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  if (pass) info.flags |= VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, info.pInheritanceInfo = &inside;
  return b->BeginCommandBuffer(commands, &info);
}

Result weft_end(const Bridge *b, Handle commands) { return b->EndCommandBuffer(commands); }

Recorded weft_record(const Bridge *b, Handle commands, Handle pass, const uint64_t *words, size_t count) {
  Recorded results = {.begin = weft_begin(b, commands, pass)};
  if (results.begin != VK_SUCCESS) return results;
  weft_replay(b, commands, words, count);
  results.end = weft_end(b, commands);
  return results;
}
