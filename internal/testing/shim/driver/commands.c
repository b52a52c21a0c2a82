// Counts what goes into command buffers, and drops it when asked to.
#include "shim.h"

Buffer buffers[MAX_BUFFERS];
static atomic_long open_secondaries;

void stop_recording(Buffer *b) {
  if (!b->recording) return;
  b->recording = false;
  open_secondaries -= b->secondary;
  count->draws_recorded.value += b->recorded.draws;
  for (int i = 0; i < COMMAND_COUNT; i++)
    if (b->recorded.calls[i]) count->calls[FIRST_COMMAND + i].value += b->recorded.calls[i];
}

static VkResult BeginCommandBuffer(VkCommandBuffer c, const VkCommandBufferBeginInfo *info) {
  Buffer *b = buffer_of(c);
  stop_recording(b); // a reset abandons a recording
  b->recorded = (struct Recorded){0};
  b->recording = true;
  if (b->secondary) raise_peak(&count->peak_parallel_recordings, ++open_secondaries);
  return real.BeginCommandBuffer(c, info);
}

static VkResult EndCommandBuffer(VkCommandBuffer c) {
  Buffer *b = buffer_of(c);
  stop_recording(b);
  count->secondaries_recorded.value += b->secondary;
  VkResult result = real.EndCommandBuffer(c), fault = injected_fault(vkEndCommandBuffer_id);
  return fault ? fault : result;
}

static bool keep_draw(VkCommandBuffer c, int slot, uint32_t instances, uint32_t indirect_commands) {
  struct Recorded *r = &buffer_of(c)->recorded;
  r->calls[slot]++;
  r->draws++;
  r->instances += instances;
  r->indirect_commands += indirect_commands;
  return !option.drop_draws;
}

static void CmdDraw(VkCommandBuffer c, uint32_t n, uint32_t instances, uint32_t first, uint32_t instance) {
  if (keep_draw(c, CmdDraw_slot, instances, 0)) real.CmdDraw(c, n, instances, first, instance);
}

static void CmdDrawIndexed(VkCommandBuffer c, uint32_t n, uint32_t instances, uint32_t first, int32_t base, uint32_t instance) {
  if (keep_draw(c, CmdDrawIndexed_slot, instances, 0)) real.CmdDrawIndexed(c, n, instances, first, base, instance);
}

static void CmdDrawIndirect(VkCommandBuffer c, VkBuffer b, VkDeviceSize offset, uint32_t n, uint32_t stride) {
  if (keep_draw(c, CmdDrawIndirect_slot, 0, n)) real.CmdDrawIndirect(c, b, offset, n, stride);
}

static void CmdDrawIndexedIndirect(VkCommandBuffer c, VkBuffer b, VkDeviceSize offset, uint32_t n, uint32_t stride) {
  if (keep_draw(c, CmdDrawIndexedIndirect_slot, 0, n)) real.CmdDrawIndexedIndirect(c, b, offset, n, stride);
}

static void CmdExecuteCommands(VkCommandBuffer c, uint32_t n, const VkCommandBuffer *secondaries) {
  struct Recorded *primary = &buffer_of(c)->recorded;
  for (uint32_t i = 0; i < n; i++) {
    const struct Recorded *r = &buffer_of(secondaries[i])->recorded;
    primary->executed_draws += r->draws;
    primary->instances += r->instances;
    primary->indirect_commands += r->indirect_commands;
    primary->releases += r->releases;
    primary->acquires += r->acquires;
  }
  if (!option.drop_execution) real.CmdExecuteCommands(c, n, secondaries);
}

static void ignore(void) {}

void hook_commands(void) {
  hook.BeginCommandBuffer = BeginCommandBuffer;
  hook.EndCommandBuffer = EndCommandBuffer;
  hook.CmdDraw = CmdDraw;
  hook.CmdDrawIndexed = CmdDrawIndexed;
  hook.CmdDrawIndirect = CmdDrawIndirect;
  hook.CmdDrawIndexedIndirect = CmdDrawIndexedIndirect;
  hook.CmdExecuteCommands = CmdExecuteCommands;
  if (!option.drop_draws) return;

  // With no draws to run, a software driver would still spend milliseconds clearing attachments.
#define DROP(name) hook.name = (__typeof__(hook.name))ignore
  DROP(CmdPushConstants);
  DROP(CmdClearAttachments);
  DROP(CmdBeginRenderPass);
  DROP(CmdNextSubpass);
  DROP(CmdEndRenderPass);
  DROP(CmdBeginRenderPass2);
  DROP(CmdNextSubpass2);
  DROP(CmdEndRenderPass2);
}
