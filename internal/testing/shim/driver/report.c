// The counters, and the two ways out for them: a mapped file and a JSON report.
#include "shim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

_Static_assert(sizeof(Counter) == 128, "report.go reads 128-byte records");

static Counters private_counters;
Counters *count = &private_counters;

// Counters kept in a file are current at every moment, however the process ends.
// That matters because a Go program exits without running C destructors.
static void map_counters(const char *path) {
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0 || ftruncate(file, sizeof *count)) die("SHIM_COUNTERS: %s: %s", path, strerror(errno));
  count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (count == MAP_FAILED) die("SHIM_COUNTERS: %s: %s", path, strerror(errno));
  close(file);
}

#define NAME(counter, ...) snprintf(count->counter.name, sizeof count->counter.name, __VA_ARGS__)

void open_counters(void) {
  const char *path = getenv("SHIM_COUNTERS");
  if (path && *path) map_counters(path);
#define NAME_TOTAL(total) NAME(total, #total);
#define NAME_KIND(kind) NAME(live.kind, "live." #kind);
  TOTALS(NAME_TOTAL)
  OBJECT_KINDS(NAME_KIND)
  for (int i = 0; i < MAX_FAMILIES; i++) {
    NAME(family[i].submissions, "family%d.submissions", i);
    NAME(family[i].presents, "family%d.presents", i);
    NAME(family[i].releases, "family%d.releases", i);
    NAME(family[i].acquires, "family%d.acquires", i);
  }
  for (int i = 0; i < FUNCTION_COUNT; i++) {
    NAME(calls[i], "calls.%s", function_names[i]);
    NAME(failed[i], "failed.%s", function_names[i]);
  }
}

void raise_peak(Counter *peak, long long value) {
  for (long long seen = peak->value; value > seen && !atomic_compare_exchange_weak(&peak->value, &seen, value);) {}
}

void write_report(void) {
  const char *path = getenv("SHIM_REPORT");
  if (!path || !*path) return;
  FILE *file = fopen(path, "w");
  if (!file) die("SHIM_REPORT: %s: %s", path, strerror(errno));
  fprintf(file, "{\n");
  for (Counter *c = (Counter *)count; c < (Counter *)(count + 1); c++)
    if (c->value || !strchr(c->name, '.')) fprintf(file, "  \"%s\": %lld,\n", c->name, (long long)c->value);
  double median, p99;
  frame_intervals(&median, &p99);
  fprintf(file, "  \"frame_ms_median\": %.4f,\n  \"frame_ms_p99\": %.4f\n}\n", median, p99);
  if (fclose(file)) die("SHIM_REPORT: %s: %s", path, strerror(errno));
}
