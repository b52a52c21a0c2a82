package gltffile

// The limits that docs/gltf.md states.
const (
	MaxFileBytes = 1<<32 - 1 // As much as a GLB can hold.
	MaxNesting   = 256       // Of JSON arrays and objects.
	MaxObjects   = 1 << 23   // JSON objects, not counting those in extras and ignored extensions.
	// MaxZeros limits the elements of an accessor with no buffer view. A larger file may have one for each of its bytes.
	MaxZeros = 1 << 20
)

// objectBytes is about what one JSON object costs once parsed. A node, the largest, takes a little more.
const objectBytes = 256
