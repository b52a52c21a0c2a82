// Counts transfers of ownership between queue families, and hides the extra
// families from the driver.
#include "shim.h"

// Returns whether the barrier is the acquiring half of a transfer.
static bool note_transfer(Buffer *b, uint32_t *source, uint32_t *destination) {
  bool transfer = *source != *destination, acquires = transfer && *destination == b->family;
  b->recorded.releases += transfer && *source == b->family;
  b->recorded.acquires += acquires;
  *source = *destination = VK_QUEUE_FAMILY_IGNORED;
  return acquires;
}

static void *copy_of(const void *items, size_t size) {
  if (size == 0) return NULL;
  void *copy = malloc(size);
  if (!copy) die("out of memory");
  return memcpy(copy, items, size);
}

static void CmdPipelineBarrier(VkCommandBuffer c, VkPipelineStageFlags from, VkPipelineStageFlags to, VkDependencyFlags flags,
                               uint32_t memory_count, const VkMemoryBarrier *memory,
                               uint32_t buffer_count, const VkBufferMemoryBarrier *given_buffers,
                               uint32_t image_count, const VkImageMemoryBarrier *given_images) {
  Buffer *b = buffer_of(c);
  VkBufferMemoryBarrier *buffer = copy_of(given_buffers, buffer_count * sizeof *buffer);
  VkImageMemoryBarrier *image = copy_of(given_images, image_count * sizeof *image);
  for (uint32_t i = 0; i < buffer_count; i++) note_transfer(b, &buffer[i].srcQueueFamilyIndex, &buffer[i].dstQueueFamilyIndex);
  for (uint32_t i = 0; i < image_count; i++) {
    // Both halves name the change of layout, but it happens once.
    if (note_transfer(b, &image[i].srcQueueFamilyIndex, &image[i].dstQueueFamilyIndex)) image[i].oldLayout = image[i].newLayout;
  }
  real.CmdPipelineBarrier(c, from, to, flags, memory_count, memory, buffer_count, buffer, image_count, image);
  free(buffer);
  free(image);
}

static VkResult CreateBuffer(VkDevice d, const VkBufferCreateInfo *info, Allocator a, VkBuffer *out) {
  VkBufferCreateInfo actual = *info;
  actual.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
  return real.CreateBuffer(d, &actual, a, out);
}

static VkResult CreateImage(VkDevice d, const VkImageCreateInfo *info, Allocator a, VkImage *out) {
  VkImageCreateInfo actual = *info;
  actual.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
  return real.CreateImage(d, &actual, a, out);
}

void hook_ownership(void) {
  if (option.family_count == 1) return;
  hook.CmdPipelineBarrier = CmdPipelineBarrier;
  hook.CreateBuffer = CreateBuffer;
  hook.CreateImage = CreateImage;
}
