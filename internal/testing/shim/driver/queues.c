// Logical devices and their queues. The extra queue families all feed the
// driver's first queue, in the order of submission.
#include "shim.h"

#include <vulkan/vk_icd.h>

// A queue of an extra family. The loader writes its dispatch table over the first word.
typedef struct {
  VK_LOADER_DATA loader_data;
  VkQueue actual;
} Queue;

typedef struct {
  VkDevice handle;
  Queue queues[MAX_FAMILIES];
} Device;

static Device devices[256];

// Guards the list of devices. Where the shim makes threads share a queue, or waits
// for one behind the program's back, it guards the queues too.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool queues_need_lock(void) { return option.family_count > 1 || option.fault_count > 0; }

static const Queue *extra_queue(uint64_t handle) {
  return handle >= (uintptr_t)devices && handle < (uintptr_t)(devices + LENGTH(devices)) ? (Queue *)(uintptr_t)handle : NULL;
}

VkQueue lock_queue(VkQueue queue, uint32_t *family) {
  if (queues_need_lock()) pthread_mutex_lock(&lock);
  const Queue *extra = extra_queue((uintptr_t)queue);
  if (family) *family = extra ? extra - devices[((char *)extra - (char *)devices) / sizeof(Device)].queues : 0;
  return extra ? extra->actual : queue;
}

void unlock_queue(void) {
  if (queues_need_lock()) pthread_mutex_unlock(&lock);
}

void settle_devices(void) {
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < LENGTH(devices); i++)
    if (devices[i].handle) real.DeviceWaitIdle(devices[i].handle);
  pthread_mutex_unlock(&lock);
}

// The caller holds the lock. A null handle finds a free slot.
static Device *find_device(VkDevice handle) {
  for (size_t i = 0; i < LENGTH(devices); i++)
    if (devices[i].handle == handle) return &devices[i];
  die("a device is unknown, or more than %zu exist", LENGTH(devices));
}

static VkResult CreateDevice(VkPhysicalDevice p, const VkDeviceCreateInfo *info, Allocator a, VkDevice *out) {
  if (option.minimal && wants_optional_feature(info)) return VK_ERROR_FEATURE_NOT_PRESENT;
  VkDeviceCreateInfo actual = *info;
  VkDeviceQueueCreateInfo only = info->pQueueCreateInfos[0];
  if (option.family_count > 1) {
    only.queueFamilyIndex = 0;
    actual.queueCreateInfoCount = 1;
    actual.pQueueCreateInfos = &only;
  }
  VkResult result = real.CreateDevice(p, &actual, a, out);
  if (result != VK_SUCCESS) return result;
  count->second_devices.value += is_second_device(p);
  pthread_mutex_lock(&lock);
  Device *device = find_device(NULL);
  device->handle = *out;
  for (int i = 0; i < MAX_FAMILIES; i++) set_loader_magic_value(&device->queues[i]);
  pthread_mutex_unlock(&lock);
  return VK_SUCCESS;
}

static void DestroyDevice(VkDevice d, Allocator a) {
  if (!d) return;
  pthread_mutex_lock(&lock);
  find_device(d)->handle = NULL;
  pthread_mutex_unlock(&lock);
  real.DestroyDevice(d, a);
  if (--count->live.VkDevice.value == 0) forget_lost_device();
}

static void GetDeviceQueue(VkDevice d, uint32_t family, uint32_t index, VkQueue *out) {
  if (family >= option.family_count || index > 0) die("there is no queue %u in family %u", index, family);
  real.GetDeviceQueue(d, 0, 0, out);
  if (family == 0) return;
  pthread_mutex_lock(&lock);
  Queue *queue = &find_device(d)->queues[family];
  queue->actual = *out;
  *out = (VkQueue)queue;
  pthread_mutex_unlock(&lock);
}

static void GetDeviceQueue2(VkDevice d, const VkDeviceQueueInfo2 *info, VkQueue *out) {
  GetDeviceQueue(d, info->queueFamilyIndex, info->queueIndex, out);
}

static void GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice p, uint32_t *n, VkQueueFamilyProperties *out) {
  VkQueueFamilyProperties families[MAX_FAMILIES];
  real.GetPhysicalDeviceQueueFamilyProperties(p, &(uint32_t){1}, families);
  families[0].queueCount = 1;
  if (option.minimal) families[0].timestampValidBits = 0;
  if (option.transfer_family) families[option.transfer_family] = (VkQueueFamilyProperties){VK_QUEUE_TRANSFER_BIT, 1, 0, {1, 1, 1}};
  if (option.present_family) families[option.present_family] = (VkQueueFamilyProperties){VK_QUEUE_COMPUTE_BIT, 1, 0, {1, 1, 1}};
  enumerate(families, option.family_count, sizeof *families, n, out);
}

static void GetPhysicalDeviceQueueFamilyProperties2(VkPhysicalDevice p, uint32_t *n, VkQueueFamilyProperties2 *out) {
  VkQueueFamilyProperties families[MAX_FAMILIES];
  GetPhysicalDeviceQueueFamilyProperties(p, n, out ? families : NULL);
  for (uint32_t i = 0; out && i < *n; i++) out[i].queueFamilyProperties = families[i];
}

static VkResult QueueSubmit(VkQueue queue, uint32_t n, const VkSubmitInfo *submits, VkFence fence) {
  uint32_t family;
  queue = lock_queue(queue, &family);
  count->family[family].submissions.value++;
  long long draws = 0;
  for (uint32_t i = 0; i < n; i++)
    for (uint32_t j = 0; j < submits[i].commandBufferCount; j++) {
      const struct Recorded *r = &buffer_of(submits[i].pCommandBuffers[j])->recorded;
      draws += r->draws + r->executed_draws;
      count->draws_in_secondaries.value += r->executed_draws;
      count->instances.value += r->instances;
      count->indirect_commands.value += r->indirect_commands;
      count->family[family].releases.value += r->releases;
      count->family[family].acquires.value += r->acquires;
    }
  count->draws_submitted.value += draws;
  if (draws) note_frame(fence);
  VkResult result = real.QueueSubmit(queue, n, submits, fence);
  unlock_queue();
  return result;
}

static VkResult QueueWaitIdle(VkQueue queue) {
  drain_simulated_gpu();
  VkResult result = real.QueueWaitIdle(lock_queue(queue, NULL));
  unlock_queue();
  return result;
}

static VkResult DeviceWaitIdle(VkDevice d) {
  drain_simulated_gpu();
  lock_queue(NULL, NULL);
  VkResult result = real.DeviceWaitIdle(d);
  unlock_queue();
  return result;
}

// The driver must never see an extra queue's handle, which names and labels would show it.

static VkResult SetDebugUtilsObjectNameEXT(VkDevice d, const VkDebugUtilsObjectNameInfoEXT *info) {
  return extra_queue(info->objectHandle) ? VK_SUCCESS : real.SetDebugUtilsObjectNameEXT(d, info);
}

static VkResult SetDebugUtilsObjectTagEXT(VkDevice d, const VkDebugUtilsObjectTagInfoEXT *info) {
  return extra_queue(info->objectHandle) ? VK_SUCCESS : real.SetDebugUtilsObjectTagEXT(d, info);
}

static void ignore_label(VkQueue queue, const VkDebugUtilsLabelEXT *label) {}
static void ignore_end_of_label(VkQueue queue) {}

void hook_queues(void) {
  hook.CreateDevice = CreateDevice;
  hook.DestroyDevice = DestroyDevice;
  hook.QueueSubmit = QueueSubmit;
  hook.QueueWaitIdle = QueueWaitIdle;
  hook.DeviceWaitIdle = DeviceWaitIdle;
  if (option.family_count == 1 && !option.minimal) return;
  hook.GetPhysicalDeviceQueueFamilyProperties = GetPhysicalDeviceQueueFamilyProperties;
  hook.GetPhysicalDeviceQueueFamilyProperties2 = GetPhysicalDeviceQueueFamilyProperties2;
  hook.GetDeviceQueue = GetDeviceQueue;
  hook.GetDeviceQueue2 = GetDeviceQueue2;
  hook.SetDebugUtilsObjectNameEXT = SetDebugUtilsObjectNameEXT;
  hook.SetDebugUtilsObjectTagEXT = SetDebugUtilsObjectTagEXT;
  hook.QueueBeginDebugUtilsLabelEXT = hook.QueueInsertDebugUtilsLabelEXT = ignore_label;
  hook.QueueEndDebugUtilsLabelEXT = ignore_end_of_label;
}
