// Package font draws Go Mono, once, into the grid of cells from which text on the screen is cut.
package font

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/weft/weft/internal/asset"
)

// The grid has Columns by Columns cells, one for each character of Latin-1. shaders/overlay.vert relies on it.
const (
	Columns = 16
	// Advance is a character's width, as a share of the line's height.
	Advance = 0.5
	// Solid stands for a glyph in a plain rectangle.
	Solid = math.MaxUint32
)

// A cell has a margin round its letter, so that mipmaps don't bleed. Go Mono's advance is 0.6 of its size.
const (
	cellWidth, cellHeight = 32, 64
	lineHeight            = 48
	size                  = lineHeight * Advance / 0.6
	baseline              = 45
)

// Margin is how far a cell reaches beyond its letter on each side, as a share of the letter's width or height.
const Margin = float32(cellHeight-lineHeight) / 2 / lineHeight

// Glyph returns the cell of a character, or of a question mark for one that the grid lacks.
func Glyph(r rune) uint32 {
	if r < ' ' || r >= 0x7F && r < 0xA0 || r >= Columns*Columns {
		return '?'
	}
	return uint32(r)
}

// Atlas returns the grid, with coverage in every channel. Scenes use it as they do any texture.
var Atlas = sync.OnceValue(func() *asset.Cell[asset.Texture] {
	parsed, err := opentype.Parse(gomono.TTF)
	if err != nil {
		panic(err) // The font is a constant.
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	grid := image.NewGray(image.Rect(0, 0, Columns*cellWidth, Columns*cellHeight))
	drawer := font.Drawer{Dst: grid, Src: image.White, Face: face}
	for r := range rune(Columns * Columns) {
		if Glyph(r) == uint32(r) {
			drawer.Dot = fixed.P(int(r)%Columns*cellWidth+(cellWidth-lineHeight*Advance)/2, int(r)/Columns*cellHeight+baseline)
			drawer.DrawString(string(r))
		}
	}
	cell := new(asset.Cell[asset.Texture])
	cell.Init(asset.NewTexture(grid, true))
	return cell
})
