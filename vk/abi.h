// The part of Vulkan's binary interface that this package's C uses, so that it builds without an SDK.
// abi_test.go holds every constant, size and offset here to the real headers. Members named
// "unused" only take up space. Handles are integers, which keeps them away from Go's collector.
#pragma once
#include <stddef.h>
#include <stdint.h>

_Static_assert(sizeof(void *) == 8, "weft needs a 64-bit target");

typedef uint32_t u32;
typedef uint64_t Handle;
typedef int32_t Result;

enum {
  VK_STRUCTURE_TYPE_APPLICATION_INFO = 0,
  VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO = 1,
  VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO = 2,
  VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO = 3,
  VK_STRUCTURE_TYPE_SUBMIT_INFO = 4,
  VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO = 18,
  VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO = 19,
  VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO = 20,
  VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO = 22,
  VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO = 23,
  VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO = 24,
  VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO = 25,
  VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO = 26,
  VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO = 27,
  VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO = 28,
  VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO = 29,
  VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO = 30,
  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO = 32,
  VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO = 33,
  VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET = 35,
  VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO = 38,
  VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO = 41,
  VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO = 42,
  VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO = 43,
  VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER = 44,
  VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER = 45,
  VK_STRUCTURE_TYPE_MEMORY_BARRIER = 46,
  VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR = 1000001000,
  VK_STRUCTURE_TYPE_PRESENT_INFO_KHR = 1000001001,
  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 = 1000059000,
  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2 = 1000059001,
  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2 = 1000059006,
  VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT = 1000128000,
  VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT = 1000128002,
  VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT = 1000128004,
  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR = 1000163000,
  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES = 1000196000,
  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT = 1000237000,
  VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT = 1000247000,

  VK_SUCCESS = 0,
  VK_NOT_READY = 1,
  VK_ERROR_EXTENSION_NOT_PRESENT = -7,
  VK_API_VERSION_1_1 = 0x401000,
  VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR = 1,
  VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT = 4,
  VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT = 0x100,
  VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT = 0x1000,
  VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT = 2,
  VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT = 1,
  VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT = 2,
  VK_PIPELINE_BIND_POINT_GRAPHICS = 0,
  VK_PIPELINE_BIND_POINT_COMPUTE = 1,
  VK_SUBPASS_CONTENTS_INLINE = 0,
  VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS = 1,
  VK_SHADER_STAGE_VERTEX_BIT = 1,
  VK_SHADER_STAGE_FRAGMENT_BIT = 0x10,
  VK_SHADER_STAGE_COMPUTE_BIT = 0x20,
  VK_DYNAMIC_STATE_VIEWPORT = 0,
  VK_DYNAMIC_STATE_SCISSOR = 1,
  VK_COMPARE_OP_GREATER_OR_EQUAL = 6,
  VK_COMPARE_OP_ALWAYS = 7,
  VK_BLEND_FACTOR_ONE = 1,
  VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA = 7,
  VK_IMAGE_ASPECT_COLOR_BIT = 1,
  VK_IMAGE_ASPECT_DEPTH_BIT = 2,
  VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL = 2,
  VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL = 3,
  VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL = 6,
  VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL = 7,
  VK_QUERY_RESULT_64_BIT = 1,
  VK_QUERY_RESULT_WAIT_BIT = 2,
  VK_SHARING_MODE_CONCURRENT = 1,
};

#define CHAINED u32 sType; const void *pNext

// Instances and devices

typedef struct { CHAINED; const char *pApplicationName; u32 applicationVersion; const char *pEngineName; u32 engineVersion, apiVersion; } VkApplicationInfo;
typedef struct {
  CHAINED; u32 flags; const VkApplicationInfo *pApplicationInfo;
  u32 enabledLayerCount; const char *const *ppEnabledLayerNames;
  u32 enabledExtensionCount; const char *const *ppEnabledExtensionNames;
} VkInstanceCreateInfo;
typedef struct { char layerName[256]; u32 specVersion, implementationVersion; char description[256]; } VkLayerProperties;
typedef struct { char extensionName[256]; u32 specVersion; } VkExtensionProperties;
typedef struct { u32 width, height; } VkExtent2D;
typedef struct { u32 width, height, depth; } VkExtent3D;
typedef struct { u32 queueFlags, queueCount, timestampValidBits; VkExtent3D minImageTransferGranularity; } VkQueueFamilyProperties;
typedef struct { u32 propertyFlags, heapIndex; } VkMemoryType;
typedef struct { uint64_t size; u32 flags; } VkMemoryHeap;
typedef struct { u32 memoryTypeCount; VkMemoryType memoryTypes[32]; u32 memoryHeapCount; VkMemoryHeap memoryHeaps[16]; } VkPhysicalDeviceMemoryProperties;
typedef struct { CHAINED; VkPhysicalDeviceMemoryProperties memoryProperties; } VkPhysicalDeviceMemoryProperties2;
typedef struct { CHAINED; uint64_t heapBudget[16], heapUsage[16]; } VkPhysicalDeviceMemoryBudgetPropertiesEXT;
typedef struct {
  u32 unused0, fullDrawIndexUint32, unused1[7], multiDrawIndirect, drawIndirectFirstInstance;
  u32 unused2[5], largePoints, unused3[2], samplerAnisotropy, unused4[2], textureCompressionBC;
  u32 unused5[14], shaderClipDistance, unused6[17];
} VkPhysicalDeviceFeatures;
typedef struct { CHAINED; VkPhysicalDeviceFeatures features; } VkPhysicalDeviceFeatures2;
typedef struct { CHAINED; u32 unused[15]; } VkPhysicalDevicePortabilitySubsetFeaturesKHR;
typedef struct { CHAINED; uint64_t unused[103]; } VkPhysicalDeviceProperties2;
typedef struct { CHAINED; u32 driverID; char driverName[256], driverInfo[256]; u32 unused; } VkPhysicalDeviceDriverProperties;
typedef struct { CHAINED; u32 flags, queueFamilyIndex, queueCount; const float *pQueuePriorities; } VkDeviceQueueCreateInfo;
typedef struct {
  CHAINED; u32 flags, queueCreateInfoCount; const VkDeviceQueueCreateInfo *pQueueCreateInfos;
  u32 enabledLayerCount; const char *const *ppEnabledLayerNames;
  u32 enabledExtensionCount; const char *const *ppEnabledExtensionNames;
  const VkPhysicalDeviceFeatures *pEnabledFeatures;
} VkDeviceCreateInfo;

// Validation and labels

typedef struct { CHAINED; u32 objectType; uint64_t objectHandle; const char *pObjectName; } VkDebugUtilsObjectNameInfoEXT;
typedef struct { CHAINED; const char *pLabelName; float color[4]; } VkDebugUtilsLabelEXT;
typedef struct {
  CHAINED; u32 flags; const char *pMessageIdName; int32_t messageIdNumber; const char *pMessage;
  uint64_t unused[4]; u32 objectCount; const VkDebugUtilsObjectNameInfoEXT *pObjects;
} VkDebugUtilsMessengerCallbackDataEXT;
typedef u32 (*MessengerCallback)(u32, u32, const VkDebugUtilsMessengerCallbackDataEXT *, void *);
typedef struct { CHAINED; u32 flags, messageSeverity, messageType; MessengerCallback pfnUserCallback; void *pUserData; } VkDebugUtilsMessengerCreateInfoEXT;
typedef struct { CHAINED; u32 enabledValidationFeatureCount; const u32 *pEnabledValidationFeatures; uint64_t unused[2]; } VkValidationFeaturesEXT;

// Passes and descriptors

typedef struct { u32 flags, format, samples, loadOp, storeOp, stencilLoadOp, stencilStoreOp, initialLayout, finalLayout; } VkAttachmentDescription;
typedef struct { u32 attachment, layout; } VkAttachmentReference;
typedef struct {
  u32 flags, pipelineBindPoint; uint64_t unused0[2]; u32 colorAttachmentCount;
  const VkAttachmentReference *pColorAttachments, *pResolveAttachments, *pDepthStencilAttachment; uint64_t unused1[2];
} VkSubpassDescription;
typedef struct { u32 srcSubpass, dstSubpass, srcStageMask, dstStageMask, srcAccessMask, dstAccessMask, dependencyFlags; } VkSubpassDependency;
typedef struct {
  CHAINED; u32 flags, attachmentCount; const VkAttachmentDescription *pAttachments;
  u32 subpassCount; const VkSubpassDescription *pSubpasses;
  u32 dependencyCount; const VkSubpassDependency *pDependencies;
} VkRenderPassCreateInfo;
typedef struct { u32 binding, descriptorType, descriptorCount, stageFlags; uint64_t pImmutableSamplers; } VkDescriptorSetLayoutBinding;
typedef struct { CHAINED; u32 flags, bindingCount; const VkDescriptorSetLayoutBinding *pBindings; } VkDescriptorSetLayoutCreateInfo;
typedef struct { u32 type, descriptorCount; } VkDescriptorPoolSize;
typedef struct { CHAINED; u32 flags, maxSets, poolSizeCount; const VkDescriptorPoolSize *pPoolSizes; } VkDescriptorPoolCreateInfo;
typedef struct { Handle sampler, imageView; u32 imageLayout; } VkDescriptorImageInfo;
typedef struct { Handle buffer; uint64_t offset, range; } VkDescriptorBufferInfo;
typedef struct {
  CHAINED; Handle dstSet; u32 dstBinding, dstArrayElement, descriptorCount, descriptorType;
  const VkDescriptorImageInfo *pImageInfo; const VkDescriptorBufferInfo *pBufferInfo; uint64_t unused;
} VkWriteDescriptorSet;

// Pipelines

typedef struct { u32 constantID, offset; size_t size; } VkSpecializationMapEntry;
typedef struct { u32 mapEntryCount; const VkSpecializationMapEntry *pMapEntries; size_t dataSize; const void *pData; } VkSpecializationInfo;
typedef struct { CHAINED; u32 flags, stage; Handle module; const char *pName; const VkSpecializationInfo *pSpecializationInfo; } VkPipelineShaderStageCreateInfo;
typedef struct { u32 binding, stride, inputRate; } VkVertexInputBindingDescription;
typedef struct { u32 location, binding, format, offset; } VkVertexInputAttributeDescription;
typedef struct {
  CHAINED; u32 flags, vertexBindingDescriptionCount; const VkVertexInputBindingDescription *pVertexBindingDescriptions;
  u32 vertexAttributeDescriptionCount; const VkVertexInputAttributeDescription *pVertexAttributeDescriptions;
} VkPipelineVertexInputStateCreateInfo;
typedef struct { CHAINED; u32 flags, topology, primitiveRestartEnable; } VkPipelineInputAssemblyStateCreateInfo;
typedef struct { CHAINED; u32 flags, viewportCount; const void *pViewports; u32 scissorCount; const void *pScissors; } VkPipelineViewportStateCreateInfo;
typedef struct {
  CHAINED; u32 flags, depthClampEnable, rasterizerDiscardEnable, polygonMode, cullMode, frontFace, depthBiasEnable;
  float depthBiasConstantFactor, depthBiasClamp, depthBiasSlopeFactor, lineWidth;
} VkPipelineRasterizationStateCreateInfo;
typedef struct { CHAINED; u32 flags, rasterizationSamples; uint64_t unused[3]; } VkPipelineMultisampleStateCreateInfo;
typedef struct { CHAINED; u32 flags, depthTestEnable, depthWriteEnable, depthCompareOp, unused[18]; } VkPipelineDepthStencilStateCreateInfo;
typedef struct {
  u32 blendEnable, srcColorBlendFactor, dstColorBlendFactor, colorBlendOp;
  u32 srcAlphaBlendFactor, dstAlphaBlendFactor, alphaBlendOp, colorWriteMask;
} VkPipelineColorBlendAttachmentState;
typedef struct {
  CHAINED; u32 flags, logicOpEnable, logicOp, attachmentCount;
  const VkPipelineColorBlendAttachmentState *pAttachments; float blendConstants[4];
} VkPipelineColorBlendStateCreateInfo;
typedef struct { CHAINED; u32 flags, dynamicStateCount; const u32 *pDynamicStates; } VkPipelineDynamicStateCreateInfo;
typedef struct {
  CHAINED; u32 flags, stageCount;
  const void *pStages, *pVertexInputState, *pInputAssemblyState, *pTessellationState, *pViewportState;
  const void *pRasterizationState, *pMultisampleState, *pDepthStencilState, *pColorBlendState, *pDynamicState;
  Handle layout, renderPass; u32 subpass; Handle basePipelineHandle; int32_t basePipelineIndex;
} VkGraphicsPipelineCreateInfo;
typedef struct {
  CHAINED; u32 flags; VkPipelineShaderStageCreateInfo stage; Handle layout, basePipelineHandle; int32_t basePipelineIndex;
} VkComputePipelineCreateInfo;
typedef struct { u32 stageFlags, offset, size; } VkPushConstantRange;
typedef struct {
  CHAINED; u32 flags, setLayoutCount; const Handle *pSetLayouts;
  u32 pushConstantRangeCount; const VkPushConstantRange *pPushConstantRanges;
} VkPipelineLayoutCreateInfo;

// Commands

typedef struct { CHAINED; Handle renderPass; u32 subpass; Handle framebuffer; u32 unused[3]; } VkCommandBufferInheritanceInfo;
typedef struct { CHAINED; u32 flags; const VkCommandBufferInheritanceInfo *pInheritanceInfo; } VkCommandBufferBeginInfo;
typedef struct { int32_t x, y; } VkOffset2D;
typedef struct { int32_t x, y, z; } VkOffset3D;
typedef struct { VkOffset2D offset; VkExtent2D extent; } VkRect2D;
typedef struct { float x, y, width, height, minDepth, maxDepth; } VkViewport;
typedef struct { float color[4]; } VkClearValue;
typedef struct { CHAINED; Handle renderPass, framebuffer; VkRect2D renderArea; u32 clearValueCount; const VkClearValue *pClearValues; } VkRenderPassBeginInfo;
typedef struct { uint64_t srcOffset, dstOffset, size; } VkBufferCopy;
typedef struct { u32 aspectMask, mipLevel, baseArrayLayer, layerCount; } VkImageSubresourceLayers;
typedef struct { u32 aspectMask, baseMipLevel, levelCount, baseArrayLayer, layerCount; } VkImageSubresourceRange;
typedef struct {
  uint64_t bufferOffset; u32 bufferRowLength, bufferImageHeight;
  VkImageSubresourceLayers imageSubresource; VkOffset3D imageOffset; VkExtent3D imageExtent;
} VkBufferImageCopy;
typedef struct {
  VkImageSubresourceLayers srcSubresource; VkOffset3D srcOffset;
  VkImageSubresourceLayers dstSubresource; VkOffset3D dstOffset; VkExtent3D extent;
} VkImageCopy;
typedef struct { CHAINED; u32 srcAccessMask, dstAccessMask; } VkMemoryBarrier;
typedef struct { CHAINED; u32 srcAccessMask, dstAccessMask, srcQueueFamilyIndex, dstQueueFamilyIndex; Handle buffer; uint64_t offset, size; } VkBufferMemoryBarrier;
typedef struct {
  CHAINED; u32 srcAccessMask, dstAccessMask, oldLayout, newLayout, srcQueueFamilyIndex, dstQueueFamilyIndex;
  Handle image; VkImageSubresourceRange subresourceRange;
} VkImageMemoryBarrier;
typedef struct {
  CHAINED; u32 waitSemaphoreCount; const Handle *pWaitSemaphores; const u32 *pWaitDstStageMask;
  u32 commandBufferCount; const Handle *pCommandBuffers; u32 signalSemaphoreCount; const Handle *pSignalSemaphores;
} VkSubmitInfo;

// Presentation

typedef struct {
  u32 minImageCount, maxImageCount; VkExtent2D currentExtent, minImageExtent, maxImageExtent;
  u32 maxImageArrayLayers, supportedTransforms, currentTransform, supportedCompositeAlpha, supportedUsageFlags;
} VkSurfaceCapabilitiesKHR;
typedef struct { u32 format, colorSpace; } VkSurfaceFormatKHR;
typedef struct {
  CHAINED; u32 flags; Handle surface; u32 minImageCount, imageFormat, imageColorSpace; VkExtent2D imageExtent;
  u32 imageArrayLayers, imageUsage, imageSharingMode, queueFamilyIndexCount; const u32 *pQueueFamilyIndices;
  u32 preTransform, compositeAlpha, presentMode, clipped; Handle oldSwapchain;
} VkSwapchainCreateInfoKHR;
typedef struct {
  CHAINED; u32 waitSemaphoreCount; const Handle *pWaitSemaphores;
  u32 swapchainCount; const Handle *pSwapchains; const u32 *pImageIndices; Result *pResults;
} VkPresentInfoKHR;
