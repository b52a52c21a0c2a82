package vk

// #include "bridge.h"
import "C"

import "slices"

const budgetExtension = "VK_EXT_memory_budget"

// VideoMemory returns how many bytes of the device's own memory the process uses, and how many it can use before the
// driver moves some to slower memory. That changes as other programs come and go. A driver without
// VK_EXT_memory_budget doesn't say, so the answer is then what this device has allocated, and the size of the heaps.
// Asking may take a system call.
func (d *Device) VideoMemory() (used, budget int) {
	var reported C.VkPhysicalDeviceMemoryBudgetPropertiesEXT
	if slices.Contains(d.extensions, budgetExtension) {
		d.enter()
		reported = C.weft_memory_budget(d.bridge, d.physical)
		d.leave()
	}
	var counted uint32
	for _, t := range d.memoryTypes {
		if t.flags&deviceLocal == 0 || counted>>t.heap&1 != 0 {
			continue
		}
		counted |= 1 << t.heap
		if reported.heapBudget[t.heap] != 0 {
			used += int(reported.heapUsage[t.heap])
			budget += int(reported.heapBudget[t.heap])
		} else {
			used += d.reservedIn(t.heap)
			budget += t.heapSize
		}
	}
	return used, budget
}

func (d *Device) reservedIn(heap int) (bytes int) {
	d.allocator.mutex.Lock()
	defer d.allocator.mutex.Unlock()
	for _, b := range d.allocator.blocks {
		if d.memoryTypes[b.class.memoryType].heap == heap {
			bytes += b.ranges.Size()
		}
	}
	return bytes
}
