// Package vk is the part of Vulkan 1.1 that weft uses, made safe to call from Go.
//
// [Open] gives a [Device], which creates everything else. Each object has a name, which appears
// in validation findings and leak reports, and a Destroy method, which is safe on nil and safe to
// repeat. Destroying an object that the GPU still uses is an error; package frames delays it.
//
// Commands are written to a [Stream], in plain Go, and a [CommandPool] turns the whole stream
// into a command buffer in one cgo call. Recording, submitting, presenting and writing
// descriptors make no garbage.
//
// Depth is reversed throughout: 1 is near, 0 is far, and depth attachments clear to 0.
// Sizes and offsets are in bytes.
package vk
