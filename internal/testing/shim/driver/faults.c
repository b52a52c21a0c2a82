// Decides which calls fail.
#include "shim.h"

#include <link.h>

static atomic_bool lost;
static atomic_long matching_calls[MAX_FAULTS];

static int trait_of(VkResult result) {
  return result == VK_ERROR_OUT_OF_HOST_MEMORY ? HOST : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? DEVICE : LOST;
}

static int is_validation_layer(struct dl_phdr_info *library, size_t size, void *unused) {
  return strstr(library->dlpi_name, "VkLayer_khronos_validation") != NULL;
}

static VkResult scheduled_fault(Function function, int traits) {
  VkResult result = VK_SUCCESS;
  for (int i = 0; i < option.fault_count; i++) {
    const Fault *fault = &option.faults[i];
    bool matches = fault->function == ANY_FUNCTION ? traits & trait_of(fault->result) : fault->function == (int)function;
    if (!matches) continue;
    long since_first = ++matching_calls[i] - fault->first;
    if (!result && since_first >= 0 && since_first < fault->run) result = fault->result;
  }
  return result;
}

VkResult injected_fault(Function function) {
  int traits = function_traits[function];
  if (traits & LAYER_ASKS && dl_iterate_phdr(is_validation_layer, NULL)) traits = 0;
  if (traits & HOST) count->fallible_host.value++;
  if (traits & DEVICE) count->fallible_device.value++;
  if (traits & LOST) count->fallible_lost.value++;

  bool creates_device = function == vkCreateDevice_id;
  VkResult result;
  if (lost && traits & LOST && !creates_device) {
    result = VK_ERROR_DEVICE_LOST;
  } else if ((result = scheduled_fault(function, traits))) {
    count->faults_injected.value++;
    count->failed[function].value++;
    if (result == VK_ERROR_DEVICE_LOST && !creates_device) lost = true;
  }
  // The program is about to free what the real device, which is fine, may still be reading.
  if (result == VK_ERROR_DEVICE_LOST || (result < 0 && traits & WAITS)) settle_devices();
  return result;
}

void forget_lost_device(void) { lost = false; }
