package kernel

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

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

// The squared lengths within which a rotation can be composed, by the CPU and by any GPU.
const shortestRotation, longestRotation = 0x1p-100, 0x1p100

// StreamRotations is Stream for a block of rotations. It reports whether each is far from both zero and infinity.
func StreamRotations(to, from *[Block]mgl32.Quat) (sound bool) {
	if vector && uintptr(unsafe.Pointer(to))%32 == 0 {
		return streamRotationsVector(to, from, shortestRotation, longestRotation)
	}
	return streamRotationsPlain(to, from)
}

func streamRotationsPlain(to, from *[Block]mgl32.Quat) (sound bool) {
	*to = *from
	for _, q := range from {
		squared := (float32(q.W*q.W) + float32(q.V[0]*q.V[0])) + (float32(q.V[1]*q.V[1]) + float32(q.V[2]*q.V[2]))
		if !(squared >= shortestRotation && squared <= longestRotation) {
			return false
		}
	}
	return true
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
