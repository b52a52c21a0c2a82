package vk

/*
#include <stdlib.h>
#include "bridge.h"
*/
import "C"

import (
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// debugUtils carries names and labels to the validation layer, and to tools such as RenderDoc.
const debugUtils = "VK_EXT_debug_utils"

// label names a Vulkan object in findings and captures.
func (d *Device) label(kind vulkan.ObjectType, handle C.Handle, name string) {
	if !bool(d.bridge.labels) || name == "" {
		return
	}
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	d.enter()
	C.weft_name(d.bridge, C.u32(kind), handle, text)
	d.leave()
}

// BeginLabel names the commands up to EndLabel, for tools that capture frames. Labels nest. One that begins in a
// secondary must end there.
func (s *Stream) BeginLabel(name string) {
	words := len(name)/8 + 1 // At least one zero byte ends the text.
	s.words = append(s.words, header(opBeginLabel, words))
	for range words {
		s.words = append(s.words, 0)
	}
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&s.words[len(s.words)-words])), 8*words), name)
}

// EndLabel ends the newest label.
func (s *Stream) EndLabel() { s.put(opEndLabel) }
