// Surfaces and swapchains: who may present, in which formats, and at what size.
#include "shim.h"

static bool may_present(VkPhysicalDevice p, uint32_t family) {
  if (option.second_cannot_present && is_second_device(p)) return false;
  return option.family_count == 1 || family == option.present_family;
}

static uint32_t actual_family(uint32_t family) { return option.family_count > 1 ? 0 : family; }

static VkResult GetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice p, uint32_t family, VkSurfaceKHR surface, VkBool32 *out) {
  VkResult result = real.GetPhysicalDeviceSurfaceSupportKHR(p, actual_family(family), surface, out);
  if (!may_present(p, family)) *out = VK_FALSE;
  return result;
}

static VkBool32 GetPhysicalDeviceXlibPresentationSupportKHR(VkPhysicalDevice p, uint32_t family, void *display, unsigned long visual) {
  return may_present(p, family) && real.GetPhysicalDeviceXlibPresentationSupportKHR(p, actual_family(family), display, visual);
}

static VkBool32 GetPhysicalDeviceXcbPresentationSupportKHR(VkPhysicalDevice p, uint32_t family, void *connection, uint32_t visual) {
  return may_present(p, family) && real.GetPhysicalDeviceXcbPresentationSupportKHR(p, actual_family(family), connection, visual);
}

static VkBool32 GetPhysicalDeviceWaylandPresentationSupportKHR(VkPhysicalDevice p, uint32_t family, void *display) {
  return may_present(p, family) && real.GetPhysicalDeviceWaylandPresentationSupportKHR(p, actual_family(family), display);
}

enum { MAX_SURFACE_FORMATS = 128 };

static VkResult GetPhysicalDeviceSurfaceFormatsKHR(VkPhysicalDevice p, VkSurfaceKHR surface, uint32_t *n, VkSurfaceFormatKHR *out) {
  VkSurfaceFormatKHR formats[MAX_SURFACE_FORMATS];
  uint32_t offered = LENGTH(formats), kept = 0;
  VkResult result = real.GetPhysicalDeviceSurfaceFormatsKHR(p, surface, &offered, formats);
  if (result < 0) return result;
  for (uint32_t i = 0; i < offered; i++) {
    VkFormat f = formats[i].format;
    bool srgb = f == VK_FORMAT_B8G8R8A8_SRGB || f == VK_FORMAT_R8G8B8A8_SRGB;
    bool unorm = f == VK_FORMAT_B8G8R8A8_UNORM || f == VK_FORMAT_R8G8B8A8_UNORM;
    if (option.srgb_only ? srgb : unorm) formats[kept++] = formats[i];
  }
  return enumerate(formats, kept, sizeof *formats, n, out);
}

static VkResult GetPhysicalDeviceSurfaceFormats2KHR(VkPhysicalDevice p, const VkPhysicalDeviceSurfaceInfo2KHR *info, uint32_t *n,
                                                    VkSurfaceFormat2KHR *out) {
  VkSurfaceFormatKHR formats[MAX_SURFACE_FORMATS];
  VkResult result = GetPhysicalDeviceSurfaceFormatsKHR(p, info->surface, n, out ? formats : NULL);
  for (uint32_t i = 0; result >= 0 && out && i < *n; i++) out[i].surfaceFormat = formats[i];
  return result;
}

// A minimised window, as Windows reports one. It begins at a present and ends at
// a query, so the size never changes between a query and the swapchain made from it.
static bool minimised(void) {
  return option.zero_extent && count->presents.value >= option.zero_extent_after && count->zero_extents.value < option.zero_extent_queries;
}

static VkResult disguise_extent(VkResult result, VkSurfaceCapabilitiesKHR *c) {
  if (result == VK_SUCCESS && minimised()) {
    count->zero_extents.value++;
    c->currentExtent = c->minImageExtent = c->maxImageExtent = (VkExtent2D){0, 0};
  }
  return result;
}

static VkResult GetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice p, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR *out) {
  return disguise_extent(real.GetPhysicalDeviceSurfaceCapabilitiesKHR(p, surface, out), out);
}

static VkResult GetPhysicalDeviceSurfaceCapabilities2KHR(VkPhysicalDevice p, const VkPhysicalDeviceSurfaceInfo2KHR *info,
                                                         VkSurfaceCapabilities2KHR *out) {
  return disguise_extent(real.GetPhysicalDeviceSurfaceCapabilities2KHR(p, info, out), &out->surfaceCapabilities);
}

static VkResult CreateSwapchainKHR(VkDevice d, const VkSwapchainCreateInfoKHR *info, Allocator a, VkSwapchainKHR *out) {
  if (!info->imageExtent.width || !info->imageExtent.height) return VK_ERROR_INITIALIZATION_FAILED;
  VkSwapchainCreateInfoKHR actual = *info;
  if (option.family_count > 1) actual.imageSharingMode = VK_SHARING_MODE_EXCLUSIVE;
  count->swapchains.value++;
  count->swapchain_format.value = info->imageFormat;
  return real.CreateSwapchainKHR(d, &actual, a, out);
}

static VkResult acquire_fault(Function function) {
  VkResult fault = injected_fault(function);
  return fault >= 0 && minimised() ? VK_ERROR_OUT_OF_DATE_KHR : fault;
}

// A suboptimal acquire hands over an image and signals. Any other fault does neither.
static VkResult AcquireNextImageKHR(VkDevice d, VkSwapchainKHR s, uint64_t timeout, VkSemaphore ready, VkFence fence, uint32_t *index) {
  VkResult fault = acquire_fault(vkAcquireNextImageKHR_id);
  if (fault && fault != VK_SUBOPTIMAL_KHR) return fault;
  lock_queue(NULL, NULL); // a driver may signal through its queue
  VkResult result = real.AcquireNextImageKHR(d, s, timeout, ready, fence, index);
  unlock_queue();
  return result ? result : fault;
}

static VkResult AcquireNextImage2KHR(VkDevice d, const VkAcquireNextImageInfoKHR *info, uint32_t *index) {
  VkResult fault = acquire_fault(vkAcquireNextImage2KHR_id);
  if (fault && fault != VK_SUBOPTIMAL_KHR) return fault;
  lock_queue(NULL, NULL);
  VkResult result = real.AcquireNextImage2KHR(d, info, index);
  unlock_queue();
  return result ? result : fault;
}

// A present that the window rejects still consumes its semaphores and its image.
// One that fails for want of memory or of a device does not.
static VkResult QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
  VkResult fault = injected_fault(vkQueuePresentKHR_id), result = fault;
  if (fault != VK_ERROR_OUT_OF_HOST_MEMORY && fault != VK_ERROR_OUT_OF_DEVICE_MEMORY && fault != VK_ERROR_DEVICE_LOST) {
    uint32_t family;
    result = real.QueuePresentKHR(lock_queue(queue, &family), info);
    unlock_queue();
    count->presents.value++;
    count->family[family].presents.value++;
  }
  for (uint32_t i = 0; fault && info->pResults && i < info->swapchainCount; i++) info->pResults[i] = fault;
  return fault ? fault : result;
}

void hook_surfaces(void) {
  hook.GetPhysicalDeviceSurfaceSupportKHR = GetPhysicalDeviceSurfaceSupportKHR;
  hook.GetPhysicalDeviceXlibPresentationSupportKHR = GetPhysicalDeviceXlibPresentationSupportKHR;
  hook.GetPhysicalDeviceXcbPresentationSupportKHR = GetPhysicalDeviceXcbPresentationSupportKHR;
  hook.GetPhysicalDeviceWaylandPresentationSupportKHR = GetPhysicalDeviceWaylandPresentationSupportKHR;
  hook.GetPhysicalDeviceSurfaceCapabilitiesKHR = GetPhysicalDeviceSurfaceCapabilitiesKHR;
  hook.GetPhysicalDeviceSurfaceCapabilities2KHR = GetPhysicalDeviceSurfaceCapabilities2KHR;
  hook.CreateSwapchainKHR = CreateSwapchainKHR;
  hook.AcquireNextImageKHR = AcquireNextImageKHR;
  hook.AcquireNextImage2KHR = AcquireNextImage2KHR;
  hook.QueuePresentKHR = QueuePresentKHR;
  if (!option.unorm_only && !option.srgb_only) return;
  hook.GetPhysicalDeviceSurfaceFormatsKHR = GetPhysicalDeviceSurfaceFormatsKHR;
  hook.GetPhysicalDeviceSurfaceFormats2KHR = GetPhysicalDeviceSurfaceFormats2KHR;
}
