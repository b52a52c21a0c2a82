// What the loader sees: an entry point for every function in functions.def.
#include "shim.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

Table real, hook;

const char *const function_names[] = {
#define FUNCTION(form, name, ...) "vk" #name,
#include "functions.def"
#undef FUNCTION
};

const int function_traits[] = {
#define FUNCTION(form, name, traits, ...) traits,
#include "functions.def"
#undef FUNCTION
};

void die(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("shim: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\n", stderr);
  _exit(70);
}

VkResult enumerate(const void *items, uint32_t available, size_t size, uint32_t *n, void *out) {
  *n = out ? MIN(*n, available) : available;
  if (out) memcpy(out, items, *n * size);
  return *n < available ? VK_INCOMPLETE : VK_SUCCESS;
}

// EACH(f, types...) lists f(type, name). Names count down, so the last is always p1.
#define EACH1(f, type) f(type, p1)
#define EACH2(f, type, ...) f(type, p2), EACH1(f, __VA_ARGS__)
#define EACH3(f, type, ...) f(type, p3), EACH2(f, __VA_ARGS__)
#define EACH4(f, type, ...) f(type, p4), EACH3(f, __VA_ARGS__)
#define EACH5(f, type, ...) f(type, p5), EACH4(f, __VA_ARGS__)
#define EACH6(f, type, ...) f(type, p6), EACH5(f, __VA_ARGS__)
#define EACH7(f, type, ...) f(type, p7), EACH6(f, __VA_ARGS__)
#define EACH8(f, type, ...) f(type, p8), EACH7(f, __VA_ARGS__)
#define EACH9(f, type, ...) f(type, p9), EACH8(f, __VA_ARGS__)
#define EACH10(f, type, ...) f(type, p10), EACH9(f, __VA_ARGS__)
#define EACH11(f, type, ...) f(type, p11), EACH10(f, __VA_ARGS__)
#define TWELFTH(a, b, c, d, e, f, g, h, i, j, k, l, ...) l
#define EACH(f, ...) \
  TWELFTH(__VA_ARGS__, EACH11, EACH10, EACH9, EACH8, EACH7, EACH6, EACH5, EACH4, EACH3, EACH2, EACH1, )(f, __VA_ARGS__)
#define PARAMETER(type, name) type name
#define ARGUMENT(type, name) name
#define FIRST_OF(first, ...) first
#define FIRST(...) FIRST_OF(__VA_ARGS__, )

#define COUNT(name) count->calls[vk##name##_id].value++
#define NEXT(name) (hook.name ? hook.name : real.name)
#define RETURN_IF_FAULT(name, traits)                                                  \
  VkResult fault = (traits) & OWN_FAULTS ? VK_SUCCESS : injected_fault(vk##name##_id); \
  if (fault) return fault

#define BODY_OF_CALL(name, traits, kind, ...) \
  COUNT(name);                                \
  NEXT(name)(__VA_ARGS__);

#define BODY_OF_ASK(name, traits, kind, ...) \
  COUNT(name);                               \
  return NEXT(name)(__VA_ARGS__);

#define BODY_OF_TRY(name, traits, kind, ...) \
  COUNT(name);                               \
  RETURN_IF_FAULT(name, traits);             \
  return NEXT(name)(__VA_ARGS__);

#define BODY_OF_CREATE(name, traits, kind, ...)   \
  COUNT(name);                                    \
  RETURN_IF_FAULT(name, traits);                  \
  VkResult result = NEXT(name)(__VA_ARGS__);      \
  count->live.kind.value += result == VK_SUCCESS; \
  return result;

#define BODY_OF_DESTROY(name, traits, kind, ...)  \
  COUNT(name);                                    \
  count->live.kind.value -= p2 != VK_NULL_HANDLE; \
  NEXT(name)(__VA_ARGS__);

#define BODY_OF_RECORD(name, traits, kind, ...)                 \
  buffer_of(FIRST(__VA_ARGS__))->recorded.calls[name##_slot]++; \
  NEXT(name)(__VA_ARGS__);

#define BODY_OF_DRAW(name, traits, kind, ...) hook.name(__VA_ARGS__);

#define FUNCTION(form, name, traits, kind, ...)                        \
  static RESULT_OF_##form enter_##name(EACH(PARAMETER, __VA_ARGS__)) { \
    BODY_OF_##form(name, traits, kind, EACH(ARGUMENT, __VA_ARGS__))    \
  }
#include "functions.def"
#undef FUNCTION

static _Atomic PFN_vkGetDeviceProcAddr real_get_device_proc_addr;
static PFN_vkVoidFunction get_device_proc_addr(VkDevice device, const char *name);

// Notes the driver's function of that name, and returns what the program gets in its place.
static PFN_vkVoidFunction wrap(const char *wanted, PFN_vkVoidFunction found) {
  if (!found) return NULL;
  if (!strcmp(wanted, "vkGetDeviceProcAddr")) {
    real_get_device_proc_addr = (PFN_vkGetDeviceProcAddr)found;
    return (PFN_vkVoidFunction)get_device_proc_addr;
  }
#define FUNCTION(form, name, traits, ...)                                      \
  if (!strcmp(wanted, "vk" #name) || !strcmp(wanted, "vk" #name "KHR")) {      \
    real.name = (__typeof__(real.name))found;                                  \
    return (PFN_vkVoidFunction)((traits) & DIRECT ? hook.name : enter_##name); \
  }
#include "functions.def"
#undef FUNCTION
  return found;
}

static PFN_vkVoidFunction get_device_proc_addr(VkDevice device, const char *name) {
  return wrap(name, real_get_device_proc_addr(device, name));
}

static void *driver;

__attribute__((constructor)) static void start(void) {
  const char *path = getenv("SHIM_DRIVER");
  driver = dlopen(path && *path ? path : "libvulkan_lvp.so", RTLD_NOW);
  if (!driver) die("%s: install mesa-vulkan-drivers, or set SHIM_DRIVER to a driver's library", dlerror());
  if (!dlsym(driver, "vk_icdGetInstanceProcAddr")) die("SHIM_DRIVER is not a Vulkan driver");
  read_options();
  open_counters();
  hook_commands();
  hook_devices();
  hook_disguise();
  hook_frames();
  hook_minimal();
  hook_objects();
  hook_ownership();
  hook_queues();
  hook_surfaces();
}

#pragma GCC visibility push(default)

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
  VkResult (*negotiate)(uint32_t *) = dlsym(driver, __func__);
  return negotiate(version);
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
  // From interface version 7, the loader asks for the driver's own entry points here.
  if (!strncmp(name, "vk_icd", 6)) return NULL;
  PFN_vkGetInstanceProcAddr find = dlsym(driver, __func__);
  return wrap(name, find(instance, name));
}

PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance instance, const char *name) {
  PFN_vkGetInstanceProcAddr find = dlsym(driver, __func__);
  return find ? wrap(name, find(instance, name)) : NULL;
}

#pragma GCC visibility pop
