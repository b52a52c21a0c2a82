// Package texel describes how textures are laid out in memory. It links no graphics library, so that loaders can
// use it. A new texture format is a constant here and a row of the table.
package texel

import "image"

// Format is the layout of a texel, or of a block of them. Its values are Vulkan's.
type Format uint32

// The formats of textures.
const (
	RGBA8     Format = 37
	RGBA8SRGB Format = 43
	RGBA16    Format = 91
	RGBA16F   Format = 97
	RGBA32F   Format = 109
	BC1       Format = 131
	BC1SRGB   Format = 132
	BC3       Format = 137
	BC3SRGB   Format = 138
	BC7       Format = 145
	BC7SRGB   Format = 146
)

// Layout describes a format. An uncompressed one has blocks of one texel.
type Layout struct {
	Name       string
	BlockSide  int // In texels.
	BlockBytes int
	SRGB       bool
}

var layouts = map[Format]Layout{
	RGBA8:     {"RGBA8", 1, 4, false},
	RGBA8SRGB: {"RGBA8 sRGB", 1, 4, true},
	RGBA16:    {"RGBA16", 1, 8, false},
	RGBA16F:   {"RGBA16F", 1, 8, false},
	RGBA32F:   {"RGBA32F", 1, 16, false},
	BC1:       {"BC1", 4, 8, false},
	BC1SRGB:   {"BC1 sRGB", 4, 8, true},
	BC3:       {"BC3", 4, 16, false},
	BC3SRGB:   {"BC3 sRGB", 4, 16, true},
	BC7:       {"BC7", 4, 16, false},
	BC7SRGB:   {"BC7 sRGB", 4, 16, true},
}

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
