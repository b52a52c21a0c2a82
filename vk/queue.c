// Submission, fences, timestamps and presentation.
#include "bridge.h"

Result weft_submit(const Bridge *b, Submit submit) {
  VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, submit.wait_count, submit.waits, submit.wait_stages,
                       submit.commands != 0, &submit.commands, submit.signal != 0, &submit.signal};
  return b->QueueSubmit(submit.queue, 1, &info, submit.fence);
}

Result weft_wait_fence(const Bridge *b, Handle fence) { return b->WaitForFences(b->device, 1, &fence, true, UINT64_MAX); }

Result weft_reset_fence(const Bridge *b, Handle fence) { return b->ResetFences(b->device, 1, &fence); }

// A reading that was never taken is no failure.
Result weft_timestamps(const Bridge *b, Handle pool, u32 count, void *out) {
  Result result = b->GetQueryPoolResults(b->device, pool, 0, count, 8 * count, out, 8, VK_QUERY_RESULT_64_BIT);
  return result == VK_NOT_READY ? VK_SUCCESS : result;
}

Result weft_can_present(const Bridge *b, Handle physical, u32 family, u32 *out) {
  return b->GetPhysicalDeviceSurfaceSupportKHR(physical, family, b->surface, out);
}

Result weft_surface_capabilities(const Bridge *b, Handle physical, VkSurfaceCapabilitiesKHR *out) {
  return b->GetPhysicalDeviceSurfaceCapabilitiesKHR(physical, b->surface, out);
}

Result weft_surface_formats(const Bridge *b, Handle physical, u32 *count, VkSurfaceFormatKHR *out) {
  return b->GetPhysicalDeviceSurfaceFormatsKHR(physical, b->surface, count, out);
}

Result weft_present_modes(const Bridge *b, Handle physical, u32 *count, u32 *out) {
  return b->GetPhysicalDeviceSurfacePresentModesKHR(physical, b->surface, count, out);
}

Result weft_create_swapchain(const Bridge *b, VkSwapchainCreateInfoKHR info, Handle *out) {
  const u32 families[] = {b->graphics_family, b->present_family};
  info.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR;
  info.surface = b->surface;
  if (families[0] != families[1]) {
    info.imageSharingMode = VK_SHARING_MODE_CONCURRENT;
    info.queueFamilyIndexCount = 2;
    info.pQueueFamilyIndices = families;
  }
  return b->CreateSwapchainKHR(b->device, &info, NULL, out);
}

void weft_destroy_swapchain(const Bridge *b, Handle swapchain) { b->DestroySwapchainKHR(b->device, swapchain, NULL); }

Result weft_swapchain_images(const Bridge *b, Handle swapchain, u32 *count, Handle *out) {
  return b->GetSwapchainImagesKHR(b->device, swapchain, count, out);
}

Acquired weft_acquire(const Bridge *b, Handle swapchain, uint64_t timeout_ns, Handle signal, Handle fence) {
  u32 image = 0;
  Result result = b->AcquireNextImageKHR(b->device, swapchain, timeout_ns, signal, fence, &image);
  return (Acquired){result, image};
}

Result weft_present(const Bridge *b, Handle queue, Handle swapchain, u32 image, Handle wait) {
  VkPresentInfoKHR info = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, NULL, 1, &wait, 1, &swapchain, &image, NULL};
  return b->QueuePresentKHR(queue, &info);
}
