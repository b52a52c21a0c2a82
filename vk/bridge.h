// The Vulkan calls that vulkan-go lacks, cannot make safely, or cannot make without allocating.
// None calls back into Go or keeps a pointer that it is given.
#pragma once
#include <stdbool.h>

#include "abi.h"

#define INSTANCE_FUNCTIONS(X)                                                                  \
  X(void, DestroyInstance, Handle, const void *)                                               \
  X(Result, EnumeratePhysicalDevices, Handle, u32 *, Handle *)                                 \
  X(Result, EnumerateDeviceExtensionProperties, Handle, const char *, u32 *, VkExtensionProperties *) \
  X(void, GetPhysicalDeviceFeatures2, Handle, VkPhysicalDeviceFeatures2 *)                     \
  X(void, GetPhysicalDeviceProperties2, Handle, VkPhysicalDeviceProperties2 *)                 \
  X(void, GetPhysicalDeviceMemoryProperties, Handle, VkPhysicalDeviceMemoryProperties *)       \
  X(void, GetPhysicalDeviceMemoryProperties2, Handle, VkPhysicalDeviceMemoryProperties2 *)     \
  X(void, GetPhysicalDeviceQueueFamilyProperties, Handle, u32 *, VkQueueFamilyProperties *)    \
  X(Result, CreateDevice, Handle, const VkDeviceCreateInfo *, const void *, Handle *)          \
  X(void *, GetDeviceProcAddr, Handle, const char *)                                           \
  X(Result, CreateDebugUtilsMessengerEXT, Handle, const VkDebugUtilsMessengerCreateInfoEXT *, const void *, Handle *) \
  X(void, DestroyDebugUtilsMessengerEXT, Handle, Handle, const void *)                         \
  X(Result, SetDebugUtilsObjectNameEXT, Handle, const VkDebugUtilsObjectNameInfoEXT *)         \
  X(void, CmdBeginDebugUtilsLabelEXT, Handle, const VkDebugUtilsLabelEXT *)                    \
  X(void, CmdEndDebugUtilsLabelEXT, Handle)                                                    \
  X(void, DestroySurfaceKHR, Handle, Handle, const void *)                                     \
  X(Result, GetPhysicalDeviceSurfaceSupportKHR, Handle, u32, Handle, u32 *)                    \
  X(Result, GetPhysicalDeviceSurfaceCapabilitiesKHR, Handle, Handle, VkSurfaceCapabilitiesKHR *) \
  X(Result, GetPhysicalDeviceSurfaceFormatsKHR, Handle, Handle, u32 *, VkSurfaceFormatKHR *)   \
  X(Result, GetPhysicalDeviceSurfacePresentModesKHR, Handle, Handle, u32 *, u32 *)

// These are fetched from the device, so a call skips the loader's trampoline.
#define DEVICE_FUNCTIONS(X)                                                                    \
  X(Result, CreateRenderPass, Handle, const VkRenderPassCreateInfo *, const void *, Handle *)  \
  X(Result, CreateDescriptorSetLayout, Handle, const VkDescriptorSetLayoutCreateInfo *, const void *, Handle *) \
  X(Result, CreateDescriptorPool, Handle, const VkDescriptorPoolCreateInfo *, const void *, Handle *) \
  X(Result, CreateGraphicsPipelines, Handle, Handle, u32, const VkGraphicsPipelineCreateInfo *, const void *, Handle *) \
  X(Result, CreateComputePipelines, Handle, Handle, u32, const VkComputePipelineCreateInfo *, const void *, Handle *) \
  X(Result, CreatePipelineLayout, Handle, const VkPipelineLayoutCreateInfo *, const void *, Handle *) \
  X(void, UpdateDescriptorSets, Handle, u32, const VkWriteDescriptorSet *, u32, const void *)  \
  X(Result, ResetCommandPool, Handle, Handle, u32)                                             \
  X(Result, BeginCommandBuffer, Handle, const VkCommandBufferBeginInfo *)                      \
  X(Result, EndCommandBuffer, Handle)                                                          \
  X(void, CmdBindPipeline, Handle, u32, Handle)                                                \
  X(void, CmdBindDescriptorSets, Handle, u32, Handle, u32, u32, const Handle *, u32, const u32 *) \
  X(void, CmdBindVertexBuffers, Handle, u32, u32, const Handle *, const uint64_t *)            \
  X(void, CmdBindIndexBuffer, Handle, Handle, uint64_t, u32)                                   \
  X(void, CmdSetViewport, Handle, u32, u32, const VkViewport *)                                \
  X(void, CmdSetScissor, Handle, u32, u32, const VkRect2D *)                                   \
  X(void, CmdDraw, Handle, u32, u32, u32, u32)                                                 \
  X(void, CmdDrawIndexed, Handle, u32, u32, u32, int32_t, u32)                                 \
  X(void, CmdDrawIndexedIndirect, Handle, Handle, uint64_t, u32, u32)                          \
  X(void, CmdPushConstants, Handle, Handle, u32, u32, u32, const void *)                       \
  X(void, CmdDispatch, Handle, u32, u32, u32)                                                  \
  X(void, CmdBeginRenderPass, Handle, const VkRenderPassBeginInfo *, u32)                      \
  X(void, CmdEndRenderPass, Handle)                                                            \
  X(void, CmdExecuteCommands, Handle, u32, const Handle *)                                     \
  X(void, CmdCopyBuffer, Handle, Handle, Handle, u32, const VkBufferCopy *)                    \
  X(void, CmdCopyImage, Handle, Handle, u32, Handle, u32, u32, const VkImageCopy *)            \
  X(void, CmdCopyBufferToImage, Handle, Handle, Handle, u32, u32, const VkBufferImageCopy *)   \
  X(void, CmdCopyImageToBuffer, Handle, Handle, u32, Handle, u32, const VkBufferImageCopy *)   \
  X(void, CmdPipelineBarrier, Handle, u32, u32, u32, u32, const VkMemoryBarrier *, u32, const VkBufferMemoryBarrier *, u32, const VkImageMemoryBarrier *) \
  X(void, CmdResetQueryPool, Handle, Handle, u32, u32)                                         \
  X(void, CmdWriteTimestamp, Handle, u32, Handle, u32)                                         \
  X(void, CmdCopyQueryPoolResults, Handle, Handle, u32, u32, Handle, uint64_t, uint64_t, u32)  \
  X(Result, GetQueryPoolResults, Handle, Handle, u32, u32, size_t, void *, uint64_t, u32)      \
  X(Result, QueueSubmit, Handle, u32, const VkSubmitInfo *, Handle)                            \
  X(Result, WaitForFences, Handle, u32, const Handle *, u32, uint64_t)                         \
  X(Result, ResetFences, Handle, u32, const Handle *)                                          \
  X(Result, CreateSwapchainKHR, Handle, const VkSwapchainCreateInfoKHR *, const void *, Handle *) \
  X(void, DestroySwapchainKHR, Handle, Handle, const void *)                                   \
  X(Result, GetSwapchainImagesKHR, Handle, Handle, u32 *, Handle *)                            \
  X(Result, AcquireNextImageKHR, Handle, Handle, uint64_t, Handle, Handle, u32 *)              \
  X(Result, QueuePresentKHR, Handle, const VkPresentInfoKHR *)

// A Report is one message from the validation layer, in one allocation that Go frees.
typedef struct Report {
  struct Report *next;
  char *id, *message;
  char *objects; // A name on each line.
} Report;

// A Bridge is an instance and at most one device. It lives in C memory.
typedef struct {
  Handle instance, messenger, surface, device;
  u32 graphics_family, transfer_family, present_family;
  bool labels;     // The instance has debug_utils.
  Report *reports; // Newest first. Any thread pushes; Go swaps the whole list out.
#define MEMBER(result, name, ...) result (*name)(__VA_ARGS__);
  INSTANCE_FUNCTIONS(MEMBER)
  DEVICE_FUNCTIONS(MEMBER)
#undef MEMBER
} Bridge;

// instance.c

void *weft_load(void);
Result weft_layers(u32 *count, VkLayerProperties *out);
Result weft_instance_extensions(const char *layer, u32 *count, VkExtensionProperties *out);
Result weft_create_instance(Bridge *b, const char *layer, const char *const *extensions, u32 count, bool portability);
void weft_destroy_instance(Bridge *b);
Report *weft_take_reports(Bridge *b);
void weft_name(const Bridge *b, u32 type, Handle object, const char *name);
Result weft_physical_devices(const Bridge *b, u32 *count, Handle *out);
Result weft_device_extensions(const Bridge *b, Handle physical, u32 *count, VkExtensionProperties *out);
void weft_queue_families(const Bridge *b, Handle physical, u32 *count, VkQueueFamilyProperties *out);
void weft_memory(const Bridge *b, Handle physical, VkPhysicalDeviceMemoryProperties *out);
VkPhysicalDeviceMemoryBudgetPropertiesEXT weft_memory_budget(const Bridge *b, Handle physical);
void weft_driver(const Bridge *b, Handle physical, VkPhysicalDeviceDriverProperties *out);
VkPhysicalDeviceFeatures weft_features(const Bridge *b, Handle physical);
Result weft_create_device(Bridge *b, Handle physical, const char *const *extensions, u32 count, bool portability);

// objects.c

enum { MAX_CONSTANTS = 32, MAX_VERTEX_INPUTS = 16, MAX_COLORS = 4 };

typedef struct {
  Handle cache, layout, pass, vertex, fragment;
  u32 topology, cull, front_face, samples, color_count;
  bool depth_test, depth_write, depth_always, blend, additive;
  float bias_constant, bias_slope;
  u32 constant_count, constants[MAX_CONSTANTS];
  u32 binding_count, attribute_count;
  VkVertexInputBindingDescription bindings[MAX_VERTEX_INPUTS];
  VkVertexInputAttributeDescription attributes[MAX_VERTEX_INPUTS];
} PipelineState;

Result weft_create_pipeline(const Bridge *b, const PipelineState *state, Handle *out);
Result weft_create_pass(const Bridge *b, const VkAttachmentDescription *attachments, u32 colors, bool depth, bool resolve,
                        const VkSubpassDependency *dependencies, u32 dependency_count, Handle *out);
Result weft_create_compute_pipeline(const Bridge *b, Handle cache, Handle layout, Handle shader, Handle *out);
Result weft_create_pipeline_layout(const Bridge *b, const Handle *sets, u32 count, VkPushConstantRange push, Handle *out);
Result weft_create_set_layout(const Bridge *b, const VkDescriptorSetLayoutBinding *bindings, u32 count, Handle *out);
Result weft_create_set_pool(const Bridge *b, u32 sets, const VkDescriptorPoolSize *sizes, u32 count, Handle *out);
void weft_write_buffer(const Bridge *b, Handle set, u32 binding, u32 type, Handle buffer, uint64_t offset, uint64_t size);
void weft_write_image(const Bridge *b, Handle set, u32 binding, u32 type, Handle view, u32 layout, Handle sampler);

// replay.c

// A stream is a run of commands, each a header word (the operation, and above bit 32 the number
// of arguments) and a word for each argument. The Stream method of the same name lays them out.
enum {
  OP_BIND_PIPELINE = 1, OP_BIND_SET, OP_BIND_VERTICES, OP_BIND_INDICES, OP_VIEWPORT, OP_SCISSOR,
  OP_DRAW, OP_DRAW_INDEXED, OP_DRAW_INDEXED_EACH, OP_DRAW_INDEXED_INDIRECT,
  OP_BEGIN_PASS, OP_BEGIN_INLINE_PASS, OP_END_PASS, OP_EXECUTE, OP_COPY_BUFFER, OP_COPY_TO_IMAGE, OP_COPY_FROM_IMAGE,
  OP_BARRIER, OP_BUFFER_BARRIER, OP_IMAGE_BARRIER, OP_RESET_TIMESTAMPS, OP_TIMESTAMP, OP_COPY_TIMESTAMPS,
  OP_BIND_COMPUTE_PIPELINE, OP_BIND_COMPUTE_SET, OP_PUSH, OP_DISPATCH, OP_TRANSITIONS, OP_BEGIN_LABEL, OP_END_LABEL,
  OP_COPY_IMAGE,
};
enum { MAX_DYNAMIC_OFFSETS = 12, MAX_PUSH_WORDS = 32, MAX_TRANSITIONS = 16, TRANSITION_WORDS = 10 };

Result weft_reset_pool(const Bridge *b, Handle pool);
Result weft_begin(const Bridge *b, Handle commands, Handle pass);
void weft_replay(const Bridge *b, Handle commands, const uint64_t *words, size_t count);
Result weft_end(const Bridge *b, Handle commands);
typedef struct { Result begin, end; } Recorded;
Recorded weft_record(const Bridge *b, Handle commands, Handle pass, const uint64_t *words, size_t count);

// queue.c

enum { MAX_WAITS = 5 };

typedef struct {
  Handle queue, commands, signal, fence, waits[MAX_WAITS];
  u32 wait_count, wait_stages[MAX_WAITS];
} Submit;

typedef struct { Result result; u32 image; } Acquired;

Result weft_submit(const Bridge *b, Submit submit);
Result weft_wait_fence(const Bridge *b, Handle fence);
Result weft_reset_fence(const Bridge *b, Handle fence);
Result weft_timestamps(const Bridge *b, Handle pool, u32 count, void *out);
Result weft_can_present(const Bridge *b, Handle physical, u32 family, u32 *out);
Result weft_surface_capabilities(const Bridge *b, Handle physical, VkSurfaceCapabilitiesKHR *out);
Result weft_surface_formats(const Bridge *b, Handle physical, u32 *count, VkSurfaceFormatKHR *out);
Result weft_present_modes(const Bridge *b, Handle physical, u32 *count, u32 *out);
Result weft_create_swapchain(const Bridge *b, VkSwapchainCreateInfoKHR info, Handle *out);
void weft_destroy_swapchain(const Bridge *b, Handle swapchain);
Result weft_swapchain_images(const Bridge *b, Handle swapchain, u32 *count, Handle *out);
Acquired weft_acquire(const Bridge *b, Handle swapchain, uint64_t timeout_ns, Handle signal, Handle fence);
Result weft_present(const Bridge *b, Handle queue, Handle swapchain, u32 image, Handle wait);
