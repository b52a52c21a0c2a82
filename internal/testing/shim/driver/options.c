// Reads the SHIM_ variables, which ../README.md lists.
#include "shim.h"

#include <stdio.h>

Options option;

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

static bool enabled(const char *name) { return setting(name) && strcmp(setting(name), "0"); }

// Returns the position of the variable's value among the choices, from 1, or 0 if it is unset.
static int choice(const char *name, const char *choices) {
  const char *value = setting(name);
  if (!value) return 0;
  const char *at = choices;
  for (int position = 1; *at; position++) {
    size_t length = strcspn(at, "|");
    if (length == strlen(value) && !strncmp(at, value, length)) return position;
    at += length + (at[length] == '|');
  }
  die("%s is '%s', but must be one of %s", name, value, choices);
}

static void each_item(const char *name, void (*read)(const char *item)) {
  if (!setting(name)) return;
  char *list = strdup(setting(name)), *rest = list;
  for (char *item; (item = strsep(&rest, ","));) read(item);
  free(list);
}

static void read_fault(const char *item) {
  Fault fault = {.function = ANY_FUNCTION, .run = 1};
  char call[64];
  int result, end = 0;
  sscanf(item, "%63[^:]:%ld:%d%n:%ld%n", call, &fault.first, &result, &end, &fault.run, &end);
  if (!end || item[end] || fault.first < 1 || fault.run < 1 || result == VK_SUCCESS)
    die("SHIM_FAIL holds '%s', but takes CALL:NTH:RESULT[:RUN], with NTH and RUN from 1", item);
  fault.result = result;

  for (int i = 0; i < FUNCTION_COUNT; i++)
    if (!strcmp(call, function_names[i]) && function_traits[i] & (MEMORY | LOST)) fault.function = i;
  if (fault.function == ANY_FUNCTION) {
    if (strcmp(call, "any")) die("SHIM_FAIL names %s, which is not a Vulkan 1.1 call that can fail", call);
    if (result != VK_ERROR_OUT_OF_HOST_MEMORY && result != VK_ERROR_OUT_OF_DEVICE_MEMORY && result != VK_ERROR_DEVICE_LOST)
      die("SHIM_FAIL can fail any call only with -1, -2 or -4, not %d", result);
  }
  if (option.fault_count == MAX_FAULTS) die("SHIM_FAIL takes at most %d faults", MAX_FAULTS);
  option.faults[option.fault_count++] = fault;
}

static void read_hidden_format(const char *item) {
  int format, end = 0;
  sscanf(item, "%d%n", &format, &end);
  if (!end || item[end] || option.hidden_format_count == MAX_HIDDEN_FORMATS)
    die("SHIM_HIDE_FORMATS takes up to %d VkFormat numbers, not '%s'", MAX_HIDDEN_FORMATS, item);
  option.hidden_formats[option.hidden_format_count++] = format;
}

static void read_zero_extent(const char *item) {
  int end = 0;
  sscanf(item, "%ld:%ld%n", &option.zero_extent_after, &option.zero_extent_queries, &end);
  if (!end || item[end] || option.zero_extent_after < 0 || option.zero_extent_queries < 1)
    die("SHIM_ZERO_EXTENT is '%s', but takes PRESENTS:QUERIES, with QUERIES from 1", item);
  option.zero_extent = true;
}

static void read_gpu_time(const char *item) {
  char *end;
  option.gpu_ms = strtod(item, &end);
  if (*end || !(option.gpu_ms >= 0 && option.gpu_ms <= 60000)) die("SHIM_GPU_MS is '%s', but takes 0 to 60000", item);
}

void read_options(void) {
  int drop = choice("SHIM_DROP", "execution|draws");
  option.drop_execution = drop >= 1;
  option.drop_draws = drop == 2;
  option.discrete = enabled("SHIM_DISCRETE");
  option.minimal = enabled("SHIM_MINIMAL");

  option.family_count = 1;
  if (enabled("SHIM_TRANSFER_QUEUE")) option.transfer_family = option.family_count++;
  if (enabled("SHIM_PRESENT_QUEUE")) option.present_family = option.family_count++;

  int encoding = choice("SHIM_SURFACE_FORMATS", "unorm|srgb");
  option.unorm_only = encoding == 1;
  option.srgb_only = encoding == 2;

  int second = choice("SHIM_SECOND_DEVICE", "other|integrated|discrete|virtual|cpu"); // VkPhysicalDeviceType's order
  option.second_device = second > 0;
  option.second_type = second ? second - 1 : 0;
  option.second_cannot_present = enabled("SHIM_SECOND_CANNOT_PRESENT");
  if (option.second_cannot_present && !second) die("SHIM_SECOND_CANNOT_PRESENT needs SHIM_SECOND_DEVICE");

  each_item("SHIM_GPU_MS", read_gpu_time);
  each_item("SHIM_FAIL", read_fault);
  each_item("SHIM_HIDE_FORMATS", read_hidden_format);
  each_item("SHIM_ZERO_EXTENT", read_zero_extent);
}
