package asset

import "unsafe"

// Cast views bytes as pointer-free values.
func Cast[T any](b []byte) (values []T) {
	size := unsafe.Sizeof(values[0]) // A variable of a large T would go on the heap.
	if uintptr(len(b)) < size {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), uintptr(len(b))/size)
}

// Bytes views pointer-free values as bytes.
func Bytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(values[0]))
}
