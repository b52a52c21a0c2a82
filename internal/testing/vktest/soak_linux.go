package vktest

// #include <stdlib.h>
// #ifdef __GLIBC__
// #include <malloc.h>
// #else
// static int malloc_trim(size_t pad) { return 0; }
// #endif
import "C"

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"testing"
)

// Soak runs a cycle b.N times, and fails if resident memory grows. That counts the driver's memory and C's, which
// Go's profiler cannot see. The first quarter warms up, and the median of the last is compared with that of the second.
func Soak(b *testing.B, cycle func()) {
	const allowed = 4 << 20 // Allocators hand memory back in their own time.
	var sizes []int
	for b.Loop() {
		cycle()
		debug.FreeOSMemory()
		C.malloc_trim(0) // Compiling a shader leaves megabytes free but resident, on whichever thread did it.
		status, err := os.ReadFile("/proc/self/statm")
		Check(b, err)
		var all, resident int
		_, err = fmt.Sscan(string(status), &all, &resident)
		Check(b, err)
		sizes = append(sizes, resident*os.Getpagesize())
	}
	quarter := len(sizes) / 4
	if quarter == 0 {
		return
	}
	median := func(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
	early, late := median(sizes[quarter:2*quarter]), median(sizes[len(sizes)-quarter:])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(late)/(1<<20), "MiB-resident")
	b.ReportMetric(float64(late)/float64(early), "late/early")
	if late-early > allowed {
		b.Errorf("resident memory grew from %d to %d KiB", early>>10, late>>10)
	}
}
