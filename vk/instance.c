// Finding the loader, and creating instances, their validation messengers and devices.
#include <stdlib.h>
#include <string.h>

#include "bridge.h"

static void *(*lookup)(Handle instance, const char *name);

// weft_load returns vkGetInstanceProcAddr, or NULL. The library stays loaded for good.
#ifdef _WIN32
#include <windows.h>

void *weft_load(void) {
  HMODULE library = LoadLibraryExA("vulkan-1.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return lookup = library ? (void *)GetProcAddress(library, "vkGetInstanceProcAddr") : NULL;
}
#else
#include <dlfcn.h>

void *weft_load(void) {
  static const char *const names[] = {
#ifdef __APPLE__
      // GLFW asks for the first name too. Both search the run paths of instance.go, and so find the same loader.
      "libvulkan.1.dylib", "libMoltenVK.dylib",
#else
      "libvulkan.so.1", "libvulkan.so",
#endif
  };
  for (size_t i = 0; !lookup && i < sizeof names / sizeof *names; i++) {
    void *library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL);
    if (library) lookup = dlsym(library, "vkGetInstanceProcAddr");
  }
  return lookup;
}
#endif

Result weft_layers(u32 *count, VkLayerProperties *out) {
  Result (*enumerate)(u32 *, VkLayerProperties *) = lookup(0, "vkEnumerateInstanceLayerProperties");
  return enumerate(count, out);
}

Result weft_instance_extensions(const char *layer, u32 *count, VkExtensionProperties *out) {
  Result (*enumerate)(const char *, u32 *, VkExtensionProperties *) = lookup(0, "vkEnumerateInstanceExtensionProperties");
  return enumerate(layer, count, out);
}

static char *append(char *to, const char *text, char terminator) {
  size_t length = strlen(text);
  memcpy(to, text, length);
  to[length] = terminator;
  return to + length + 1;
}

// The layer calls this on any thread, its own included, so it queues the message and stays in C.
static u32 on_message(u32 severity, u32 type, const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
  (void)severity, (void)type;
  Bridge *b = user;
  const char *id = data->pMessageIdName ? data->pMessageIdName : "", *message = data->pMessage ? data->pMessage : "";
  size_t size = sizeof(Report) + strlen(id) + strlen(message) + 3;
  for (u32 i = 0; i < data->objectCount; i++)
    if (data->pObjects[i].pObjectName) size += strlen(data->pObjects[i].pObjectName) + 1;
  Report *report = calloc(1, size);
  if (!report) return 0;
  report->id = (char *)(report + 1);
  report->message = append(report->id, id, 0);
  char *end = report->objects = append(report->message, message, 0);
  for (u32 i = 0; i < data->objectCount; i++)
    if (data->pObjects[i].pObjectName) end = append(end, data->pObjects[i].pObjectName, '\n');
  report->next = __atomic_load_n(&b->reports, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(&b->reports, &report->next, report, true, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {}
  return 0;
}

Report *weft_take_reports(Bridge *b) { return __atomic_exchange_n(&b->reports, NULL, __ATOMIC_ACQUIRE); }

// With a layer, the instance is validated. After a failure, weft_destroy_instance is still due.
Result weft_create_instance(Bridge *b, const char *layer, const char *const *extensions, u32 count, bool portability) {
  VkDebugUtilsMessengerCreateInfoEXT messenger = {
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = on_message,
      .pUserData = b};
  // The chained messenger hears what is said while the instance is created and destroyed.
  VkValidationFeaturesEXT features = {
      VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, &messenger,
      .enabledValidationFeatureCount = 1,
      .pEnabledValidationFeatures = (u32[]){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
  VkInstanceCreateInfo info = {
      VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, layer ? &features : NULL,
      .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
      .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "weft", .apiVersion = VK_API_VERSION_1_1},
      .enabledLayerCount = layer != NULL,
      .ppEnabledLayerNames = &layer,
      .enabledExtensionCount = count,
      .ppEnabledExtensionNames = extensions};
  Result (*create)(const VkInstanceCreateInfo *, const void *, Handle *) = lookup(0, "vkCreateInstance");
  Handle made;
  Result result = create(&info, NULL, &made);
  if (result != VK_SUCCESS) return result;
  b->instance = made;
#define FETCH(result, name, ...) b->name = lookup(b->instance, "vk" #name);
  INSTANCE_FUNCTIONS(FETCH)
#undef FETCH
  if (!layer) return VK_SUCCESS;
  if (!b->CreateDebugUtilsMessengerEXT) return VK_ERROR_EXTENSION_NOT_PRESENT;
  result = b->CreateDebugUtilsMessengerEXT(b->instance, &messenger, NULL, &made);
  if (result == VK_SUCCESS) b->messenger = made;
  return result;
}

void weft_destroy_instance(Bridge *b) {
  if (b->surface) b->DestroySurfaceKHR(b->instance, b->surface, NULL);
  if (b->messenger) b->DestroyDebugUtilsMessengerEXT(b->instance, b->messenger, NULL);
  if (b->instance) b->DestroyInstance(b->instance, NULL);
}

void weft_name(const Bridge *b, u32 type, Handle object, const char *name) {
  VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL, type, object, name};
  b->SetDebugUtilsObjectNameEXT(b->device, &info);
}

Result weft_physical_devices(const Bridge *b, u32 *count, Handle *out) {
  return b->EnumeratePhysicalDevices(b->instance, count, out);
}

Result weft_device_extensions(const Bridge *b, Handle physical, u32 *count, VkExtensionProperties *out) {
  return b->EnumerateDeviceExtensionProperties(physical, NULL, count, out);
}

void weft_queue_families(const Bridge *b, Handle physical, u32 *count, VkQueueFamilyProperties *out) {
  b->GetPhysicalDeviceQueueFamilyProperties(physical, count, out);
}

void weft_memory(const Bridge *b, Handle physical, VkPhysicalDeviceMemoryProperties *out) {
  b->GetPhysicalDeviceMemoryProperties(physical, out);
}

VkPhysicalDeviceMemoryBudgetPropertiesEXT weft_memory_budget(const Bridge *b, Handle physical) {
  VkPhysicalDeviceMemoryBudgetPropertiesEXT budget = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
  b->GetPhysicalDeviceMemoryProperties2(physical, &(VkPhysicalDeviceMemoryProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, .pNext = &budget});
  return budget;
}

void weft_driver(const Bridge *b, Handle physical, VkPhysicalDeviceDriverProperties *out) {
  out->sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES;
  b->GetPhysicalDeviceProperties2(physical, &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = out});
}

// weft_features returns those of the features that weft can use which the device has.
VkPhysicalDeviceFeatures weft_features(const Bridge *b, Handle physical) {
  VkPhysicalDeviceFeatures2 has = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  b->GetPhysicalDeviceFeatures2(physical, &has);
  return (VkPhysicalDeviceFeatures){
      .fullDrawIndexUint32 = has.features.fullDrawIndexUint32,
      .multiDrawIndirect = has.features.multiDrawIndirect,
      .drawIndirectFirstInstance = has.features.drawIndirectFirstInstance,
      .largePoints = has.features.largePoints,
      .samplerAnisotropy = has.features.samplerAnisotropy,
      .shaderClipDistance = has.features.shaderClipDistance,
      .textureCompressionBC = has.features.textureCompressionBC};
}

// The device gets one queue from each of the bridge's families.
Result weft_create_device(Bridge *b, Handle physical, const char *const *extensions, u32 count, bool portability) {
  const float priority = 1;
  const u32 families[] = {b->graphics_family, b->transfer_family, b->present_family};
  VkDeviceQueueCreateInfo queues[3];
  u32 queue_count = 0;
  for (u32 i = 0; i < 3; i++) {
    bool seen = false;
    for (u32 j = 0; j < i; j++) seen |= families[j] == families[i];
    if (!seen) queues[queue_count++] = (VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, families[i], 1, &priority};
  }
  // On MoltenVK even comparison samplers are opt-in, so ask for all that the subset offers.
  VkPhysicalDevicePortabilitySubsetFeaturesKHR subset = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR};
  if (portability) b->GetPhysicalDeviceFeatures2(physical, &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &subset});
  VkPhysicalDeviceFeatures features = weft_features(b, physical);
  VkDeviceCreateInfo info = {
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, portability ? &subset : NULL,
      .queueCreateInfoCount = queue_count,
      .pQueueCreateInfos = queues,
      .enabledExtensionCount = count,
      .ppEnabledExtensionNames = extensions,
      .pEnabledFeatures = &features};
  Handle device;
  Result result = b->CreateDevice(physical, &info, NULL, &device);
  if (result != VK_SUCCESS) return result;
  b->device = device;
#define FETCH(result, name, ...) b->name = b->GetDeviceProcAddr(device, "vk" #name);
  DEVICE_FUNCTIONS(FETCH)
#undef FETCH
  return VK_SUCCESS;
}
