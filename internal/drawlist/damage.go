package drawlist

import (
	"image"
	"math/bits"
)

// Damage says how a shadow map differs from what it was.
type Damage struct {
	Version uint64 // Changes when the map does. It is not 0.
	// A map that holds version Mends is brought up to date by clearing Tiles, and drawing the view's Picked list.
	// Those casters may reach into other tiles, where they leave what is there already. 0 is no version.
	Mends uint64
	Tiles Tiles
}

// TilesPerSide is how finely a shadow map is mended.
const TilesPerSide = 16

// Tiles has a bit for each tile of a map, row by row.
type Tiles [TilesPerSide]uint16

func rowMask(r image.Rectangle) uint16 { return uint16(1<<r.Max.X - 1<<r.Min.X) }

// Add adds a rectangle, which is within the map.
func (t *Tiles) Add(r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		t[y] |= rowMask(r)
	}
}

// Touches reports whether any tile is in a rectangle, which is within the map.
func (t *Tiles) Touches(r image.Rectangle) bool {
	var columns uint16
	for y := r.Min.Y; y < r.Max.Y; y++ {
		columns |= t[y]
	}
	return columns&rowMask(r) != 0
}

// Merge adds other tiles.
func (t *Tiles) Merge(other *Tiles) {
	for y := range t {
		t[y] |= other[y]
	}
}

// Count returns how many there are.
func (t *Tiles) Count() (count int) {
	for _, row := range t {
		count += bits.OnesCount16(row)
	}
	return count
}

// Bounds returns the rectangle round them.
func (t *Tiles) Bounds() (r image.Rectangle) {
	for y, row := range t {
		if row != 0 {
			r = r.Union(image.Rect(bits.TrailingZeros16(row), y, bits.Len16(row), y+1))
		}
	}
	return r
}
