// Package texel describes how textures are laid out in memory. It links no graphics library, so that loaders can
// use it. A new texture format is a constant here and a row of the table.
package texel

import (
	"image"
	"math/bits"
)

// Format is the layout of a texel, or of a block of them. Its values are Vulkan's.
type Format uint32

// The formats of textures.
const (
	RGBA8      Format = 37
	RGBA8SRGB  Format = 43
	RGBA16     Format = 91
	RGBA16F    Format = 97
	RGBA32F    Format = 109
	BC1        Format = 131
	BC1SRGB    Format = 132
	BC1A       Format = 133
	BC1ASRGB   Format = 134
	BC2        Format = 135
	BC2SRGB    Format = 136
	BC3        Format = 137
	BC3SRGB    Format = 138
	BC4        Format = 139
	BC4Signed  Format = 140
	BC5        Format = 141
	BC5Signed  Format = 142
	BC6H       Format = 143
	BC6HSigned Format = 144
	BC7        Format = 145
	BC7SRGB    Format = 146
)

// Layout describes a format. An uncompressed one has blocks of one texel.
type Layout struct {
	Name       string
	BlockSide  int // In texels.
	BlockBytes int
	SRGB       bool
	// Fallback is for a device that cannot filter the format. It is 0 if Vulkan promises that all can.
	Fallback Format
}

var layouts = map[Format]Layout{
	RGBA8:      {"RGBA8", 1, 4, false, 0},
	RGBA8SRGB:  {"RGBA8 sRGB", 1, 4, true, 0},
	RGBA16:     {"RGBA16", 1, 8, false, RGBA32F},
	RGBA16F:    {"RGBA16F", 1, 8, false, 0},
	RGBA32F:    {"RGBA32F", 1, 16, false, RGBA16F},
	BC1:        {"BC1", 4, 8, false, RGBA8},
	BC1SRGB:    {"BC1 sRGB", 4, 8, true, RGBA8SRGB},
	BC1A:       {"BC1A", 4, 8, false, RGBA8},
	BC1ASRGB:   {"BC1A sRGB", 4, 8, true, RGBA8SRGB},
	BC2:        {"BC2", 4, 16, false, RGBA8},
	BC2SRGB:    {"BC2 sRGB", 4, 16, true, RGBA8SRGB},
	BC3:        {"BC3", 4, 16, false, RGBA8},
	BC3SRGB:    {"BC3 sRGB", 4, 16, true, RGBA8SRGB},
	BC4:        {"BC4", 4, 8, false, RGBA8},
	BC4Signed:  {"BC4 signed", 4, 8, false, RGBA16F},
	BC5:        {"BC5", 4, 16, false, RGBA8},
	BC5Signed:  {"BC5 signed", 4, 16, false, RGBA16F},
	BC6H:       {"BC6H", 4, 16, false, RGBA16F},
	BC6HSigned: {"BC6H signed", 4, 16, false, RGBA16F},
	BC7:        {"BC7", 4, 16, false, RGBA8},
	BC7SRGB:    {"BC7 sRGB", 4, 16, true, RGBA8SRGB},
}

// srgbTwins go by the format that has the same bytes, read as linear.
var srgbTwins = map[Format]Format{RGBA8: RGBA8SRGB, BC1: BC1SRGB, BC1A: BC1ASRGB, BC2: BC2SRGB, BC3: BC3SRGB, BC7: BC7SRGB}

// WithSRGB returns the format whose bytes are the same, and are or are not read as sRGB. If there is none it returns f.
func (f Format) WithSRGB(srgb bool) Format {
	for linear, twin := range srgbTwins {
		switch {
		case f == linear && srgb:
			return twin
		case f == twin && !srgb:
			return linear
		}
	}
	return f
}

// IsFloat reports whether texels are four floats.
func (f Format) IsFloat() bool { return f == RGBA16F || f == RGBA32F }

// Layout is zero for a format that textures cannot have.
func (f Format) Layout() Layout { return layouts[f] }

// Blocks returns how many blocks across and down cover an area. Those at its edges may reach beyond it.
func (l Layout) Blocks(size image.Point) image.Point {
	return size.Add(image.Pt(l.BlockSide-1, l.BlockSide-1)).Div(l.BlockSide)
}

// Bytes returns the size of one layer of an area.
func (l Layout) Bytes(size image.Point) int {
	blocks := l.Blocks(size)
	return blocks.X * blocks.Y * l.BlockBytes
}

// LevelSize returns the size in texels of a mip level.
func LevelSize(size image.Point, level int) image.Point {
	return image.Pt(max(1, size.X>>level), max(1, size.Y>>level))
}

// LevelCount returns how many levels it takes to reach one texel.
func LevelCount(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

// ChainBytes returns the size of one layer of a picture's first levels.
func (l Layout) ChainBytes(size image.Point, levels int) (bytes int64) {
	for level := range levels {
		blocks := l.Blocks(LevelSize(size, level))
		bytes += int64(blocks.X*blocks.Y) * int64(l.BlockBytes)
	}
	return bytes
}
