package vk

import "github.com/weft/weft/internal/texel"

// Format is the layout of a texel or a vertex attribute. Its values are Vulkan's; 0 is none.
type Format uint32

// Formats for images. Integers read as 0 to 1. [Info] says which depth formats a device has.
const (
	RGBA8     Format = 37 // For vertices too.
	RGBA8SRGB Format = 43
	BGRA8     Format = 44
	BGRA8SRGB Format = 50
	RGBA16F   Format = 97 // For vertices too.
	R32F      Format = 100
	Depth16   Format = 124
	Depth24   Format = 125
	Depth32   Format = 126
)

// Formats for vertices.
const (
	RGBA8Snorm Format = 38
	RG16Snorm  Format = 78
	RGBA16     Format = 91
	RGBA16Uint Format = 95
	R32Uint    Format = 98
	RG32F      Format = 103
	RGB32F     Format = 106
	RGBA32F    Format = 109
)

// IsSRGB reports whether the device encodes what a shader writes, and decodes what it samples.
func (f Format) IsSRGB() bool { return f == BGRA8SRGB || texel.Format(f).Layout().SRGB }

func (f Format) isDepth() bool { return f == Depth16 || f == Depth24 || f == Depth32 }

// Size returns the bytes in one texel or attribute, or in one block of a compressed format.
func (f Format) Size() int {
	if bytes := texel.Format(f).Layout().BlockBytes; bytes != 0 {
		return bytes
	}
	switch f {
	case Depth16:
		return 2
	case RGBA16Uint, RG32F:
		return 8
	case RGB32F:
		return 12
	}
	return 4
}
