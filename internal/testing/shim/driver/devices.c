// Instances, and the second physical device. That one is real: it belongs to a
// twin instance that the program never sees, so no call has a handle to translate.
#include "shim.h"

typedef struct {
  VkInstance instance, twin;
  VkPhysicalDevice second;
} Pair;

static Pair pairs[256];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// The caller holds the lock. A null instance finds a free slot.
static Pair *find_pair(VkInstance instance) {
  for (size_t i = 0; i < LENGTH(pairs); i++)
    if (pairs[i].instance == instance) return &pairs[i];
  die("an instance is unknown, or more than %zu exist", LENGTH(pairs));
}

bool is_second_device(VkPhysicalDevice device) {
  bool found = false;
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < LENGTH(pairs); i++) found |= pairs[i].second == device;
  pthread_mutex_unlock(&lock);
  return found;
}

static VkResult CreateInstance(const VkInstanceCreateInfo *info, Allocator a, VkInstance *out) {
  VkResult result = real.CreateInstance(info, a, out);
  if (result != VK_SUCCESS) return result;
  Pair pair = {.instance = *out};
  if (real.CreateInstance(info, a, &pair.twin) != VK_SUCCESS) die("the driver cannot make a second instance");
  pthread_mutex_lock(&lock);
  *find_pair(NULL) = pair;
  pthread_mutex_unlock(&lock);
  return VK_SUCCESS;
}

static void DestroyInstance(VkInstance instance, Allocator a) {
  if (!instance) return;
  if (option.second_device) {
    pthread_mutex_lock(&lock);
    Pair *pair = find_pair(instance);
    real.DestroyInstance(pair->twin, a);
    *pair = (Pair){0};
    pthread_mutex_unlock(&lock);
  }
  real.DestroyInstance(instance, a);
  count->live.VkInstance.value--;
  write_report();
}

static VkResult EnumeratePhysicalDevices(VkInstance instance, uint32_t *n, VkPhysicalDevice *out) {
  VkPhysicalDevice both[2] = {0};
  pthread_mutex_lock(&lock);
  Pair *pair = find_pair(instance);
  real.EnumeratePhysicalDevices(instance, &(uint32_t){1}, &both[0]);
  real.EnumeratePhysicalDevices(pair->twin, &(uint32_t){1}, &both[1]);
  pair->second = both[1];
  pthread_mutex_unlock(&lock);
  if (!both[0] || !both[1]) die("the driver has no device to list twice");
  return enumerate(both, LENGTH(both), sizeof *both, n, out);
}

static VkResult EnumeratePhysicalDeviceGroups(VkInstance instance, uint32_t *n, VkPhysicalDeviceGroupProperties *out) {
  VkPhysicalDevice both[2];
  VkResult result = EnumeratePhysicalDevices(instance, n, out ? both : NULL);
  for (uint32_t i = 0; out && i < *n; i++) {
    out[i].physicalDeviceCount = 1;
    out[i].physicalDevices[0] = both[i];
    out[i].subsetAllocation = VK_FALSE;
  }
  return result;
}

void hook_devices(void) {
  hook.DestroyInstance = DestroyInstance;
  if (!option.second_device) return;
  hook.CreateInstance = CreateInstance;
  hook.EnumeratePhysicalDevices = EnumeratePhysicalDevices;
  hook.EnumeratePhysicalDeviceGroups = EnumeratePhysicalDeviceGroups;
}
