// The least device that Vulkan 1.1 allows: its required limits, no optional
// feature, and no extension but the swapchain.
#include "shim.h"

void minimal_limits(VkPhysicalDeviceLimits *limits) {
  const VkSampleCountFlags one = VK_SAMPLE_COUNT_1_BIT, one_or_four = one | VK_SAMPLE_COUNT_4_BIT;
  // What is left out belongs to an optional feature, and is zero without it.
  *limits = (VkPhysicalDeviceLimits){
      .maxImageDimension1D = 4096,
      .maxImageDimension2D = 4096,
      .maxImageDimension3D = 256,
      .maxImageDimensionCube = 4096,
      .maxImageArrayLayers = 256,
      .maxTexelBufferElements = 65536,
      .maxUniformBufferRange = 16384,
      .maxStorageBufferRange = 1 << 27,
      .maxPushConstantsSize = 128,
      .maxMemoryAllocationCount = 4096,
      .maxSamplerAllocationCount = 4000,
      .bufferImageGranularity = 131072,
      .maxBoundDescriptorSets = 4,
      .maxPerStageDescriptorSamplers = 16,
      .maxPerStageDescriptorUniformBuffers = 12,
      .maxPerStageDescriptorStorageBuffers = 4,
      .maxPerStageDescriptorSampledImages = 16,
      .maxPerStageDescriptorStorageImages = 4,
      .maxPerStageDescriptorInputAttachments = 4,
      .maxPerStageResources = 44,
      // Half of the usual figures, which count the geometry and tessellation stages.
      .maxDescriptorSetSamplers = 48,
      .maxDescriptorSetUniformBuffers = 36,
      .maxDescriptorSetSampledImages = 48,
      .maxDescriptorSetStorageImages = 12,
      .maxDescriptorSetStorageBuffers = 24,
      .maxDescriptorSetUniformBuffersDynamic = 8,
      .maxDescriptorSetStorageBuffersDynamic = 4,
      .maxDescriptorSetInputAttachments = 4,
      .maxVertexInputAttributes = 16,
      .maxVertexInputBindings = 16,
      .maxVertexInputAttributeOffset = 2047,
      .maxVertexInputBindingStride = 2048,
      .maxVertexOutputComponents = 64,
      .maxFragmentInputComponents = 64,
      .maxFragmentOutputAttachments = 4,
      .maxFragmentCombinedOutputResources = 4,
      .maxComputeSharedMemorySize = 16384,
      .maxComputeWorkGroupCount = {65535, 65535, 65535},
      .maxComputeWorkGroupInvocations = 128,
      .maxComputeWorkGroupSize = {128, 128, 64},
      .subPixelPrecisionBits = 4,
      .subTexelPrecisionBits = 4,
      .mipmapPrecisionBits = 4,
      .maxDrawIndexedIndexValue = (1 << 24) - 1,
      .maxDrawIndirectCount = 1,
      .maxSamplerLodBias = 2,
      .maxSamplerAnisotropy = 1,
      .maxViewports = 1,
      .maxViewportDimensions = {4096, 4096},
      .viewportBoundsRange = {-8192, 8191},
      .minMemoryMapAlignment = 64,
      .minTexelBufferOffsetAlignment = 256,
      .minUniformBufferOffsetAlignment = 256,
      .minStorageBufferOffsetAlignment = 256,
      .minTexelOffset = -8,
      .maxTexelOffset = 7,
      .maxFramebufferWidth = 4096,
      .maxFramebufferHeight = 4096,
      .maxFramebufferLayers = 256,
      .framebufferColorSampleCounts = one_or_four,
      .framebufferDepthSampleCounts = one_or_four,
      .framebufferStencilSampleCounts = one_or_four,
      .framebufferNoAttachmentsSampleCounts = one_or_four,
      .maxColorAttachments = 4,
      .sampledImageColorSampleCounts = one_or_four,
      .sampledImageIntegerSampleCounts = one,
      .sampledImageDepthSampleCounts = one_or_four,
      .sampledImageStencilSampleCounts = one_or_four,
      .storageImageSampleCounts = one,
      .maxSampleMaskWords = 1,
      .discreteQueuePriorities = 2,
      .pointSizeRange = {1, 1},
      .lineWidthRange = {1, 1},
      .optimalBufferCopyOffsetAlignment = limits->optimalBufferCopyOffsetAlignment,
      .optimalBufferCopyRowPitchAlignment = limits->optimalBufferCopyRowPitchAlignment,
      .nonCoherentAtomSize = 256,
  };
}

// A run of optional features inside a structure.
typedef struct {
  VkBool32 *first, *last;
} Features;

// robustBufferAccess comes first, and is the one that every device has.
static Features optional_core_features(VkPhysicalDeviceFeatures *f) { return (Features){&f->fullDrawIndexUint32, &f->inheritedQueries}; }

static Features optional_features(void *link) {
#define RUN(type, first, last) (Features){&((type *)link)->first, &((type *)link)->last}
  switch (((VkBaseOutStructure *)link)->sType) {
  case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2:
    return optional_core_features(&((VkPhysicalDeviceFeatures2 *)link)->features);
  case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES:
    return RUN(VkPhysicalDevice16BitStorageFeatures, storageBuffer16BitAccess, storageInputOutput16);
  case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES:
    return RUN(VkPhysicalDeviceMultiviewFeatures, multiviewGeometryShader, multiviewTessellationShader);
  case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VARIABLE_POINTERS_FEATURES:
    return RUN(VkPhysicalDeviceVariablePointersFeatures, variablePointersStorageBuffer, variablePointers);
  case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_FEATURES:
    return RUN(VkPhysicalDeviceProtectedMemoryFeatures, protectedMemory, protectedMemory);
  case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SAMPLER_YCBCR_CONVERSION_FEATURES:
    return RUN(VkPhysicalDeviceSamplerYcbcrConversionFeatures, samplerYcbcrConversion, samplerYcbcrConversion);
  case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES:
    return RUN(VkPhysicalDeviceShaderDrawParametersFeatures, shaderDrawParameters, shaderDrawParameters);
  default:
    return (Features){0};
  }
}

static void clear(Features run) {
  for (VkBool32 *feature = run.first; feature && feature <= run.last; feature++) *feature = VK_FALSE;
}

static bool any_set(Features run) {
  for (VkBool32 *feature = run.first; feature && feature <= run.last; feature++)
    if (*feature) return true;
  return false;
}

bool wants_optional_feature(const VkDeviceCreateInfo *info) {
  for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext)
    if (any_set(optional_features((void *)link))) return true;
  return info->pEnabledFeatures && any_set(optional_core_features((VkPhysicalDeviceFeatures *)info->pEnabledFeatures));
}

static void GetPhysicalDeviceFeatures(VkPhysicalDevice p, VkPhysicalDeviceFeatures *out) {
  real.GetPhysicalDeviceFeatures(p, out);
  clear(optional_core_features(out));
}

static void GetPhysicalDeviceFeatures2(VkPhysicalDevice p, VkPhysicalDeviceFeatures2 *out) {
  real.GetPhysicalDeviceFeatures2(p, out);
  for (VkBaseOutStructure *link = (void *)out; link; link = link->pNext) clear(optional_features(link));
}

static VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice p, const char *layer, uint32_t *n, VkExtensionProperties *out) {
  static const VkExtensionProperties swapchain = {VK_KHR_SWAPCHAIN_EXTENSION_NAME, VK_KHR_SWAPCHAIN_SPEC_VERSION};
  return enumerate(&swapchain, 1, sizeof swapchain, n, out);
}

void hook_minimal(void) {
  if (!option.minimal) return;
  hook.GetPhysicalDeviceFeatures = GetPhysicalDeviceFeatures;
  hook.GetPhysicalDeviceFeatures2 = GetPhysicalDeviceFeatures2;
  hook.EnumerateDeviceExtensionProperties = EnumerateDeviceExtensionProperties;
}
