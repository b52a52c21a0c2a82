// What a device says of its type, limits, memory and formats.
#include "shim.h"

enum {
  VIDEO = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
  MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
  CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};
enum { BUFFER_TYPES = 0xF, IMAGE_TYPES = 0x9, MIB = 1 << 20 };

// Video memory that cannot be mapped, system memory, and a small mappable window onto video memory.
static const VkPhysicalDeviceMemoryProperties discrete_memory = {
    .memoryTypeCount = 4,
    .memoryTypes = {{VIDEO, 0}, {MAPPABLE, 1}, {MAPPABLE | CACHED, 1}, {VIDEO | MAPPABLE, 2}},
    .memoryHeapCount = 3,
    .memoryHeaps = {{8192ull * MIB, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {8192ull * MIB, 0}, {256ull * MIB, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}},
};

static void disguise_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties *p) {
  if (option.discrete) {
    p->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    p->limits.minUniformBufferOffsetAlignment = p->limits.minStorageBufferOffsetAlignment = 256;
    p->limits.bufferImageGranularity = 1024;
    p->limits.maxPushConstantsSize = 128;
    p->limits.maxMemoryAllocationCount = 4096;
  }
  if (option.minimal) {
    p->apiVersion = VK_API_VERSION_1_1;
    minimal_limits(&p->limits);
  }
  if (is_second_device(device)) {
    strcpy(p->deviceName, "Shim second device");
    p->deviceType = option.second_type;
    p->deviceID++;
  }
}

static void GetPhysicalDeviceProperties(VkPhysicalDevice p, VkPhysicalDeviceProperties *out) {
  real.GetPhysicalDeviceProperties(p, out);
  disguise_properties(p, out);
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice p, VkPhysicalDeviceProperties2 *out) {
  real.GetPhysicalDeviceProperties2(p, out);
  disguise_properties(p, &out->properties);
  for (VkBaseOutStructure *s = out->pNext; s && option.minimal; s = s->pNext) {
    if (s->sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES) continue;
    VkPhysicalDeviceMaintenance3Properties *limits = (void *)s;
    limits->maxPerSetDescriptors = 1024;
    limits->maxMemoryAllocationSize = 1 << 30;
  }
}

static void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice p, VkPhysicalDeviceMemoryProperties *out) {
  real.GetPhysicalDeviceMemoryProperties(p, out);
  if (option.discrete) *out = discrete_memory;
}

static void GetPhysicalDeviceMemoryProperties2(VkPhysicalDevice p, VkPhysicalDeviceMemoryProperties2 *out) {
  real.GetPhysicalDeviceMemoryProperties2(p, out);
  if (option.discrete) out->memoryProperties = discrete_memory;
}

static bool hidden(VkFormat format) {
  for (int i = 0; i < option.hidden_format_count; i++)
    if (format == option.hidden_formats[i]) return true;
  return option.discrete && (format == VK_FORMAT_D24_UNORM_S8_UINT || format == VK_FORMAT_X8_D24_UNORM_PACK32);
}

// Only images lose a hidden format: Vulkan promises some for vertices that it leaves optional for textures.
static void GetPhysicalDeviceFormatProperties(VkPhysicalDevice p, VkFormat format, VkFormatProperties *out) {
  real.GetPhysicalDeviceFormatProperties(p, format, out);
  if (hidden(format)) out->linearTilingFeatures = out->optimalTilingFeatures = 0;
}

static void GetPhysicalDeviceFormatProperties2(VkPhysicalDevice p, VkFormat format, VkFormatProperties2 *out) {
  real.GetPhysicalDeviceFormatProperties2(p, hidden(format) ? VK_FORMAT_UNDEFINED : format, out);
  if (!hidden(format)) return;
  GetPhysicalDeviceFormatProperties(p, format, &out->formatProperties);
  for (VkBaseOutStructure *link = out->pNext; link; link = link->pNext)
    if (link->sType == VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3) ((VkFormatProperties3 *)link)->bufferFeatures = out->formatProperties.bufferFeatures;
}

static VkResult disguise_image_format(VkResult result, VkFormat format, VkImageType type, VkImageFormatProperties *p) {
  if (hidden(format)) {
    *p = (VkImageFormatProperties){0};
    return VK_ERROR_FORMAT_NOT_SUPPORTED;
  }
  if (result != VK_SUCCESS || !option.minimal) return result;
  uint32_t levels = type == VK_IMAGE_TYPE_3D ? 9 : 13, side = 1 << (levels - 1);
  p->maxExtent = (VkExtent3D){MIN(p->maxExtent.width, side), MIN(p->maxExtent.height, side), MIN(p->maxExtent.depth, side)};
  p->maxMipLevels = MIN(p->maxMipLevels, levels);
  p->maxArrayLayers = MIN(p->maxArrayLayers, 256);
  p->sampleCounts &= VK_SAMPLE_COUNT_1_BIT | VK_SAMPLE_COUNT_4_BIT;
  return VK_SUCCESS;
}

static VkResult GetPhysicalDeviceImageFormatProperties(VkPhysicalDevice p, VkFormat format, VkImageType type, VkImageTiling tiling,
                                                       VkImageUsageFlags usage, VkImageCreateFlags flags, VkImageFormatProperties *out) {
  VkResult result = real.GetPhysicalDeviceImageFormatProperties(p, format, type, tiling, usage, flags, out);
  return disguise_image_format(result, format, type, out);
}

static VkResult GetPhysicalDeviceImageFormatProperties2(VkPhysicalDevice p, const VkPhysicalDeviceImageFormatInfo2 *info,
                                                        VkImageFormatProperties2 *out) {
  VkResult result = real.GetPhysicalDeviceImageFormatProperties2(p, info, out);
  return disguise_image_format(result, info->format, info->type, &out->imageFormatProperties);
}

static void disguise_requirements(VkMemoryRequirements *r, uint32_t types, VkDeviceSize alignment) {
  if (option.discrete) r->memoryTypeBits = types;
  if (option.discrete || option.minimal) r->alignment = MAX(r->alignment, alignment);
}

static void GetBufferMemoryRequirements(VkDevice d, VkBuffer buffer, VkMemoryRequirements *out) {
  real.GetBufferMemoryRequirements(d, buffer, out);
  disguise_requirements(out, BUFFER_TYPES, 256);
}

static void GetBufferMemoryRequirements2(VkDevice d, const VkBufferMemoryRequirementsInfo2 *info, VkMemoryRequirements2 *out) {
  real.GetBufferMemoryRequirements2(d, info, out);
  disguise_requirements(&out->memoryRequirements, BUFFER_TYPES, 256);
}

static void GetImageMemoryRequirements(VkDevice d, VkImage image, VkMemoryRequirements *out) {
  real.GetImageMemoryRequirements(d, image, out);
  disguise_requirements(out, IMAGE_TYPES, 65536);
}

static void GetImageMemoryRequirements2(VkDevice d, const VkImageMemoryRequirementsInfo2 *info, VkMemoryRequirements2 *out) {
  real.GetImageMemoryRequirements2(d, info, out);
  disguise_requirements(&out->memoryRequirements, IMAGE_TYPES, 65536);
}

static VkResult AllocateMemory(VkDevice d, const VkMemoryAllocateInfo *info, Allocator a, VkDeviceMemory *out) {
  VkMemoryAllocateInfo actual = *info;
  if (option.discrete) actual.memoryTypeIndex = 0; // a software driver's only type
  VkResult result = real.AllocateMemory(d, &actual, a, out);
  count->allocations.value += result == VK_SUCCESS;
  return result;
}

void hook_disguise(void) {
  hook.GetPhysicalDeviceProperties = GetPhysicalDeviceProperties;
  hook.GetPhysicalDeviceProperties2 = GetPhysicalDeviceProperties2;
  hook.GetPhysicalDeviceMemoryProperties = GetPhysicalDeviceMemoryProperties;
  hook.GetPhysicalDeviceMemoryProperties2 = GetPhysicalDeviceMemoryProperties2;
  hook.GetPhysicalDeviceFormatProperties = GetPhysicalDeviceFormatProperties;
  hook.GetPhysicalDeviceFormatProperties2 = GetPhysicalDeviceFormatProperties2;
  hook.GetPhysicalDeviceImageFormatProperties = GetPhysicalDeviceImageFormatProperties;
  hook.GetPhysicalDeviceImageFormatProperties2 = GetPhysicalDeviceImageFormatProperties2;
  hook.GetBufferMemoryRequirements = GetBufferMemoryRequirements;
  hook.GetBufferMemoryRequirements2 = GetBufferMemoryRequirements2;
  hook.GetImageMemoryRequirements = GetImageMemoryRequirements;
  hook.GetImageMemoryRequirements2 = GetImageMemoryRequirements2;
  hook.AllocateMemory = AllocateMemory;
}
