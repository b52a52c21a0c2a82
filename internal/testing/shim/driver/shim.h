// A Vulkan driver that wraps a real one. It counts what a program does, and can
// make the real driver look like another device, a slow one or a failing one.
// It sits below the validation layers. See ../README.md.
//
// A call arrives at an entry point made from functions.def, which counts it and
// may fail it. It then goes to its hook, if some file has one, or to the driver.
#pragma once
#define _GNU_SOURCE
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// entry.c

typedef const VkAllocationCallbacks *Allocator;

enum Trait {
  HOST = 1,   // may run out of host memory
  DEVICE = 2, // may run out of device memory
  MEMORY = HOST | DEVICE,
  LOST = 4,        // may report a lost device
  WAITS = 8,       // its caller goes on to free what the device was using
  OWN_FAULTS = 16, // its hook injects faults, since a failure has side effects
  DIRECT = 32,     // too hot for an entry point: its hook counts it
  LAYER_ASKS = 64, // the validation layer calls it too, and crashes or misjudges if it fails
};

typedef enum {
#define FUNCTION(form, name, ...) vk##name##_id,
#include "functions.def"
#undef FUNCTION
  FUNCTION_COUNT
} Function;

// The commands come last among the functions.
enum {
#define FUNCTION(form, name, ...) name##_slot,
#include "commands.def"
#undef FUNCTION
  COMMAND_COUNT,
  FIRST_COMMAND = FUNCTION_COUNT - COMMAND_COUNT
};

#define RESULT_OF_CALL void
#define RESULT_OF_ASK VkBool32
#define RESULT_OF_TRY VkResult
#define RESULT_OF_CREATE VkResult
#define RESULT_OF_DESTROY void
#define RESULT_OF_RECORD void
#define RESULT_OF_DRAW void

typedef struct {
#define FUNCTION(form, name, traits, kind, ...) RESULT_OF_##form (*name)(__VA_ARGS__);
#include "functions.def"
#undef FUNCTION
} Table;

extern Table real, hook;
extern const char *const function_names[FUNCTION_COUNT];
extern const int function_traits[FUNCTION_COUNT];

// Ends the process with a message: the test itself is wrong.
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Answers one of Vulkan's two-call enumerations from an array.
VkResult enumerate(const void *items, uint32_t available, size_t size, uint32_t *n, void *out);

// options.c

enum { MAX_FAULTS = 32, MAX_HIDDEN_FORMATS = 32, ANY_FUNCTION = -1 };

typedef struct {
  int function; // a Function, or ANY_FUNCTION
  long first, run;
  VkResult result;
} Fault;

typedef struct {
  bool drop_draws, drop_execution, discrete, minimal;
  double gpu_ms;
  Fault faults[MAX_FAULTS];
  int fault_count;
  uint32_t transfer_family, present_family, family_count; // family 0 means none
  VkFormat hidden_formats[MAX_HIDDEN_FORMATS];
  int hidden_format_count;
  bool unorm_only, srgb_only;
  bool zero_extent;
  long zero_extent_after, zero_extent_queries;
  bool second_device, second_cannot_present;
  VkPhysicalDeviceType second_type;
} Options;

extern Options option;
void read_options(void);

// report.c

#define TOTALS(X)                                                                                     \
  X(frames) X(frames_off_main_thread) X(presents) X(swapchains) X(idle_waits) X(pipelines)            \
  X(draws_recorded) X(draws_submitted) X(draws_in_secondaries) X(instances) X(indirect_commands)      \
  X(secondaries_recorded) X(peak_parallel_recordings) X(peak_frames_in_flight) X(allocations)         \
  X(faults_injected) X(fallible_host) X(fallible_device) X(fallible_lost) X(zero_extents)             \
  X(swapchain_format) X(second_devices)

#define OBJECT_KINDS(X)                                                                               \
  X(VkInstance) X(VkDevice) X(VkDeviceMemory) X(VkFence) X(VkSemaphore) X(VkEvent) X(VkQueryPool)     \
  X(VkBuffer) X(VkBufferView) X(VkImage) X(VkImageView) X(VkShaderModule) X(VkPipelineCache)          \
  X(VkPipeline) X(VkPipelineLayout) X(VkSampler) X(VkDescriptorSetLayout) X(VkDescriptorPool)         \
  X(VkDescriptorSet) X(VkFramebuffer) X(VkRenderPass) X(VkCommandPool) X(VkCommandBuffer)             \
  X(VkSamplerYcbcrConversion) X(VkDescriptorUpdateTemplate) X(VkSurfaceKHR) X(VkSwapchainKHR)

enum { MAX_FAMILIES = 3 };

// report.go reads this layout.
typedef struct {
  char name[120];
  atomic_llong value;
} Counter;

typedef struct {
#define FIELD(name) Counter name;
  TOTALS(FIELD)
  struct { OBJECT_KINDS(FIELD) } live;
#undef FIELD
  struct { Counter submissions, presents, releases, acquires; } family[MAX_FAMILIES];
  Counter calls[FUNCTION_COUNT], failed[FUNCTION_COUNT];
} Counters;

extern Counters *count;
void open_counters(void);
void raise_peak(Counter *peak, long long value);
void write_report(void);

// faults.c

// Returns what this call must answer in place of the driver, or VK_SUCCESS.
VkResult injected_fault(Function function);
void forget_lost_device(void);

// commands.c

typedef struct Buffer Buffer;
struct Buffer {
  _Alignas(64) _Atomic(VkCommandBuffer) handle;
  Buffer *next_in_pool;
  uint32_t family;
  bool secondary, recording;
  // These describe the latest recording. Keeping them here, and adding them to
  // the totals at the end, keeps recording threads off each other's cache lines.
  struct Recorded {
    long long draws, executed_draws, instances, indirect_commands, releases, acquires;
    uint32_t calls[COMMAND_COUNT];
  } recorded;
};

enum { BUFFER_BITS = 16, MAX_BUFFERS = 1 << BUFFER_BITS };
extern Buffer buffers[MAX_BUFFERS];

// Finds the first slot that holds wanted, starting where handle belongs. A search
// is only ever for something present, so it needs no lock and no tombstones.
static inline Buffer *find_buffer(VkCommandBuffer handle, VkCommandBuffer wanted) {
  size_t home = (uint64_t)(uintptr_t)handle * 0x9E3779B97F4A7C15u >> (64 - BUFFER_BITS);
  for (size_t i = 0; i < MAX_BUFFERS; i++) {
    Buffer *b = &buffers[(home + i) % MAX_BUFFERS];
    if (atomic_load_explicit(&b->handle, memory_order_relaxed) == wanted) return b;
  }
  if (wanted) die("command buffer %p is used, but is not allocated", (void *)handle);
  die("more than %d command buffers are allocated", MAX_BUFFERS);
}

static inline Buffer *buffer_of(VkCommandBuffer handle) { return find_buffer(handle, handle); }
void stop_recording(Buffer *b);

// frames.c

void note_frame(VkFence fence);
void drain_simulated_gpu(void);
void frame_intervals(double *median_ms, double *p99_ms);

// queues.c

// Returns the driver's queue behind one that the program holds, and its family.
// Every lock_queue needs its unlock_queue.
VkQueue lock_queue(VkQueue queue, uint32_t *family);
void unlock_queue(void);
// Waits until the real driver has finished all work on every device.
void settle_devices(void);

// devices.c

bool is_second_device(VkPhysicalDevice device);

// Each file installs its hooks.

void hook_commands(void), hook_devices(void), hook_disguise(void), hook_frames(void), hook_objects(void),
    hook_ownership(void), hook_queues(void), hook_surfaces(void);

// minimal.c

void minimal_limits(VkPhysicalDeviceLimits *limits);
bool wants_optional_feature(const VkDeviceCreateInfo *info);
void hook_minimal(void);
