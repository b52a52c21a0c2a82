// Counts the objects that are made in batches, or that go with their pool.
// The entry points count all others.
#include "shim.h"

typedef struct Pool {
  struct Pool *next;
  uint64_t handle;
  uint32_t family; // of a command pool
  Buffer *buffers; // of a command pool
  long sets;       // of a descriptor pool
} Pool;

static Pool *command_pools, *descriptor_pools;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void add_pool(Pool **list, uint64_t handle, uint32_t family) {
  Pool *pool = malloc(sizeof *pool);
  if (!pool) die("out of memory");
  pthread_mutex_lock(&lock);
  *pool = (Pool){.next = *list, .handle = handle, .family = family};
  *list = pool;
  pthread_mutex_unlock(&lock);
}

// The caller holds the lock, for this and the next two.
static Pool **find_pool(Pool **list, uint64_t handle) {
  while (*list && (*list)->handle != handle) list = &(*list)->next;
  if (!*list) die("pool %#llx is used, but does not exist", (unsigned long long)handle);
  return list;
}

static void remove_buffer(Buffer **link) {
  Buffer *b = *link;
  *link = b->next_in_pool;
  stop_recording(b);
  b->handle = NULL;
  count->live.VkCommandBuffer.value--;
}

static void add_sets(Pool *pool, long n) {
  pool->sets += n;
  count->live.VkDescriptorSet.value += n;
}

// Called before the driver frees the pool, since it may then give the same handles to another thread.
static void remove_pool(Pool **list, uint64_t handle) {
  if (!handle) return;
  pthread_mutex_lock(&lock);
  Pool **link = find_pool(list, handle), *pool = *link;
  while (pool->buffers) remove_buffer(&pool->buffers);
  add_sets(pool, -pool->sets);
  *link = pool->next;
  pthread_mutex_unlock(&lock);
  free(pool);
}

static VkResult CreateCommandPool(VkDevice d, const VkCommandPoolCreateInfo *info, Allocator a, VkCommandPool *out) {
  VkCommandPoolCreateInfo actual = *info;
  if (option.family_count > 1) actual.queueFamilyIndex = 0;
  VkResult result = real.CreateCommandPool(d, &actual, a, out);
  if (result == VK_SUCCESS) add_pool(&command_pools, (uint64_t)*out, info->queueFamilyIndex);
  return result;
}

static void DestroyCommandPool(VkDevice d, VkCommandPool pool, Allocator a) {
  remove_pool(&command_pools, (uint64_t)pool);
  real.DestroyCommandPool(d, pool, a);
}

static VkResult AllocateCommandBuffers(VkDevice d, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *out) {
  memset(out, 0, info->commandBufferCount * sizeof *out);
  VkResult result = injected_fault(vkAllocateCommandBuffers_id);
  if (result || (result = real.AllocateCommandBuffers(d, info, out))) return result;
  pthread_mutex_lock(&lock);
  Pool *pool = *find_pool(&command_pools, (uint64_t)info->commandPool);
  for (uint32_t i = 0; i < info->commandBufferCount; i++) {
    Buffer *b = find_buffer(out[i], NULL);
    b->handle = out[i];
    b->family = pool->family;
    b->secondary = info->level == VK_COMMAND_BUFFER_LEVEL_SECONDARY;
    b->next_in_pool = pool->buffers;
    pool->buffers = b;
    count->live.VkCommandBuffer.value++;
  }
  pthread_mutex_unlock(&lock);
  return VK_SUCCESS;
}

static void FreeCommandBuffers(VkDevice d, VkCommandPool handle, uint32_t n, const VkCommandBuffer *freed) {
  pthread_mutex_lock(&lock);
  Pool *pool = *find_pool(&command_pools, (uint64_t)handle);
  for (uint32_t i = 0; i < n; i++) {
    Buffer **link = &pool->buffers;
    while (*link && (*link)->handle != freed[i]) link = &(*link)->next_in_pool;
    if (*link) remove_buffer(link);
  }
  pthread_mutex_unlock(&lock);
  real.FreeCommandBuffers(d, handle, n, freed);
}

static VkResult CreateDescriptorPool(VkDevice d, const VkDescriptorPoolCreateInfo *info, Allocator a, VkDescriptorPool *out) {
  VkResult result = real.CreateDescriptorPool(d, info, a, out);
  if (result == VK_SUCCESS) add_pool(&descriptor_pools, (uint64_t)*out, 0);
  return result;
}

static void DestroyDescriptorPool(VkDevice d, VkDescriptorPool pool, Allocator a) {
  remove_pool(&descriptor_pools, (uint64_t)pool);
  real.DestroyDescriptorPool(d, pool, a);
}

static VkResult ResetDescriptorPool(VkDevice d, VkDescriptorPool handle, VkDescriptorPoolResetFlags flags) {
  pthread_mutex_lock(&lock);
  Pool *pool = *find_pool(&descriptor_pools, (uint64_t)handle);
  add_sets(pool, -pool->sets);
  pthread_mutex_unlock(&lock);
  return real.ResetDescriptorPool(d, handle, flags);
}

static VkResult AllocateDescriptorSets(VkDevice d, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *out) {
  memset(out, 0, info->descriptorSetCount * sizeof *out);
  VkResult result = injected_fault(vkAllocateDescriptorSets_id);
  if (result || (result = real.AllocateDescriptorSets(d, info, out))) return result;
  pthread_mutex_lock(&lock);
  add_sets(*find_pool(&descriptor_pools, (uint64_t)info->descriptorPool), info->descriptorSetCount);
  pthread_mutex_unlock(&lock);
  return VK_SUCCESS;
}

static VkResult FreeDescriptorSets(VkDevice d, VkDescriptorPool handle, uint32_t n, const VkDescriptorSet *freed) {
  pthread_mutex_lock(&lock);
  Pool *pool = *find_pool(&descriptor_pools, (uint64_t)handle);
  for (uint32_t i = 0; i < n; i++) add_sets(pool, freed[i] ? -1 : 0);
  pthread_mutex_unlock(&lock);
  return real.FreeDescriptorSets(d, handle, n, freed);
}

static void count_pipelines(uint32_t n, const VkPipeline *made) {
  for (uint32_t i = 0; i < n; i++) {
    count->pipelines.value += made[i] != VK_NULL_HANDLE;
    count->live.VkPipeline.value += made[i] != VK_NULL_HANDLE;
  }
}

static VkResult CreateGraphicsPipelines(VkDevice d, VkPipelineCache cache, uint32_t n,
                                        const VkGraphicsPipelineCreateInfo *infos, Allocator a, VkPipeline *out) {
  memset(out, 0, n * sizeof *out);
  VkResult result = injected_fault(vkCreateGraphicsPipelines_id);
  if (!result) result = real.CreateGraphicsPipelines(d, cache, n, infos, a, out);
  count_pipelines(n, out);
  return result;
}

static VkResult CreateComputePipelines(VkDevice d, VkPipelineCache cache, uint32_t n,
                                       const VkComputePipelineCreateInfo *infos, Allocator a, VkPipeline *out) {
  memset(out, 0, n * sizeof *out);
  VkResult result = injected_fault(vkCreateComputePipelines_id);
  if (!result) result = real.CreateComputePipelines(d, cache, n, infos, a, out);
  count_pipelines(n, out);
  return result;
}

void hook_objects(void) {
  hook.CreateCommandPool = CreateCommandPool;
  hook.DestroyCommandPool = DestroyCommandPool;
  hook.AllocateCommandBuffers = AllocateCommandBuffers;
  hook.FreeCommandBuffers = FreeCommandBuffers;
  hook.CreateDescriptorPool = CreateDescriptorPool;
  hook.DestroyDescriptorPool = DestroyDescriptorPool;
  hook.ResetDescriptorPool = ResetDescriptorPool;
  hook.AllocateDescriptorSets = AllocateDescriptorSets;
  hook.FreeDescriptorSets = FreeDescriptorSets;
  hook.CreateGraphicsPipelines = CreateGraphicsPipelines;
  hook.CreateComputePipelines = CreateComputePipelines;
}
