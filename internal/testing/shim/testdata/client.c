// A small Vulkan program for the shim's tests. Each argument is a step, and each
// line of output is "name value". At the first error it cleans up and exits with 1.
#define VK_USE_PLATFORM_XLIB_KHR
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#define INFO(type, name, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##name, __VA_ARGS__})
#define CHECK(call, ...) check(#call, call(__VA_ARGS__))

static jmp_buf failure;
static VkInstance instance;
static VkPhysicalDevice physicals[2], physical;
static uint32_t physical_count = 2, family_count = 3;
static VkQueueFamilyProperties families[3];
static VkPhysicalDeviceFeatures features;
static VkDevice device;
static VkQueue queues[3];
static VkCommandPool pools[3];
static VkFence fence;
static VkBuffer buffer;
static VkDeviceMemory memory;
static VkDescriptorSetLayout set_layout;
static VkDescriptorPool set_pool;
static VkSurfaceKHR surface;
static VkSwapchainKHR swapchain;

static void check(const char *call, VkResult result) {
  if (result >= 0) return;
  printf("error %s %d\n", call, result);
  longjmp(failure, 1);
}

static void start(void) {
  const char *extensions[] = {"VK_KHR_surface", "VK_KHR_xlib_surface", "VK_EXT_debug_utils"};
  VkInstance made;
  CHECK(vkCreateInstance, INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO, .enabledExtensionCount = 3, .ppEnabledExtensionNames = extensions,
                               .pApplicationInfo = INFO(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1)), NULL, &made);
  instance = made;
  CHECK(vkEnumeratePhysicalDevices, instance, &physical_count, physicals);
  physical = physicals[physical_count - 1];
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &family_count, families);
}

static void describe(void) {
  VkPhysicalDeviceProperties p;
  for (uint32_t i = 0; i < physical_count; i++) {
    vkGetPhysicalDeviceProperties(physicals[i], &p);
    printf("type %d\nname %s\n", p.deviceType, p.deviceName);
  }
  printf("minor %u\nimage %u\npush %u\n", VK_API_VERSION_MINOR(p.apiVersion), p.limits.maxImageDimension2D, p.limits.maxPushConstantsSize);
  VkPhysicalDeviceFeatures2 *offered = INFO(VkPhysicalDeviceFeatures2, PHYSICAL_DEVICE_FEATURES_2);
  vkGetPhysicalDeviceFeatures2(physical, offered);
  printf("multidraw %u\n", offered->features.multiDrawIndirect);
  VkPhysicalDeviceMemoryProperties m;
  vkGetPhysicalDeviceMemoryProperties(physical, &m);
  for (uint32_t i = 0; i < m.memoryTypeCount; i++) printf("memory %u\n", m.memoryTypes[i].propertyFlags);
  for (uint32_t i = 1; i < family_count; i++) printf("extra-family %u\n", families[i].queueFlags);
  for (VkFormat f = VK_FORMAT_D16_UNORM; f <= VK_FORMAT_D32_SFLOAT; f++) {
    VkFormatProperties support;
    vkGetPhysicalDeviceFormatProperties(physical, f, &support);
    if (!support.optimalTilingFeatures) printf("no-depth %d\n", f);
  }
}

static void want_multidraw(void) { features.multiDrawIndirect = VK_TRUE; }

static void open_device(void) {
  VkDeviceQueueCreateInfo wanted[3];
  float priority = 1;
  for (uint32_t i = 0; i < family_count; i++)
    wanted[i] = *INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = i, .queueCount = 1, .pQueuePriorities = &priority);
  const char *extension = "VK_KHR_swapchain";
  VkDevice made;
  CHECK(vkCreateDevice, physical, INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = family_count, .pQueueCreateInfos = wanted,
        .enabledExtensionCount = 1, .ppEnabledExtensionNames = &extension, .pEnabledFeatures = &features), NULL, &made);
  device = made;
  PFN_vkSetDebugUtilsObjectNameEXT name = (void *)vkGetInstanceProcAddr(instance, "vkSetDebugUtilsObjectNameEXT");
  for (uint32_t i = 0; i < family_count; i++) {
    vkGetDeviceQueue(device, i, 0, &queues[i]);
    CHECK(name, device, INFO(VkDebugUtilsObjectNameInfoEXT, DEBUG_UTILS_OBJECT_NAME_INFO_EXT, .objectType = VK_OBJECT_TYPE_QUEUE,
                             .objectHandle = (uintptr_t)queues[i], .pObjectName = "queue"));
    CHECK(vkCreateCommandPool, device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = i), NULL, &pools[i]);
  }
  CHECK(vkCreateFence, device, INFO(VkFenceCreateInfo, FENCE_CREATE_INFO), NULL, &fence);
}

static VkCommandBuffer begin(uint32_t family, VkCommandBufferLevel level) {
  VkCommandBuffer c;
  CHECK(vkAllocateCommandBuffers, device, INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pools[family],
                                               .level = level, .commandBufferCount = 1), &c);
  CHECK(vkBeginCommandBuffer, c, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO,
                                      .pInheritanceInfo = INFO(VkCommandBufferInheritanceInfo, COMMAND_BUFFER_INHERITANCE_INFO)));
  return c;
}

static void submit(uint32_t family, VkCommandBuffer c) {
  CHECK(vkEndCommandBuffer, c);
  CHECK(vkQueueSubmit, queues[family], 1, INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &c), fence);
}

static void finish(void) {
  CHECK(vkWaitForFences, device, 1, &fence, VK_TRUE, UINT64_MAX);
  CHECK(vkResetFences, device, 1, &fence);
}

// Fills a buffer on the last family, and hands it to the first.
static void upload(void) {
  CHECK(vkCreateBuffer, device, INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = 64, .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT), NULL, &buffer);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  CHECK(vkAllocateMemory, device, INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size,
                                       .memoryTypeIndex = needs.memoryTypeBits & 2 ? 1 : 0), NULL, &memory);
  CHECK(vkBindBufferMemory, device, buffer, memory, 0);
  uint32_t from = family_count - 1, halves[] = {from, 0};
  for (int i = 0; i < 2; i++) {
    VkCommandBuffer c = begin(halves[i], VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    if (i == 0) vkCmdFillBuffer(c, buffer, 0, 64, 1234);
    vkCmdPipelineBarrier(c, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 1,
                         INFO(VkBufferMemoryBarrier, BUFFER_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT, .srcQueueFamilyIndex = from, .buffer = buffer, .size = 64), 0, NULL);
    submit(halves[i], c);
    finish();
  }
  void *mapped;
  CHECK(vkMapMemory, device, memory, 0, 64, 0, &mapped);
  printf("filled %u\n", ((uint32_t *)mapped)[15]);
}

// Allocates three sets and frees one.
static void sets(void) {
  CHECK(vkCreateDescriptorSetLayout, device, INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO), NULL, &set_layout);
  VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_SAMPLER, 1};
  CHECK(vkCreateDescriptorPool, device, INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 3, .poolSizeCount = 1,
        .pPoolSizes = &size, .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT), NULL, &set_pool);
  VkDescriptorSetLayout layouts[] = {set_layout, set_layout, set_layout};
  VkDescriptorSet made[3];
  CHECK(vkAllocateDescriptorSets, device, INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = set_pool,
                                               .descriptorSetCount = 3, .pSetLayouts = layouts), made);
  vkFreeDescriptorSets(device, set_pool, 1, made);
}

// Has no pipeline, so it runs only where draws are dropped. Leaves its fence pending.
static void frame(void) {
  VkCommandBuffer secondary = begin(0, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
  for (int i = 0; i < 5; i++) vkCmdDrawIndexed(secondary, 3, 2, 0, 0, 0);
  CHECK(vkEndCommandBuffer, secondary);
  VkCommandBuffer primary = begin(0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  vkCmdDraw(primary, 3, 1, 0, 0);
  vkCmdExecuteCommands(primary, 1, &secondary);
  submit(0, primary);
}

static void poll(void) { printf("fence %d\nwait %d\n", vkGetFenceStatus(device, fence), vkWaitForFences(device, 1, &fence, VK_TRUE, 1000000)); }
static void idle(void) { printf("idle %d\n", vkDeviceWaitIdle(device)); }
static void leak(void) { fflush(stdout), _exit(0); }

static VkSurfaceFormatKHR formats[16];

static void open_window(void) {
  Display *display = XOpenDisplay(NULL);
  if (!display) check("XOpenDisplay", VK_ERROR_INITIALIZATION_FAILED);
  Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 32, 32, 0, 0, 0);
  XSync(display, False);
  CHECK(vkCreateXlibSurfaceKHR, instance, INFO(VkXlibSurfaceCreateInfoKHR, XLIB_SURFACE_CREATE_INFO_KHR, .dpy = display, .window = window), NULL, &surface);
  for (uint32_t i = 0; i < physical_count; i++)
    for (uint32_t family = 0; family < family_count; family++) {
      VkBool32 supported;
      CHECK(vkGetPhysicalDeviceSurfaceSupportKHR, physicals[i], family, surface, &supported);
      printf("presents %u\n", supported);
    }
  uint32_t n = 16;
  CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR, physicals[0], surface, &n, formats);
  for (uint32_t i = 0; i < n; i++) printf("format %d\n", formats[i].format);
}

static VkSurfaceCapabilitiesKHR capabilities;

static void measure(void) {
  CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, physical, surface, &capabilities);
  printf("width %u\n", capabilities.currentExtent.width);
}

static void present(void) {
  if (!swapchain) {
    CHECK(vkCreateSwapchainKHR, device, INFO(VkSwapchainCreateInfoKHR, SWAPCHAIN_CREATE_INFO_KHR, .surface = surface,
          .minImageCount = capabilities.minImageCount, .imageFormat = formats[0].format, .imageExtent = {32, 32}, .imageArrayLayers = 1,
          .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, .preTransform = capabilities.currentTransform,
          .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR, .presentMode = VK_PRESENT_MODE_FIFO_KHR), NULL, &swapchain);
  }
  VkImage images[16];
  uint32_t index, n = 16, family = family_count - 1;
  CHECK(vkGetSwapchainImagesKHR, device, swapchain, &n, images);
  VkResult result = vkAcquireNextImageKHR(device, swapchain, UINT64_MAX, VK_NULL_HANDLE, fence, &index);
  printf("acquire %d\n", result);
  if (result < 0) return;
  finish();
  VkCommandBuffer c = begin(family, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  vkCmdPipelineBarrier(c, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, NULL, 0, NULL, 1,
                       INFO(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, .image = images[index],
                            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED, .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}));
  submit(family, c);
  finish();
  printf("present %d\n", vkQueuePresentKHR(queues[family], INFO(VkPresentInfoKHR, PRESENT_INFO_KHR, .swapchainCount = 1,
                                                                .pSwapchains = &swapchain, .pImageIndices = &index)));
}

static void clean_up(void) {
  if (device) {
    idle();
    vkDestroySwapchainKHR(device, swapchain, NULL);
    vkDestroyDescriptorPool(device, set_pool, NULL);
    vkDestroyDescriptorSetLayout(device, set_layout, NULL);
    for (int i = 0; i < 3; i++) vkDestroyCommandPool(device, pools[i], NULL);
    vkDestroyBuffer(device, buffer, NULL);
    vkFreeMemory(device, memory, NULL);
    vkDestroyFence(device, fence, NULL);
    vkDestroyDevice(device, NULL);
  }
  if (surface) vkDestroySurfaceKHR(instance, surface, NULL);
  vkDestroyInstance(instance, NULL);
}

int main(int argc, char **argv) {
  if (setjmp(failure)) return clean_up(), 1;
  start();
  for (int i = 1; i < argc; i++) {
#define STEP(step) if (!strcmp(argv[i], #step)) { step(); continue; }
    STEP(describe) STEP(want_multidraw) STEP(open_device) STEP(upload) STEP(sets) STEP(frame) STEP(finish) STEP(poll)
    STEP(idle) STEP(leak) STEP(open_window) STEP(measure) STEP(present)
    return fprintf(stderr, "no step named %s\n", argv[i]), 2;
  }
  clean_up();
}
