// Decides which calls fail.
#include "shim.h"

static atomic_bool lost;
static atomic_long matching_calls[MAX_FAULTS];

static int trait_of(VkResult result) {
  return result == VK_ERROR_OUT_OF_HOST_MEMORY ? HOST : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? DEVICE : LOST;
}

static VkResult scheduled_fault(Function function) {
  VkResult result = VK_SUCCESS;
  for (int i = 0; i < option.fault_count; i++) {
    const Fault *fault = &option.faults[i];
    bool matches = fault->function == ANY_FUNCTION ? function_traits[function] & trait_of(fault->result)
                                                   : fault->function == (int)function;
    if (!matches) continue;
    long since_first = ++matching_calls[i] - fault->first;
    if (!result && since_first >= 0 && since_first < fault->run) result = fault->result;
  }
  return result;
}

VkResult injected_fault(Function function) {
  int traits = function_traits[function];
  if (traits & HOST) count->fallible_host.value++;
  if (traits & DEVICE) count->fallible_device.value++;
  if (traits & LOST) count->fallible_lost.value++;

  bool creates_device = function == vkCreateDevice_id;
  VkResult result;
  if (lost && traits & LOST && !creates_device) {
    result = VK_ERROR_DEVICE_LOST;
  } else if ((result = scheduled_fault(function))) {
    count->faults_injected.value++;
    count->failed[function].value++;
    if (result == VK_ERROR_DEVICE_LOST && !creates_device) lost = true;
  }
  // The program is about to free what the real device, which is fine, may still be reading.
  if (result == VK_ERROR_DEVICE_LOST || (result < 0 && traits & WAITS)) settle_devices();
  return result;
}

void forget_lost_device(void) { lost = false; }
