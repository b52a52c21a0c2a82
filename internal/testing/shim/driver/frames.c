// Frames, their fences and the simulated GPU. A frame is a submission that holds a draw.
#include "shim.h"

#include <time.h>
#include <unistd.h>

enum { MAX_IN_FLIGHT = 64, MAX_FRAMES = 1 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct { VkFence fence; double done_at; } in_flight[MAX_IN_FLIGHT];
static double submitted_at[MAX_FRAMES], gpu_free_at; // milliseconds
static long timed_frames;

static double now_ms(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static void sleep_until(double ms) {
  for (double left; (left = ms - now_ms()) > 0;) usleep(left * 1e3);
}

void note_frame(VkFence fence) {
  count->frames.value++;
  count->frames_off_main_thread.value += gettid() != getpid();
  pthread_mutex_lock(&lock);
  double now = now_ms();
  if (timed_frames < MAX_FRAMES) submitted_at[timed_frames++] = now;
  gpu_free_at = MAX(gpu_free_at, now) + option.gpu_ms;
  long pending = 0;
  for (int i = 0; i < MAX_IN_FLIGHT; i++) {
    if (!in_flight[i].fence && fence) {
      in_flight[i].fence = fence;
      in_flight[i].done_at = gpu_free_at;
      fence = VK_NULL_HANDLE;
    }
    pending += in_flight[i].fence != VK_NULL_HANDLE;
  }
  raise_peak(&count->peak_frames_in_flight, pending);
  pthread_mutex_unlock(&lock);
}

// Returns when the simulated GPU finishes the fence's frame, and can forget the fence.
static double done_at(VkFence fence, bool retire) {
  double at = 0;
  pthread_mutex_lock(&lock);
  for (int i = 0; i < MAX_IN_FLIGHT; i++) {
    if (in_flight[i].fence != fence) continue;
    at = in_flight[i].done_at;
    if (retire) in_flight[i].fence = VK_NULL_HANDLE;
  }
  pthread_mutex_unlock(&lock);
  return at;
}

static VkResult WaitForFences(VkDevice d, uint32_t n, const VkFence *fences, VkBool32 all, uint64_t timeout) {
  double deadline = now_ms() + timeout / 1e6;
  VkResult result = real.WaitForFences(d, n, fences, all, timeout);
  if (result != VK_SUCCESS) return result;
  double ready = done_at(fences[0], false);
  for (uint32_t i = 1; i < n; i++) {
    double at = done_at(fences[i], false);
    ready = all ? MAX(ready, at) : MIN(ready, at);
  }
  sleep_until(MIN(ready, deadline));
  if (ready > deadline) return VK_TIMEOUT;
  for (uint32_t i = 0; i < n; i++) done_at(fences[i], done_at(fences[i], false) <= ready);
  return VK_SUCCESS;
}

static VkResult GetFenceStatus(VkDevice d, VkFence fence) {
  if (done_at(fence, false) > now_ms()) return VK_NOT_READY;
  VkResult result = real.GetFenceStatus(d, fence);
  if (result == VK_SUCCESS) done_at(fence, true);
  return result;
}

void drain_simulated_gpu(void) {
  count->idle_waits.value++;
  pthread_mutex_lock(&lock);
  double until = gpu_free_at;
  memset(in_flight, 0, sizeof in_flight);
  pthread_mutex_unlock(&lock);
  sleep_until(until);
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

// The first quarter of the run is warm-up.
void frame_intervals(double *median_ms, double *p99_ms) {
  static double gaps[MAX_FRAMES];
  pthread_mutex_lock(&lock);
  long n = 0;
  for (long i = timed_frames / 4 + 1; i < timed_frames; i++) gaps[n++] = submitted_at[i] - submitted_at[i - 1];
  qsort(gaps, n, sizeof *gaps, ascending);
  *median_ms = gaps[n / 2];
  *p99_ms = gaps[n * 99 / 100];
  pthread_mutex_unlock(&lock);
}

void hook_frames(void) {
  hook.WaitForFences = WaitForFences;
  hook.GetFenceStatus = GetFenceStatus;
}
