package kernel

import "unsafe"

// line is the size of a cache line.
const line = 64

// Stream copies what only the GPU will read, in order and past the caches.
// Another processor may not see it until this goroutine calls Fence.
func Stream[T any](to, from []T) {
	size := len(from) * int(unsafe.Sizeof(from[0]))
	target := unsafe.Pointer(unsafe.SliceData(to[:len(from)]))
	if vector && size > 0 && size%line == 0 && uintptr(target)%32 == 0 {
		streamVector(target, unsafe.Pointer(&from[0]), size/line)
		return
	}
	copy(to, from)
}

// Fence completes every Stream before it.
func Fence() {
	if vector {
		fenceVector()
	}
}

// Prefetch brings memory into the cache in order, which is far quicker than missing each line in no order.
func Prefetch[T any](values []T) {
	if size := len(values) * int(unsafe.Sizeof(values[0])); vector && size >= line {
		prefetchVector(unsafe.Pointer(&values[0]), size/line)
	}
}
